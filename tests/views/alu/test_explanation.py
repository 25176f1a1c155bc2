from pathlib import Path
from random import Random

import pytest

from alucc.cli.main import execute
from benchmarks.programs import bent_programs, monad_constants, stack_program

MONAD = "examples/monad.alu"


@pytest.fixture
def explained(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for name in "FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE":
        monkeypatch.delenv(name, raising=False)

    def explain(*arguments):
        assert execute(["explain", *map(str, arguments)]) == 0
        return capsys.readouterr().out

    return explain


def test_explanations(explained, snapshot, tmp_path):
    (bent := tmp_path / "bent.alu").write_text(
        bent_programs(Random(2))["optional push"]
    )
    runs = [
        [MONAD],
        [MONAD, 99691891979938],
        [MONAD, 13579246899999],
        [bent],
        ["examples/pythagoras.alu"],
        ["examples/factors.alu"],
        ["examples/factors.alu", 3841],
        ["examples/factors.alu", 3840],
        ["examples/divmod.alu", "--lines"],
        ["examples/divmod.alu", 50, "--digits", "0-9"],
    ]
    texts = [explained(*arguments) for arguments in runs]
    snapshot("tests/snapshots/explanations.txt", f"\n{'=' * 80}\n".join(texts))


def test_lines_show_values_ranges_and_dead_code(explained):
    rows = [" ".join(row.split()) for row in explained(MONAD, "--lines").splitlines()]
    assert "58 mod x 26 d3 + 8 9..17" in rows
    assert "5 div z 1 0 0 dead" in rows


def test_a_deep_stack_fits_80_columns(explained, tmp_path):
    (path := tmp_path / "deep.alu").write_text(
        stack_program(monad_constants(Random(1), 140, True))
    )
    text = explained(path)
    assert max(map(len, text.splitlines())) <= 80
    assert text.count(" pop d") == 70


def test_color_only_where_it_is_wanted(explained, monkeypatch):
    assert "\x1b" not in explained(MONAD)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in explained(MONAD)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in explained(MONAD)


def test_a_file_name_stays_text(explained, tmp_path):
    (path := tmp_path / "[bold]:smile:\x1b.alu").write_text(Path(MONAD).read_text())
    assert explained(path).startswith("[bold]:smile:\\x1b.alu: 252")

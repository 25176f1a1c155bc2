from pathlib import Path
from random import Random

import pytest

import alucc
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
        [MONAD, 99691],
        [MONAD, 9968],
        [bent],
        ["examples/pythagoras.alu"],
        ["examples/factors.alu"],
        ["examples/factors.alu", 3841],
        ["examples/factors.alu", 3840],
        ["examples/divmod.alu", "--lines"],
        ["examples/divmod.alu", 50, "--lines", "--digits", "0-9"],
        ["examples/divmod.alu", 50, "--digits", "0-9"],
    ]
    texts = [explained(*arguments) for arguments in runs]
    snapshot("tests/snapshots/explanations.txt", f"\n{'=' * 80}\n".join(texts))


def test_lines_show_values_ranges_and_dead_code(explained):
    rows = [" ".join(row.split()) for row in explained(MONAD, "--lines").splitlines()]
    assert "58 mod x 26 d3 + 8 9..17" in rows
    assert "5 div z 1 0 0 dead" in rows


def test_a_failed_pop_is_marked_and_the_nearest_number_is_named(explained):
    text = " ".join(explained(MONAD, 99681891979938).split())
    assert "d4 = 8 14 - 5 != 8 pop failed, pushed" in text
    assert "d8 = 1 15 - 14 == 1 pop " in text
    assert "d4 == d3 + 3 d3=6 d4=8 pushed at line 37" in text
    valid = alucc.load(Path(MONAD)).solutions()
    nearest = min(valid, key=lambda number: abs(number - 99681891979938))
    assert f"The nearest valid number is {nearest}." in text


def test_every_prefix_is_completed_as_brute_force_would(explained):
    path = Path("examples/factors.alu")
    valid = list(filter(alucc.load(path).is_valid, map(str, range(10**4))))
    for prefix in ["", *map(str, range(10)), "19", "38", "841", "842"]:
        text = " ".join(explained(path, prefix).split())
        match [number for number in valid if number.startswith(prefix)]:
            case []:
                assert f"No valid number starts with {prefix}." in text
            case [only]:
                assert f"completed only as {only}." in text
            case [first, *_, last] as all_of_them:
                assert f"{first} to {last}. There are {len(all_of_them)} ways" in text


def test_a_spent_budget_leaves_the_verdict(explained):
    text = explained(MONAD, 13579246899999, "--seconds", 1e-9)
    assert "it breaks 7 constraints" in text and "can say no more" in text


def test_plain_pushes_and_shorthands(explained, tmp_path):
    push = "inp w;mul z 26;add z w;add z 4;"
    pop = (
        "inp w;mov x z;mod x 26;div z 26;add x -3;neq x w;set y 25;mul y x;add y 1;"
        "mul z y;add w 7;mul w x;add z w;"
    )
    (path := tmp_path / "short.alu").write_text((push * 2 + pop * 2).replace(";", "\n"))
    assert "z is a stack in base 26" in explained(path)
    rows = [" ".join(row.split()) for row in explained(path, 1232).splitlines()]
    assert rows[2:4] == ["d2 = 2 push 136 5 6", "d3 = 3 6 - 3 == 3 pop 5 5"]
    assert rows[-1].startswith("Valid")
    assert "14 neq x w d3 != d2 + 1 x = 1" in " ".join(
        explained(path, 125, "--lines").split()
    )
    path.write_text(pop.replace(";", "\n"))
    assert "pop nothing" in explained(path) and "pop failed" in explained(path, 1)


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

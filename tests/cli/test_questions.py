"""`solve`'s ways to browse, and `compare`."""

import json
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import alucc
from alucc.cli.main import execute

EXAMPLES = Path("examples").resolve()


@pytest.fixture
def alucc_says(tmp_path, monkeypatch, capsys):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(line, code=0):
        assert execute(line.split()) == code
        return "".join(capsys.readouterr())

    return run


def test_a_pattern_goes_with_every_question(alucc_says):
    fitting = [n for n in alucc.numbers(Path("monad.alu")) if str(n)[:3:2] == "54"]
    like = "solve monad.alu --like 5_4"
    assert json.loads(alucc_says(f"{like} --json"))["count"] == str(len(fitting))
    assert list(map(int, alucc_says(f"{like} --all").split())) == fitting
    assert alucc_says(f"{like} --nearest 7") == f"{fitting[0]}\n"
    sample = alucc_says(f"{like} --sample 5 --seed 1").split()
    assert len(set(map(int, sample)) & set(fitting)) == 5
    assert (
        json.loads(alucc_says(f"{like} --sample 5 --seed 1 --json"))["sample"] == sample
    )


def test_zeros_in_front_are_kept(alucc_says):
    assert alucc_says("solve luhn.alu --digits 0-9 --nearest 1") == "00000000\n"


def test_nothing_is_near_where_nothing_is_valid(alucc_says):
    assert alucc_says("solve monad.alu --like 1 --nearest 1") == "no valid number\n"
    assert (
        alucc_says("solve monad.alu --like 0 --nearest 1 --json")
        == '{"nearest": null}\n'
    )


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("solve monad.alu --like 5*", 1, "only digits and '_'"),
        ("solve pythagoras.alu --like 1234", 1, "reads 3 digits"),
        ("solve pythagoras.alu --sample 3", 1, "cannot choose 3 of 2 valid numbers"),
        ("solve monad.alu --nearest 1e9", 2, "plain digits"),
        ("solve monad.alu --seed 1", 2, "--seed needs --sample"),
        ("solve monad.alu --all --sample 1", 2, "exclude each other"),
        ("solve monad.alu --nearest 1 --sample 1", 2, "exclude each other"),
        ("solve life glider.rle --like 1", 2, "is for ALU code"),
        ("solve factors.alu --nearest 1 --seconds 1e-9", 1, "the nearest could not"),
        ("compare monad.alu luhn.alu", 1, "read 14 and 8 digits"),
        ("compare monad.alu life", 1, "this is an automaton"),
        ("compare monad.alu missing.alu", 1, "cannot read 'missing.alu'"),
        ("compare - -", 2, "both be standard input"),
        ("compare monad.alu monad.alu --json --seconds 1e-9", 1, "{}\nerror: the time"),
    ],
)
def test_bad_input_is_explained(alucc_says, line, code, message):
    assert message in alucc_says(line, code)


def test_a_list_shows_progress_on_the_terminal(tmp_path):
    watching, terminal = pty.openpty()
    script = (
        "from alucc.cli import main, progress;"
        "progress._PATIENCE_SECONDS = 0;"
        f"main.execute(['solve', {str(EXAMPLES / 'pythagoras.alu')!r}, '--all'])"
    )
    environment = {**os.environ, "TERM": "xterm"}
    listed = subprocess.check_output(
        [sys.executable, "-c", script], stderr=terminal, env=environment
    )
    assert listed == b"345\n435\n"
    assert b"listed 2" in os.read(watching, 1 << 16)
    os.close(watching), os.close(terminal)


def test_compare_gives_its_claims_and_an_exit_code(alucc_says):
    same = json.loads(alucc_says("compare monad.alu shortened/right.alu --json"))
    assert same == {"same_valid": True, "same_result": True, "witness": None}
    slip = json.loads(alucc_says("compare monad.alu shortened/slip.alu --json", 3))
    assert (slip["same_valid"], slip["same_result"]) == (True, False)
    runs = [
        alucc_says(f"run {name} {slip['witness']}")
        for name in ("monad.alu", "shortened/slip.alu")
    ]
    assert runs[0].split()[-1] != runs[1].split()[-1]


def test_compare_heeds_the_goal_and_shows_a_fault(alucc_says):
    Path("a.alu").write_text("inp w\n")
    Path("b.alu").write_text("inp w\ndiv x w\nadd z 1\n")
    assert "different" not in alucc_says("compare a.alu b.alu --accept w=1")
    report = alucc_says("compare a.alu b.alu --accept w=0 --digits 0-9", 3)
    assert (
        "a.alu accepts it, with w = 0.\nb.alu faults at line 2: division by zero."
        in report
    )

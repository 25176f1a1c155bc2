"""The commands, on ALU code."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import alucc
from alucc.alu.optimize.passes import PASSES
from alucc.cli.main import execute

EXAMPLES = Path("examples").resolve()
COMMAND = [sys.executable, "-m", "alucc"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    Path("bad.alu").write_text("inp w\nadd q 3\n")


@pytest.fixture
def alucc_says(capsys):
    def run(line, code=0):
        assert execute(line.split()) == code
        out, err = capsys.readouterr()
        assert not (code == 0 and err)
        return out + err

    return run


def test_compile_writes_what_the_library_gives(alucc_says):
    assert alucc_says("monad.alu -o monad.py") == ""
    assert Path("monad.py").read_text() == alucc.compile(Path("monad.alu"))
    assert alucc_says("monad.alu -O0") == alucc.compile(
        Path("monad.alu"), optimize=False
    )


def test_emit(alucc_says):
    assert "d4 == d3 + 3  #" in alucc_says("monad.alu --emit constraints")
    assert "instruction inp (register w)" in alucc_says("monad.alu --emit ast")
    assert alucc_says("monad.alu --emit ir").count("# After") == 1
    assert (
        alucc_says("monad.alu --emit ir --after all").count("# After")
        == len(PASSES) + 1
    )
    assert "# After lowering" in alucc_says("monad.alu --emit ir -O0")
    Path("long.alu").write_text(
        "inp z\n" + "inp w\nmul w z\nmod z 1000\nadd z w\n" * 13 + "mod z 7"
    )
    assert "--> long.alu:" in alucc_says("long.alu --emit constraints", 1)


def test_solve(alucc_says):
    assert json.loads(alucc_says("solve monad.alu --json")) == {
        "largest": "99691891979938",
        "smallest": "27141191213911",
        "count": "8064",
    }
    assert alucc_says("solve pythagoras.alu --all") == "345\n435\n"
    assert "smallest  00000000\n" in alucc_says("solve luhn.alu --digits 0-9")
    assert alucc_says("solve luhn.alu --accept z=10").startswith("no valid number")
    assert json.loads(alucc_says("solve luhn.alu --accept z=10 --json")) == {
        "largest": None,
        "smallest": None,
        "count": "0",
    }


def test_a_limit_leaves_out_what_is_unknown(alucc_says):
    out, error, _ = alucc_says(
        "solve factors.alu --json --seconds 1e-9", 1
    ).splitlines()
    assert out == "{}"
    assert "the largest, the smallest and the count could not be found" in error
    assert "the rest of the list" in alucc_says(
        "solve factors.alu --all --seconds 1e-9", 1
    )


def test_run(alucc_says):
    assert alucc_says("run divmod.alu -7 2") == "w=0 x=-3 y=6 z=-1\n"
    assert alucc_says("run divmod.alu 72") == alucc_says("run divmod.alu 7, +2")
    assert "divmod.alu:5:1" in alucc_says("run divmod.alu 1 0", 1)
    Path("square.alu").write_text("inp x\n" + "mul x x\n" * 14)
    assert alucc_says("run square.alu 10") == f"w=0 x=1{'0' * 2**14} y=0 z=0\n"
    assert "limit of 65,536 bits" in alucc_says("run square.alu 100", 1)


def test_errors(alucc_says, snapshot):
    Path("utf16.alu").write_text("inp w\n", encoding="utf-16")
    Path("folder").mkdir()
    Path("Langton.rule").write_text("@RULE Langton\n\n@TABLE\n")
    Path("rules.txt").write_text('state dead "."\n')
    failures = {
        1: [
            "bad.alu",
            "missing.alu",
            "slove",
            "folder",
            "run glider.rle",
            "solve cucumbers.txt",
            "Langton.rule",
            "rules.txt",
            "utf16.alu",
            "monad.alu -o missing/monad.py",
            "monad.alu -o ./monad.alu",
            "monad.alu -o new/",
            "run monad.alu 123",
            "run divmod.alu 1 x",
            "explain monad.alu 123456789123456",
            "explain monad.alu 1e5",
        ],
        2: [
            "monad.alu --digits 9-1",
            "monad.alu --accept q=1",
            "solve monad.alu --accept z=0 --accept w=5",
            "monad.alu -o a.py --output=b.py",
            "monad.alu --emit ir --after nothing",
            "monad.alu --emit ast -O0",
            "solve monad.alu --all --json",
            "run monad.alu 1 --steps 3",
            "explain life",
        ],
    }
    text = "".join(
        f"$ alucc {line}\n{alucc_says(line, code)}\n"
        for code, lines in failures.items()
        for line in lines
    )
    snapshot("tests/snapshots/command_errors.txt", text)


def test_a_failed_compile_leaves_the_output_alone(alucc_says):
    Path("out.py").write_text("precious")
    before = set(os.listdir())
    alucc_says("bad.alu -o out.py", 1)
    assert Path("out.py").read_text() == "precious"
    assert set(os.listdir()) == before


def test_standard_input_and_any_file_name(alucc_says, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"inp z\nadd z -4")))
    assert alucc_says("solve - --all") == "4\n"
    Path("life").write_text("inp z\nadd z -4")
    assert alucc_says("solve life --all") == "4\n"


def test_interruption_is_quiet(alucc_says, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("alucc.cli.alu.solve.find_solution", interrupt)
    assert alucc_says("solve monad.alu", 130) == "interrupted\n"


def test_a_closed_pipe_is_quiet():
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*COMMAND, "solve", "luhn.alu", "--all"], stdout=pipe, stderr=pipe
    ) as child:
        assert child.stdout.readline() == b"11111119\n"
        child.stdout.close()
        assert child.stderr.read() == b""
    assert child.returncode == 0


@pytest.mark.parametrize(
    ("command", "heavy"), [(["solve"], set()), (["explain"], {"rich"}), ([], {"black"})]
)
def test_commands_import_only_what_they_need(command, heavy):
    arguments = [
        sys.executable,
        "-X",
        "importtime",
        *COMMAND[1:],
        *command,
        "monad.alu",
    ]
    log = subprocess.run(arguments, capture_output=True, check=True).stderr.decode()
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert imported & {"black", "rich", "numpy", "numba", "jinja2", "PIL"} == heavy


def test_a_closed_stderr_does_not_lose_the_answer(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert execute(["solve", "monad.alu"]) == 0
    sys.stderr.close()
    assert "8064" in capsys.readouterr().out

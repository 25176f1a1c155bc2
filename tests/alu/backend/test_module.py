import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import black
import numpy as np
import pytest

import alucc
from alucc.diagnostics import Source
from benchmarks.programs import monad_constants, stack_program
from tests.alu import random_programs as programs

MONAD = Path("examples/monad.alu")
VALID = 99691891979938


@pytest.fixture(params=[True, False], ids=["optimized", "O0"])
def monad(request):
    return alucc.load(MONAD, optimize=request.param)


@pytest.mark.parametrize("source", sorted(Path("examples").glob("*.alu")), ids=str)
def test_checked_in_output_is_fresh(source, snapshot):
    snapshot(f"generated/{source.stem}.py", alucc.compile(source))


def test_checked_in_numba_output_is_fresh(snapshot):
    snapshot("generated/monad_numba.py", alucc.compile(MONAD, backend="numba"))


def test_monad_is_short_and_solved():
    assert alucc.compile(MONAD).count("\n") <= 200
    module = alucc.load(MONAD)
    assert (module.LARGEST, module.SMALLEST, module.COUNT) == (
        VALID,
        27141191213911,
        8064,
    )
    assert len(list(filter(module.is_valid, module.solutions()))) == 8064
    assert not hasattr(alucc.load(MONAD, optimize=False), "LARGEST")


@pytest.mark.parametrize("number", [VALID, str(VALID), np.int64(VALID), np.str_(VALID)])
def test_numbers_of_any_integer_or_string_type(monad, number):
    assert monad.is_valid(number) is True


@pytest.mark.parametrize(
    "number",
    [
        *(VALID // 10, VALID * 10, -VALID, 0, True, 99691891979900, 10**5000),
        *("", f"+{VALID}", f" {VALID}", f"{VALID}\n", f"0{VALID}", "\ud800" * 14),
        # Its character codes meet every constraint.
        ":9691891979939",
        "".join(chr(0xFF10 + int(digit)) for digit in str(VALID)),
    ],
    ids=lambda number: type(number).__name__,
)
def test_anything_else_is_not_valid(monad, number):
    assert monad.is_valid(number) is False


@pytest.mark.parametrize("text", [MONAD, "inp z", "inp w"])
@pytest.mark.parametrize("number", [float(VALID), 123456789012.0, None, b"1"])
def test_other_types_are_refused(text, number):
    with pytest.raises(TypeError):
        alucc.load(text).is_valid(number)


def test_an_int_stands_for_its_padded_digits():
    is_valid = alucc.load("inp z\ninp w\ninp w", digits=range(10)).is_valid
    assert [is_valid(n) for n in (7, "007", "7", -7, 107)] == [
        True,
        True,
        False,
        False,
        False,
    ]


def test_run_takes_any_iterable_of_integers(monad):
    inputs = [10**15] * 14
    expected = programs.outcome(programs.parsed(MONAD.read_text()), inputs)
    for given in (
        inputs,
        tuple(inputs),
        iter(inputs),
        np.array(inputs),
        [*np.array(inputs)],
    ):
        assert monad.run(given) == expected
    assert monad.run(inputs)._fields == ("w", "x", "y", "z")
    for length in 0, 13, 15:
        with pytest.raises(ValueError, match="expected 14"):
            monad.run([1] * length)
    with pytest.raises(TypeError):
        monad.run([1.0] * 14)


def test_a_fault_names_its_line(monad):
    with pytest.raises(monad.AluError, match="line 22") as caught:
        monad.run([-5] * 14)
    assert pickle.loads(pickle.dumps(caught.value)).line == 22


@pytest.mark.parametrize(
    "name", ['a"""b', "a\\", "a\nimport os", "\udcff\x1b", "_tidy_1"]
)
def test_a_file_name_stays_text(name):
    scope = {}
    exec(alucc.compile(Source(name, "inp z\nadd z -3")).encode(), scope)
    assert scope["is_valid"](3)
    assert "os" not in scope


def test_modules_stand_alone_and_are_clean(tmp_path):
    rng = Random(5)
    texts = [programs.any_program(rng, rng.randint(0, 5)) for _ in range(45)]
    texts.append(stack_program(monad_constants(rng, 30)))
    (tmp_path / "monad.py").write_text(alucc.compile(texts[-1]), encoding="utf-8")
    for number, text in enumerate(texts):
        code = alucc.compile(
            text,
            optimize=number % 4 > 0,
            backend="numba" if number % 7 == 6 else "python",
            **programs.keywords(programs.reachable_goal(rng, text, 10**40)),
        )
        assert black.format_str(code, mode=black.Mode()) == code
        (tmp_path / f"program{number}.py").write_text(code, encoding="utf-8")
    for command in [
        ["-m", "ruff", "check", "--isolated", "."],
        ["-m", "mypy", "--strict", "."],
        ["-S", "-c", "import monad as m; assert m.is_valid(m.LARGEST)"],
    ]:
        done = subprocess.run(
            [sys.executable, *command], cwd=tmp_path, capture_output=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr


def test_rising_digits_are_one_chain():
    text = "inp x\n" + "inp w\ndiv x w\nadd z x\nmov x w\n" * 3
    assert "    return d1 < d2 < d3 < d4\n" in alucc.compile(text)

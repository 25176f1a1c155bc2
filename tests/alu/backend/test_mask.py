from pathlib import Path
from random import Random

import numpy as np
import pytest

import alucc
from benchmarks.programs import chunk
from tests.alu import random_programs as programs

EDGES = [-1, 0, 10**18, 2**63 - 1, -(2**63), 2**32 + 1]


def check_mask(rng):
    text = programs.any_program(rng, rng.randint(1, 4))
    goal = programs.reachable_goal(rng, text)
    module = alucc.load(
        text, backend="numba", optimize=rng.random() < 0.8, **programs.keywords(goal)
    )
    numbers = [*range(12_000), *EDGES]
    assert module.valid_mask(np.array(numbers)).tolist() == [
        *map(module.is_valid, numbers)
    ], (text, goal)


@pytest.mark.parametrize("seed", range(8))
def test_mask_agrees_with_is_valid(seed):
    check_mask(Random(seed))


def test_any_shape_and_integer_type():
    module = alucc.load(Path("examples/monad.alu"), backend="numba")
    valid = np.array(list(module.solutions()))
    assert module.valid_mask(valid).all()
    grid = np.stack([valid, valid + 10, valid + 10**14, -valid]).T[::2]
    assert (module.valid_mask(grid) == [True, False, False, False]).all()
    assert module.valid_mask(np.array([valid[0], 2**64 - 1], np.uint64)).tolist() == [
        True,
        False,
    ]
    assert module.valid_mask(valid.astype(">i8")).all()
    assert module.valid_mask(np.zeros((0, 3), np.int8)).shape == (0, 3)
    assert module.valid_mask(valid[0]).shape == ()
    with pytest.raises(TypeError, match="integers"):
        module.valid_mask(valid.astype(float))


def test_values_that_wrap_to_zero_in_64_bits_are_not_accepted():
    text = "inp z\ninp w\nadd w -1\nmul z w\n" + "mul z z\n" * 6
    module = alucc.load(text, backend="numba")
    assert np.flatnonzero(module.valid_mask(np.arange(100))).tolist() == [
        *range(11, 92, 10)
    ]


@pytest.mark.parametrize("length", [9, 10, 18, 19, 25])
def test_long_numbers(length):
    module = alucc.load(
        "inp w\nadd z w\n" * length + "mod z 3", backend="numba", digits=range(10)
    )
    numbers = [n for size in (9, 10, 18) for n in range(10**size - 5, 10**size + 5)]
    assert module.valid_mask(numbers).tolist() == [
        n % 3 == 0 and n < 10**length for n in numbers
    ]


def test_a_pair_with_a_gap_past_64_bits():
    module = alucc.load(chunk(1, 12, 1) + chunk(26, 10**30, 1), backend="numba")
    assert not module.valid_mask(np.arange(100)).any()


def test_integers_past_64_bits():
    module = alucc.load("inp w\nadd z w\n" * 20 + "mod z 9", backend="numba")
    assert module.valid_mask([10**20 - 1, 10**20 - 2]).tolist() == [True, False]
    # Beside a negative number, NumPy would round this one to a float.
    module = alucc.load("inp w\nadd z w\n" * 19 + "mod z 9", backend="numba")
    numbers = [[10**19 - 1, -1], [10**19 - 2, 5]]
    assert module.valid_mask(numbers).tolist() == [[True, False], [False, False]]
    for mixed in [10**20, 1.0], [10**20, "1"], [True]:
        with pytest.raises(TypeError, match="integers"):
            module.valid_mask(mixed)


def scaled(register, factor):
    """A quotient of two digits, which no sum can absorb, times a factor."""
    return f"inp {register}\ninp w\nadd {register} 9\ndiv {register} w\nmul {register} {factor}\n"


@pytest.mark.parametrize(
    "text",
    [
        scaled("z", 2**29 + 1) + "inp x\nadd x 2147483648\nmul z x\n",
        scaled("z", -(2**29) - 1) + "inp x\nadd x -2147483648\nmul z x\n",
        scaled("z", 2**58 - 3) + scaled("x", 2**58 - 5) + "add z x\n",
    ],
    ids=["product", "negative factors", "sum"],
)
def test_the_guard_hands_over_what_would_wrap(text):
    text += "inp w\nadd w 2\nmod z w"
    module = alucc.load(text, backend="numba")
    numbers = range(10 ** text.count("inp"))
    expected = [*map(module.is_valid, numbers)]
    assert module.valid_mask(numbers).tolist() == expected
    verdicts = np.empty(len(numbers), np.uint8)
    module._judge_all(np.array(numbers), verdicts)
    assert {*verdicts} == {0, 1, module._UNSURE}
    assert any(expected[at] for at in np.flatnonzero(verdicts == module._UNSURE))


def test_terms_that_change_sides_do_not_overflow():
    """Each partial sum fits in 64 bits, but the positive terms together do not."""
    factors = [2**59 - 1, 3 - 2**59, 2**59 - 5, 7 - 2**59, 2**59 - 11]
    text = "".join(f"inp w\nmul w {factor}\nadd z w\n" for factor in factors)
    text += f"add z {2**62}\ndiv z {2**62 + 2**61}"
    module = alucc.load(text, backend="numba", digits=range(6, 8))
    numbers = np.arange(66666, 77778)
    mask = module.valid_mask(numbers).tolist()
    assert mask == [*map(module.is_valid, numbers)] and 0 < sum(mask) < 32

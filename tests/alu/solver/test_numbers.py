"""The sequence of valid numbers."""

import pickle
import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, reject, settings

from alucc.alu.front.goal import Goal
from alucc.alu.front.interpreter import ValueTooLarge
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.numbers import Numbers
from benchmarks.programs import monad_constants, stack_program
from tests.alu import random_programs as programs
from tests.alu.solver.brute_force import valid_numbers

EQUAL_DIGITS = "inp z\ninp w\ninp x\nmul x -1\nadd z x\n"


def numbers_of(text, goal=None):
    return Numbers(programs.parsed(text), goal or Goal(), Budget(60, 2000))


def assert_same_sequence(numbers, expected, rng):
    assert (numbers.count, len(numbers)) == (len(expected), len(expected))
    assert bool(numbers) == bool(expected)
    assert list(numbers) == expected
    assert list(reversed(numbers)) == expected[::-1]
    assert numbers[1:7:2] == expected[1:7:2]
    ends = max(expected, default=None), min(expected, default=None), len(expected)
    assert numbers.solution()[:3] == ends
    for rank in rng.sample(range(len(expected)), min(4, len(expected))):
        assert numbers[rank] == numbers[rank - len(expected)] == expected[rank]
        assert numbers.index(expected[rank]) == rank
        assert expected[rank] in numbers
        text = str(expected[rank]).zfill(numbers.length)
        assert text in numbers and text + "1" not in numbers
        assert (numbers.index(text), numbers.nearest(text)) == (rank, expected[rank])
    for rank in len(expected), -len(expected) - 1:
        with pytest.raises(IndexError):
            numbers[rank]
    for number in -5, 10**9, *(rng.randrange(10**numbers.length) for _ in range(4)):
        nearest = min(expected, key=lambda each: abs(each - number), default=None)
        assert numbers.nearest(number) == nearest
        assert (number in numbers) == (number in expected)
        if number not in expected:
            with pytest.raises(ValueError, match="not one of"):
                numbers.index(number)
    size = min(5, len(expected))
    sample = numbers.sample(size, seed=7)
    assert len(set(sample) & set(expected)) == len(sample) == size
    assert numbers.sample(size, seed=7) == sample


def check_numbers(rng):
    text = programs.any_program(rng, rng.randint(1, 5))
    goal = programs.reachable_goal(rng, text, 300)
    numbers, expected = numbers_of(text, goal), valid_numbers(text, goal)
    for _ in range(3):
        assert_same_sequence(numbers, expected, rng)
        model = str(rng.choice([*expected[:9], 1])).zfill(numbers.length)
        pattern = "".join(rng.choice([digit, "_"]) for digit in model)
        pattern = pattern[: rng.randint(1, numbers.length)]
        fits = re.compile(pattern.replace("_", ".")).match
        expected = [n for n in expected if fits(str(n).zfill(numbers.length))]
        numbers = numbers.like(pattern)


@given(rng=programs.seeds)
@settings(max_examples=100)
def test_every_method_agrees_with_brute_force(rng):
    try:
        check_numbers(rng)
    except ValueTooLarge:
        reject()


def test_a_huge_set_is_never_listed():
    numbers = numbers_of(stack_program(monad_constants(Random(1), 140)))
    rank = numbers.count // 3
    assert rank > 2**64
    assert numbers.index(number := numbers[rank]) == rank
    assert number in numbers
    assert numbers.nearest(number) == number
    assert number in numbers.like(str(number)[:70])
    assert all(each in numbers for each in numbers.sample(3))


def test_samples_are_uniform():
    numbers = numbers_of("inp z\ninp w\ndiv z w\n")
    drawn = Counter(numbers.sample(1, seed)[0] // 10 for seed in range(1800))
    for first in range(1, 9):
        assert abs(drawn[first] - 50 * (9 - first)) < 50


def test_it_is_a_sequence_that_pickles():
    numbers = numbers_of(EQUAL_DIGITS).like("_5")
    assert Random(0).sample(numbers, 1)[0] in numbers
    assert list(pickle.loads(pickle.dumps(numbers))) == list(numbers)


def test_a_tie_goes_to_the_smaller():
    assert numbers_of(EQUAL_DIGITS).nearest(116) == 111


@pytest.mark.parametrize(
    ("use", "error", "message"),
    [
        (lambda numbers: numbers.like("5?"), ValueError, "only digits and '_'"),
        (lambda numbers: numbers.like("1234"), ValueError, "reads 3 digits"),
        (lambda numbers: numbers.like(5), TypeError, "is a str"),
        (lambda numbers: numbers.sample(82), ValueError, "82 of 81 valid numbers"),
        (lambda numbers: numbers.sample(-1), ValueError, "negative"),
        (lambda numbers: numbers[1.0], TypeError, "integer"),
    ],
)
def test_misuse_is_explained(use, error, message):
    with pytest.raises(error, match=message):
        use(numbers_of(EQUAL_DIGITS))


def test_a_program_without_digits_has_one_number():
    numbers = numbers_of("add x 1\n")
    assert (list(numbers), numbers.index(0), numbers.nearest(5)) == ([0], 0, 0)
    assert numbers.sample(1) == [0]

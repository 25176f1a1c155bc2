"""Each strategy, and each method for a group of conditions, against brute force."""

from contextlib import ExitStack
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, reject, settings

from alucc.alu.closed_form.conditions import Condition, sum_range
from alucc.alu.closed_form.number_sets import NumberSet
from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.closed_form.systems import SystemSolver
from alucc.alu.front.interpreter import ValueTooLarge
from alucc.alu.solver import meeting, powers, reordering, search, splitting, strategies
from alucc.alu.solver.asking import polished, rough_question
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.layers import Layers
from alucc.alu.solver.strategies import STRATEGIES, Strategy
from tests.alu import random_programs as programs
from tests.alu.solver.brute_force import assert_holds_exactly, valid_numbers

DIGITS = range(2, 7)
MODULI = [0, 0, 2, 6, 7, 1000, 10**9, 2**64, 2**64 + 13]


def random_condition(rng, positions, moduli=MODULI, tables=None, is_equation=False):
    """One that some numbers meet or, if it is negated, fail."""
    size = rng.choice([3, 30, 10**4, 10**25])
    tables = tables or tuple(
        (at, tuple(rng.randint(-size, size) for _ in range(10))) for at in positions
    )
    modulus = rng.choice(moduli)
    total = sum(values[rng.choice(DIGITS)] for _, values in tables)
    least, most = (0, modulus - 1) if modulus else sum_range(tables, DIGITS)
    low = total % modulus if modulus else total
    width = 0 if is_equation else rng.choice([0, 0, 1, 20, (most - least) // 3])
    high = min(most, low + width)
    negated = not is_equation and rng.random() < 0.2 and (low, high) != (least, most)
    return Condition(tables, modulus, low, high, negated, 1)


def assert_meets(numbers, conditions, length, rng, digits=DIGITS):
    expected = [
        int("".join(map(str, number)))
        for number in product(digits, repeat=length)
        if all(condition.holds(number) for condition in conditions)
    ]
    assert (numbers is None) == (not expected), conditions
    assert_holds_exactly(numbers or NumberSet([]), expected, length, rng, conditions)


def assert_solves(method, group, length, rng, room=1e8, digits=DIGITS):
    budget = Budget(60, 100)
    budget.bytes = room
    with patch("alucc.alu.solver.tallies._FEW", rng.choice([0, 100])):
        part = method.solve_group(group, dict.fromkeys(range(length), digits), budget)
        assert_meets(part and NumberSet.of([part]), group, length, rng, digits)


def check_partial_sums(rng):
    conditions = [
        random_condition(rng, sorted(rng.sample(range(4), rng.randint(1, 4))))
        for _ in range(rng.randint(0, 3))
    ]
    assert_meets(SystemSolver(4, DIGITS).solve(conditions), conditions, 4, rng)


def check_meeting(rng):
    length = rng.randint(2, 4)
    group = [random_condition(rng, range(length))]
    assert_solves(meeting, group, length, rng, rng.choice([2e3, 1e5, 1e7]))


def check_large_group(rng):
    moduli = rng.choice([MODULI, [0, 2, 4, 6, 9]])
    group = [
        random_condition(rng, range(first, 4), moduli, is_equation=first > 0)
        for first in range(rng.randint(2, 3))
    ]
    if rng.random() < 0.5:
        # Two remainders of one sum join into one.
        tables = group[0].tables
        group.append(random_condition(rng, range(4), moduli, tables, is_equation=True))
    assert_solves(meeting, group, 4, rng, rng.choice([5e3, 1e7]))


def check_reordering(rng):
    group = [random_condition(rng, range(first, 4), [0, 0, 5]) for first in range(2)]
    weightiest = tuple(10**26 * digit for digit in range(10))
    tables = (*group[0].tables[:3], (3, weightiest))
    group.append(random_condition(rng, range(4), [0], tables))
    assert_solves(
        reordering, rng.sample(group[:2], rng.randint(0, 2)) + group[2:], 4, rng
    )


def check_powers(rng):
    kinds = [tuple(rng.randint(-1, 1) for _ in range(10)) for _ in range(2)]
    tables = tuple((at, rng.choice(kinds)) for at in range(6))
    condition = random_condition(rng, range(6), [0, 0, 9, 50], tables)
    assert_solves(powers, [condition], 6, rng, digits=range(3, 6))


def assert_strategy_is_right(strategy, text, rng, most_numbers=300):
    goal = programs.reachable_goal(rng, text, most_numbers)
    expected, budget = valid_numbers(text, goal), Budget(60, 2000)
    question = rough_question(programs.parsed(text), goal, budget)
    question = rng.choice([question, polished(question, budget)])
    numbers, _ = strategies.solve(question, budget, [strategy])
    assert_holds_exactly(numbers, expected, question.length, rng, (text, goal))


def check_strategy(rng):
    """One that gives up hands the program on to the next, as in the table."""
    text = programs.any_program(rng, rng.randint(1, 5))
    for strategy in STRATEGIES[rng.randrange(len(STRATEGIES)) :]:
        try:
            return assert_strategy_is_right(strategy, text, rng)
        except TooHard:
            continue
    raise AssertionError("the last strategy gave up")


def check_search_in_pieces(rng):
    class Cramped(search.Explorer):
        def __init__(self, levels, digits, budget, _):
            super().__init__(levels, digits, budget, rng.choice([1, 1000, 3000, 1e7]))

    text = programs.any_program(rng, rng.randint(1, 5))
    with ExitStack() as stack:
        stack.enter_context(patch.object(search, "Explorer", Cramped))
        stack.enter_context(patch.object(search, "_HEAD_START_SECONDS", 0))
        assert_strategy_is_right(STRATEGIES[-1], text, rng, most_numbers=100)


def two_unknowns(rng):
    """Two sums of digits, of any sign, that are multiplied or divided."""
    lines = []
    for register in "zy":
        for _ in range(rng.randint(1, 2)):
            lines += [
                "inp w",
                f"mul {register} {rng.choice([1, 10])}",
                f"add {register} w",
            ]
        lines.append(f"add {register} {rng.choice([0, 0, 0, 5, -4, -4, -100])}")
        lines.append(f"mul {register} {rng.choice([1, 1, 1, -1, 3])}")
    operation = rng.choice(
        [
            "mul z y",
            "div z y",
            "mod z y",
            "mul z z\nadd z y",
            "mul z z\nmul y y\nadd z y",
        ]
    )
    ending = rng.choice(["", "", "add z y", "eql z 2", "mod z 3", "mul z y"])
    return "\n".join([*lines, operation, ending]) + "\n"


def check_splitting(rng):
    """Where it does not suit, pruning must: there are too few numbers for it not to."""
    text = two_unknowns(rng)
    with ExitStack() as stack:
        stack.enter_context(patch.object(splitting, "_NUMBERS_A_QUESTION", 1e-9))
        stack.enter_context(
            patch.object(splitting, "_MOST_QUESTIONS", rng.choice([4, 40]))
        )
        stack.enter_context(patch("alucc.alu.solver.pruning._MOST_UNDECIDED", 1000))
        try:
            assert_strategy_is_right(
                Strategy("splitting", "solve_by_splitting"), text, rng
            )
        except TooHard:
            assert_strategy_is_right(Strategy("pruning", "solve_by_pruning"), text, rng)


@pytest.mark.parametrize(
    "check",
    [
        check_partial_sums,
        check_meeting,
        check_large_group,
        check_reordering,
        check_powers,
        check_strategy,
        check_search_in_pieces,
        check_splitting,
    ],
)
@given(rng=programs.seeds)
@settings(max_examples=80)
def test_method_agrees_with_brute_force(check, rng):
    try:
        check(rng)
    except ValueTooLarge:
        reject()


def test_layers_that_do_not_fit_are_worked_out_again():
    layers = Layers(100, 0, lambda index, later: later + index, lambda _: 1, room=10)
    for index in [*range(101), 50, 3]:
        assert layers[index] == sum(range(index, 100))
        assert layers.bytes <= 10

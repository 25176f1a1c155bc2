"""Each method alone, against brute force."""

from itertools import product

import pytest
from hypothesis import given, reject, settings

from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.conditions import Condition, sum_range
from alucc.alu.closed_form.number_sets import NumberSet
from alucc.alu.closed_form.systems import SystemSolver, TooHard
from alucc.alu.front.interpreter import ValueTooLarge
from alucc.alu.optimize.required_ranges import find_needs
from alucc.alu.solver import meeting
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.large_groups import solve_large_group
from alucc.alu.solver.levels import plan_levels
from alucc.alu.solver.search import Search
from alucc.diagnostics import Source
from tests.alu import random_programs as programs

DIGITS = range(2, 7)


def random_condition(rng, positions):
    size = rng.choice([3, 30, 10**4, 10**25])
    tables = tuple(
        (at, tuple(rng.randint(-size, size) for _ in range(10))) for at in positions
    )
    modulus = rng.choice([0, 0, 2, 7, 1000, 10**9, 2**64, 2**64 + 13])
    total = sum(values[rng.choice(DIGITS)] for _, values in tables)
    low, most = (
        (total % modulus, modulus - 1)
        if modulus
        else (total, sum_range(tables, DIGITS)[1])
    )
    high = min(most, low + rng.choice([0, 0, 1, 20]))
    is_all = high - low + 1 >= (modulus or most - sum_range(tables, DIGITS)[0] + 1)
    return Condition(tables, modulus, low, high, rng.random() < 0.2 and not is_all, 1)


def assert_holds_exactly(numbers, conditions, length):
    expected = [
        int("".join(map(str, digits)))
        for digits in product(DIGITS, repeat=length)
        if all(condition.holds(digits) for condition in conditions)
    ]
    assert (list(numbers.walk()) if numbers else []) == expected, conditions
    if numbers:
        assert list(numbers.walk(descending=True)) == expected[::-1]
        assert numbers.count() == len(expected)


def check_partial_sums(rng):
    conditions = [
        random_condition(rng, sorted(rng.sample(range(4), rng.randint(1, 4))))
        for _ in range(rng.randint(0, 3))
    ]
    assert_holds_exactly(SystemSolver(4, DIGITS).solve(conditions), conditions, 4)


def check_meeting(rng):
    length = rng.randint(2, 5)
    condition = random_condition(rng, range(length))
    domains = dict.fromkeys(range(length), DIGITS)
    try:
        part = meeting.meet(
            condition, domains, Budget(60, 100), rng.choice([5e3, 1e5, 1e7])
        )
    except TooHard:
        return
    assert_holds_exactly(NumberSet([part]), [condition], length)


def check_large_group(rng):
    group = [
        random_condition(rng, range(first, 4)) for first in range(rng.randint(1, 3))
    ]
    group[1:] = [each._replace(high=each.low, negated=False) for each in group[1:]]
    domains = dict.fromkeys(range(4), DIGITS)
    try:
        part = solve_large_group(group, domains, Budget(60, 100), 1e5)
    except TooHard:
        return
    assert_holds_exactly(part and NumberSet([part]), group, 4)


def check_search_in_pieces(rng):
    text = programs.any_program(rng, rng.randint(1, 5))
    goal = programs.reachable_goal(rng, text, 300)
    valid = [
        int(n) for n, is_valid in programs.verdicts(text, goal).items() if is_valid
    ]
    analysis = Analysis(Source("test.alu", text), goal)
    graph, result = analysis.arithmetic, analysis.result
    levels = plan_levels(
        graph, result, find_needs(graph, result, goal.value), analysis.length
    )
    search = Search(levels, goal.digits, Budget(60, 100))
    room, descending = rng.choice([1, 1000, 1e7]), rng.random() < 0.5
    pieces = list(filter(None, search.pieces(room, descending)))
    found = [number for piece in pieces for number in piece.walk(descending)]
    assert found == sorted(valid, reverse=descending), (text, goal)
    assert sum(piece.count() for piece in pieces) == len(valid)


@pytest.mark.parametrize(
    "check",
    [check_partial_sums, check_meeting, check_large_group, check_search_in_pieces],
)
@given(rng=programs.seeds)
@settings(max_examples=150)
def test_method_agrees_with_brute_force(check, rng):
    try:
        check(rng)
    except ValueTooLarge:
        reject()

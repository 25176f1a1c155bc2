"""Chooses the method, and checks what it finds against the interpreter."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.cases import TooManyCases
from alucc.alu.closed_form.conditions import Condition
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.number_sets import NumberSet, Part
from alucc.alu.closed_form.question import Question
from alucc.alu.closed_form.systems import Domains, TooHard, solved_cases
from alucc.alu.front.interpreter import ValueTooLarge, accepts
from alucc.alu.solver.answer import LimitReached, Solution, padded
from alucc.alu.solver.budget import Budget
from alucc.diagnostics import counted

# How many times longer the second try at cases may take, and its memory for each.
_MOST_EFFORT = 30
_BYTES_AN_EFFORT = 60e6


def find_solution(analysis: Analysis, budget: Budget) -> Solution:
    """Raises LimitReached, with the extremes that are certain by then."""
    extremes: dict[str, int] = {}
    try:
        try:
            count, method = solve_cases(analysis, budget, extremes)
        except (NoClosedForm, TooHard):
            from alucc.alu.solver.turns import solve_by_search

            count, method = solve_by_search(analysis, budget, extremes)
    except LimitReached as limit:
        checked = {end: _verified(analysis, n) for end, n in extremes.items()}
        limit.largest, limit.smallest = checked.get("largest"), checked.get("smallest")
        raise
    largest, smallest = (
        _verified(analysis, extremes[end]) if count else None
        for end in ("largest", "smallest")
    )
    return Solution(largest, smallest, count, analysis.length, method)


def valid_numbers(analysis: Analysis, budget: Budget) -> Iterator[int]:
    """All of them in order. The time budget is for each number, not for the list."""
    try:
        sets, _ = _case_sets(analysis, budget)
        numbers: Iterable[int] = heapq.merge(*[each.walk() for each in sets])
    except (NoClosedForm, TooHard):
        from alucc.alu.solver.turns import searched_numbers

        numbers = searched_numbers(analysis, budget)
    for number in numbers:
        yield _verified(analysis, number)
        budget.renew()


def solve_cases(
    analysis: Analysis, budget: Budget, extremes: dict[str, int]
) -> tuple[int, str]:
    """The count and the method. Fills in `extremes` as they become certain."""
    sets, method = _case_sets(analysis, budget)
    if sets:
        extremes["largest"] = max(
            s.first(descending=True) for s in _timed(sets, budget)
        )
        extremes["smallest"] = min(
            s.first(descending=False) for s in _timed(sets, budget)
        )
    return sum(each.count() for each in _timed(sets, budget)), method


def _case_sets(analysis: Analysis, budget: Budget) -> tuple[list[NumberSet], str]:
    """Tries briefly and then, unless a search is sure to be quick, at length."""
    if not analysis.length:
        return _run_once(analysis), "running it, since it reads no digits"
    try:
        return _solve_each_case(analysis, budget, effort=1)
    except (TooManyCases, TooHard):
        from alucc.alu.solver.turns import is_narrow

        effort = min(_MOST_EFFORT, int(budget.bytes / _BYTES_AN_EFFORT))
        if effort < 2 or is_narrow(analysis, budget):
            raise
    return _solve_each_case(analysis, budget, effort)


def _solve_each_case(
    analysis: Analysis, budget: Budget, effort: int
) -> tuple[list[NumberSet], str]:
    meetings = 0

    def solve_large(group: list[Condition], domains: Domains) -> Part | None:
        from alucc.alu.solver.large_groups import solve_large_group

        nonlocal meetings
        # Each keeps up to half of its room, and leaves the rest to the next.
        part = solve_large_group(group, domains, budget, budget.bytes * 0.5**meetings)
        meetings += 1
        return part

    tick = partial(budget.tick, "solving cases")
    goal, solved = analysis.goal, []
    question = Question(analysis.arithmetic, goal.value, goal.digits, analysis.length)
    for case, numbers in solved_cases(question, solve_large, effort, tick):
        if numbers is None:
            raise TooHard
        solved.append((case, numbers))
    if not solved:
        method = "case analysis, in which every case fails"
    elif len(solved) > 1:
        method = f"case analysis, with {len(solved):,} cases in closed form"
    else:
        method = f"a closed form of {counted(len(solved[0][0]), 'constraint')}"
    method += ", meeting in the middle" if meetings else ""
    return [numbers for _, numbers in solved], method


def _timed(sets: list[NumberSet], budget: Budget) -> Iterator[NumberSet]:
    for numbers in sets:
        budget.tick("solving cases")
        yield numbers


def _run_once(analysis: Analysis) -> list[NumberSet]:
    try:
        return [NumberSet([])] if accepts(analysis.program, [], analysis.goal) else []
    except ValueTooLarge as stop:
        raise LimitReached(f"at line {stop.instruction.span.line}, {stop}") from None


def _verified(analysis: Analysis, number: int) -> int:
    digits = map(int, padded(number, analysis.length))
    with suppress(ValueTooLarge):
        if not accepts(analysis.program, digits, analysis.goal):
            raise AssertionError(f"the interpreter rejects the solver's {number}")
    return number

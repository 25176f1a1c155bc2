"""The meaning of the language, one cell at a time. Tests hold the compiler to it."""

from collections.abc import Callable

from alucc.ca.front.automaton import (
    COMPARATORS,
    Automaton,
    Comparison,
    Condition,
    Count,
    Phase,
)
from alucc.ca.front.limits import MAX_REPEATS
from alucc.diagnostics import CompileError

Rows = list[list[int]]


def step(automaton: Automaton, rows: Rows) -> Rows:
    for phase in automaton.phases:
        run = _run_until_still if phase.until_still else _run_phase
        rows = run(automaton, phase, rows)
    return rows


def _run_until_still(automaton: Automaton, phase: Phase, rows: Rows) -> Rows:
    earlier = []
    for _ in range(MAX_REPEATS):
        earlier.append(rows)
        rows = _run_phase(automaton, phase, rows)
        if rows == earlier[-1]:
            return rows
        if rows in earlier:
            raise CompileError(f"{phase.title} never becomes still: it cycles")
    raise CompileError(f"{phase.title} is not still after {MAX_REPEATS:,} repeats")


def _run_phase(automaton: Automaton, phase: Phase, rows: Rows) -> Rows:
    width, height = len(rows[0]), len(rows)

    def cell(x: int, y: int) -> int:
        if automaton.edge is None or (0 <= x < width and 0 <= y < height):
            return rows[y % height][x % width]
        return automaton.edge

    return [
        [outcome(automaton, phase, cell, x, y) for x in range(width)]
        for y in range(height)
    ]


def outcome(
    automaton: Automaton, phase: Phase, cell: Callable[[int, int], int], x: int, y: int
) -> int:
    """What a phase makes of one cell, where `cell` gives the state at each place."""

    def count(states: frozenset[int]) -> int:
        return sum(cell(x + dx, y + dy) in states for dx, dy in automaton.neighborhood)

    def holds(condition: Condition) -> bool:
        if isinstance(condition, Count):
            return count(condition.states) in condition.allowed
        if isinstance(condition, Comparison):
            compare = COMPARATORS[condition.comparator]
            return bool(compare(count(condition.left), count(condition.right)))
        truths = [holds(operand) for operand in condition.operands]
        if condition.word == "not":
            return not truths[0]
        return all(truths) if condition.word == "and" else any(truths)

    for rule in phase.rules:
        for (i, j), state in rule.writes.items():
            if all(
                cell(x - i + dx, y - j + dy) in allowed
                for (dx, dy), allowed in rule.reads.items()
            ) and (rule.condition is None or holds(rule.condition)):
                return state
    return cell(x, y)

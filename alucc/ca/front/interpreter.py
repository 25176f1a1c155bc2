"""The meaning of the language, one cell at a time. Tests hold the compiler to it."""

from alucc.ca.front.automaton import Automaton, Condition, Count, Phase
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

    def holds(condition: Condition, x: int, y: int) -> bool:
        if isinstance(condition, Count):
            neighbors = [cell(x + dx, y + dy) for dx, dy in automaton.neighborhood]
            return sum(n in condition.states for n in neighbors) in condition.allowed
        truths = [holds(operand, x, y) for operand in condition.operands]
        if condition.word == "not":
            return not truths[0]
        return all(truths) if condition.word == "and" else any(truths)

    def outcome(x: int, y: int) -> int:
        for rule in phase.rules:
            for (i, j), state in rule.writes.items():
                if all(
                    cell(x - i + dx, y - j + dy) in allowed
                    for (dx, dy), allowed in rule.reads.items()
                ) and (rule.condition is None or holds(rule.condition, x, y)):
                    return state
        return rows[y][x]

    return [[outcome(x, y) for x in range(width)] for y in range(height)]

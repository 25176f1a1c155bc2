"""What each plane of a phase holds, in every case that its rules can tell apart.

A case is one way for the cells around a cell to be. A table is an int whose bit i is a
plane's value at that cell in case i, so two planes with one table are equal on any grid.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from math import prod
from typing import NamedTuple

from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.labels import States
from alucc.ca.circuit.operations import AND, NOT, OR, SHIFT, XOR
from alucc.ca.front.automaton import Automaton, Offset, Phase
from alucc.ir.graph import CONSTANT, INPUT, Node, Op

OPERATORS: dict[Op, Callable[[int, int], int]] = {
    AND: operator.and_,
    OR: operator.or_,
    XOR: operator.xor,
}
# Enough for two counts over Moore's neighborhood among five states.
_MAX_CASES = 40_000
# The state of a cell beyond the edges, which is the edge's in all but `inside`.
_OUTSIDE = -1


class Tables(NamedTuple):
    """Gates are functions of the `variables`, which are the inputs and the shifts.

    `states` has a table for each state of the cell, and `counts` one for each number
    of neighbors, for each set of states that is counted.
    """

    every_case: int
    variables: dict[Node, int]
    states: list[int]
    counts: dict[States, list[int]]


def tabulate(
    automaton: Automaton, encoding: Encoding, phase: Phase, nodes: list[Node]
) -> Tables | None:
    """None if there are too many cases."""
    kinds = _kinds_of_cell(automaton, phase)
    if prod(map(len, kinds.values())) > _MAX_CASES:
        return None
    every_case, cells = _cases(kinds)

    def where(at: Offset, states: Iterable[int]) -> int:
        return sum(cells.get(at, {}).get(state, 0) for state in states)

    @cache
    def table(node: Node, x: int, y: int) -> int:
        if node.op is SHIFT:
            return table(node.args[0], x + node.value[0], y + node.value[1])
        if node.op is not INPUT:
            operands = [table(arg, x, y) for arg in node.args]
            return gate_table(node.op, node.value, operands, every_case)
        if (plane := node.value.plane) is None:
            return where((x, y), range(len(automaton.states)))
        return where((x, y), encoding.states_in(plane))

    # In order, which keeps the recursion shallow.
    everything = {node: table(node, 0, 0) for node in nodes}
    variables = {node: everything[node] for node in nodes if node.op in (INPUT, SHIFT)}
    states = [
        where((0, 0), [state, _OUTSIDE] if state == automaton.edge else [state])
        for state in range(len(automaton.states))
    ]
    counts = {
        counted: _tally(
            [where(at, counted) for at in automaton.neighborhood], every_case
        )
        for counted in phase.counted
    }
    return _without_repeats(Tables(every_case, variables, states, counts))


def gate_table(op: Op, value: int, operands: list[int], every_case: int) -> int:
    if op is CONSTANT:
        return every_case * value
    return every_case ^ operands[0] if op is NOT else OPERATORS[op](*operands)


def _kinds_of_cell(automaton: Automaton, phase: Phase) -> dict[Offset, list[int]]:
    """For each cell that matters, one of each group of states that it treats alike."""
    tests: dict[Offset, set[States]] = defaultdict(set)
    for rule in phase.rules:
        for i, j in rule.writes:
            for (x, y), states in rule.reads.items():
                tests[x - i, y - j].add(states)
    for at in automaton.neighborhood:
        tests[at].update(phase.counted)
    every = range(len(automaton.states))
    kinds = {
        at: sorted({tuple(n in each for each in sets): n for n in every}.values())
        for at, sets in tests.items()
    }
    return kinds | {(0, 0): [*every] + [_OUTSIDE] * (automaton.edge is not None)}


def _cases(kinds: dict[Offset, list[int]]) -> tuple[int, dict[Offset, dict[int, int]]]:
    """All cases, and those in which each cell has each state. A cell is a digit."""
    every_case = (1 << prod(map(len, kinds.values()))) - 1
    cells, stride = {}, 1
    for at, states in kinds.items():
        lowest = every_case // ((1 << stride * len(states)) - 1) * ((1 << stride) - 1)
        cells[at] = {state: lowest << n * stride for n, state in enumerate(states)}
        stride *= len(states)
    return every_case, cells


def _tally(neighbors: list[int], every_case: int) -> list[int]:
    """The cases in which none of the tables holds, those in which one does, and so on."""
    exactly = [every_case]
    for table in neighbors:
        pairs = zip([*exactly, 0], [0, *exactly], strict=True)
        exactly = [same & ~table | fewer & table for same, fewer in pairs]
    return exactly


def _without_repeats(tables: Tables) -> Tables:
    """Cases that no table tells apart become one: sums leave far fewer than cells."""
    every_case, variables, states, counts = tables
    old = [every_case, *variables.values(), *states]
    old += [table for each in counts.values() for table in each]
    rows = (f"{table:0{every_case.bit_length()}b}" for table in old)
    cases = dict.fromkeys(zip(*rows, strict=True))
    columns = (int("".join(bits), 2) for bits in zip(*cases, strict=True))
    new = dict(zip(old, columns, strict=True))
    return Tables(
        new[every_case],
        {node: new[table] for node, table in variables.items()},
        [new[table] for table in states],
        {counted: [new[table] for table in each] for counted, each in counts.items()},
    )

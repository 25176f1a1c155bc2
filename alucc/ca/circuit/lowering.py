"""Automaton to graph: each phase becomes a function from bit planes to bit planes.

Assumes that the rules passed the collision check. Guarantees that each phase has its
own inputs and outputs, one for each plane, and that cells beyond an edge keep code 0.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from operator import and_
from typing import NamedTuple

from alucc.ca.circuit.adders import Total, count_neighbors, exceeds
from alucc.ca.circuit.decisions import Decisions
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.labels import PART, Label, States, count_label
from alucc.ca.circuit.operations import (
    AND,
    OR,
    XOR,
    Port,
    complement,
    gate,
    joined,
    neighbor,
    shifted,
)
from alucc.ca.front.automaton import (
    Automaton,
    Comparison,
    Condition,
    Count,
    Offset,
    Rule,
)
from alucc.ir.graph import Graph, Node, Op


class _Write(NamedTuple):
    """The cells that a rule gives a state, and the states that they had before."""

    rule: Rule
    cells: Node
    before: States
    state: int


# A write, and the operation that makes it in one plane.
_Step = tuple[Op, _Write]


def lower(automaton: Automaton, encoding: Encoding) -> Graph:
    graph = Graph(interned=False)
    for number in range(len(automaton.phases)):
        _PhaseLowering(graph, automaton, encoding, number).run()
    return graph


class _PhaseLowering:
    def __init__(
        self, graph: Graph, automaton: Automaton, encoding: Encoding, number: int
    ) -> None:
        self.graph = graph
        self.automaton = automaton
        self.encoding = encoding
        self.number = number
        self.phase = automaton.phases[number]
        self.anything = frozenset(range(len(automaton.states)))
        self.planes = []
        for plane, port in enumerate(encoding.ports(number)):
            graph.line, graph.name = self.phase.line, encoding.plane_label(plane)
            self.planes.append(graph.input(port))
        self.stems = encoding.count_stems(self.phase)
        self.tests: dict[tuple[States, Offset], Node] = {}
        self.totals: dict[tuple[States, bool], Total] = {}
        self.decide = Decisions(graph).decide

    def run(self) -> None:
        writes: list[_Write] = []
        # For each state, what the rules so far make of a cell that is in it.
        fates: list[set[int]] = [set() for _ in self.anything]
        rules = (rule for rule in self.phase.rules if rule.writes)
        for self.graph.line, group in groupby(rules, lambda rule: rule.line):
            copies = list(group)
            if len(copies[0].writes) == 1:
                # The last write to a cell stays, and the first rule must win.
                writes.insert(0, self.single_write(copies, fates))
            else:
                writes[:0] = [each for rule in copies for each in self.writes(rule)]
        for plane, port in enumerate(self.encoding.ports(self.number)):
            self.graph.outputs[str(port)] = self.updated(plane, writes)

    def single_write(self, copies: list[Rule], fates: list[set[int]]) -> _Write:
        """The copies of a rule that writes one cell all do the same to it."""
        rule = copies[0]
        ((at, state),) = rule.writes.items()
        before = rule.reads.get(at, self.anything)
        label = self.match_label(rule)
        if any(fates[old] - {state} for old in before):
            # An earlier rule may win, so not every match makes the change.
            label = Label(f"line_{rule.line}_matches", rule.line, is_notable=True)
        for old in before:
            fates[old].add(state)
        matches = [self.match(each, PART if copies[1:] else label) for each in copies]
        return _Write(rule, joined(self.graph, OR, matches, label), before, state)

    def writes(self, rule: Rule) -> Iterator[_Write]:
        match = self.match(rule, self.match_label(rule))
        x0, y0 = next(iter(rule.writes))
        for (x, y), state in rule.writes.items():
            name = f"becomes_{self.encoding.state_names[state]}"
            self.graph.name = Label(name, rule.line)
            cells = shifted(self.graph, match, x0 - x, y0 - y)
            yield _Write(rule, cells, rule.reads.get((x, y), self.anything), state)

    def match(self, rule: Rule, label: Label) -> Node:
        """Marks the first written cell of each match."""
        x0, y0 = anchor = next(iter(rule.writes))
        parts = [
            self.test(states, (x - x0, y - y0))
            for (x, y), states in rule.reads.items()
            if states != self.anything
        ]
        if rule.condition:
            before = rule.reads.get(anchor, self.anything)
            parts.append(self.condition(rule.condition, before))
        return joined(self.graph, AND, parts, label)

    def match_label(self, rule: Rule) -> Label:
        anchor, state = next(iter(rule.writes.items()))
        before = self.encoding.label(rule.reads.get(anchor, self.anything))
        name = f"{before}_to_{self.encoding.state_names[state]}"
        return Label(name, rule.line, rule.copy, f"no_{name}", is_notable=True)

    def updated(self, plane: int, writes: list[_Write]) -> Node:
        graph, result = self.graph, self.planes[plane]
        name = self.encoding.plane_names[plane]
        marked = frozenset(self.encoding.states_in(plane))
        steps: list[_Step] = []
        # The old states of the cells whose bit a weaker rule may have changed.
        changed: set[int] = set()
        for write in writes:
            sets = write.state in marked
            differing = write.before - marked if sets else write.before & marked
            contested = len(write.rule.writes) == 1 and bool(changed & write.before)
            if differing == write.before and not contested:
                steps.append((XOR, write))
            elif differing or contested:
                steps.append((OR if sets else AND, write))
            changed |= differing
        escapes = self.automaton.edge in changed
        new, steps = Label(f"new_{name}"), list(self.with_shared_flips(steps))
        for step in steps:
            op, write = step
            graph.line = write.rule.line
            label = new if step is steps[-1] and not escapes else PART
            cells = complement(graph, write.cells) if op is AND else write.cells
            result = gate(graph, op, result, cells, label)
        if escapes:
            graph.name = "inside"
            inside = graph.input(Port(self.number, None, "inside"))
            result = gate(graph, AND, result, inside, new)
        return result

    def with_shared_flips(self, steps: list[_Step]) -> Iterator[_Step]:
        """Where a match flips several planes in the same cells, they are joined once."""
        codes = self.encoding.codes
        for (op, _), group in groupby(steps, lambda step: (step[0], step[1].rule)):
            writes = [write for _, write in group]
            flips = (codes[old] ^ codes[w.state] for w in writes for old in w.before)
            if op is XOR and reduce(and_, flips).bit_count() > 1:
                self.graph.line = line = writes[0].rule.line
                cells = [write.cells for write in writes]
                changed = joined(self.graph, XOR, cells, Label("changed", line))
                writes = [writes[0]._replace(cells=changed)]
            yield from ((op, write) for write in writes)

    def test(self, states: States, offset: Offset = (0, 0)) -> Node:
        """Marks the cells whose neighbor at `offset` is in one of the states."""
        if (states, offset) not in self.tests:
            if offset != (0, 0):
                cells = neighbor(self.graph, self.test(states), *offset)
            else:
                yes = frozenset(self.encoding.codes[state] for state in states)
                no = frozenset(self.encoding.codes) - yes
                label = self.encoding.label(states)
                cells = self.decide(tuple(self.planes), yes, no, label)
            self.tests[states, offset] = cells
        return self.tests[states, offset]

    def condition(self, condition: Condition, before: States) -> Node:
        """Right for the cells in the states `before`, which are all that it is for."""
        if isinstance(condition, Count):
            return self.count(condition, before)
        if isinstance(condition, Comparison):
            return self.comparison(*condition)
        operands = [self.condition(each, before) for each in condition.operands]
        if condition.word == "not":
            return complement(self.graph, *operands)
        return joined(self.graph, AND if condition.word == "and" else OR, operands)

    def count(self, count: Count, before: States) -> Node:
        most = len(self.automaton.neighborhood)
        total = self.total(count.states, may_include_self=True)
        # Where the total includes the cell itself, the cell is one more bit to judge by.
        own_bits = {total.includes_self and state in count.states for state in before}
        yes: set[int] = set()
        no: set[int] = set()
        for own in own_bits:
            for n in range(most + 1):
                (yes if n in count.allowed else no).add((n + own) << 1 | own)
        label = PART
        if not total.includes_self:
            stem = self.stems[count.states]
            label = count_label(stem, count.states, count.allowed, most)
        bits = (self.test(count.states), *total.bits)
        return self.decide(bits, frozenset(yes), frozenset(no), label)

    def comparison(self, left: States, comparator: str, right: States) -> Node:
        if comparator in ("<", ">="):
            left, right = right, left
        more, fewer = (self.total(each, False).bits for each in (left, right))
        first, second = self.stems[left], self.stems[right]
        if comparator in ("==", "!="):
            label = Label(f"{first}_is_not_{second}", opposite=f"{first}_is_{second}")
            pairs = zip(more, fewer, strict=True)
            differences = [gate(self.graph, XOR, a, b) for a, b in pairs]
            result = joined(self.graph, OR, differences, label)
        else:
            opposite = f"{first}_at_most_{second}"
            label = Label(f"{first}_over_{second}", opposite=opposite)
            result = exceeds(self.graph, more, fewer, label)
        is_negated = comparator in ("==", "<=", ">=")
        return complement(self.graph, result) if is_negated else result

    def total(self, states: States, may_include_self: bool) -> Total:
        if (key := (states, may_include_self)) not in self.totals:
            plane, label = self.test(states), Label(self.stems[states], states)
            self.totals[key] = count_neighbors(
                self.graph, plane, self.automaton.neighborhood, label, may_include_self
            )
        return self.totals[key]

"""Automaton to graph: each phase becomes a function from bit planes to bit planes.

Assumes that the rules passed the collision check. Guarantees that each phase has its
own inputs and outputs, one for each plane, and that cells beyond an edge keep code 0.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from alucc.ca.circuit.adders import Total, count_neighbors, exceeds
from alucc.ca.circuit.decisions import Decisions
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.operations import (
    AND,
    NOT,
    OR,
    XOR,
    Port,
    joined,
    neighbor,
    shifted,
)
from alucc.ca.front import limits
from alucc.ca.front.automaton import (
    Automaton,
    Comparison,
    Condition,
    Count,
    Offset,
    Rule,
)
from alucc.diagnostics import CompileError, Source, Span
from alucc.ir.graph import Graph, Node, Op

States = frozenset[int]


class _Write(NamedTuple):
    """The cells that a rule gives a state, and the states that they had before."""

    rule: Rule
    cells: Node
    before: States
    state: int


class _BoundedGraph(Graph):
    def __init__(self, source: Source) -> None:
        super().__init__(interned=False)
        self.source = source

    def _create(self, op: Op, args: tuple[Node, ...], value: Hashable) -> Node:
        if len(self.nodes) >= limits.MAX_OPERATIONS:
            message = f"a step takes more than {limits.MAX_OPERATIONS:,} operations"
            help = "each different set of states in 'count' or in a cell adds to them"
            raise CompileError(message, self.source, Span(self.line), help)
        return super()._create(op, args, value)


def lower(automaton: Automaton, encoding: Encoding, source: Source) -> Graph:
    graph = _BoundedGraph(source)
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
        for port in encoding.ports(number):
            graph.line, graph.name = self.phase.line, port.name
            self.planes.append(graph.input(port))
        self.tests: dict[tuple[States, Offset], Node] = {}
        self.totals: dict[States, Total] = {}
        self.decide = Decisions(graph).decide

    def run(self) -> None:
        rules = [rule for rule in self.phase.rules if rule.writes]
        matches = [(rule, self.match(rule)) for rule in rules]
        # The last write to a cell stays, and the first rule must win.
        writes = [each for pair in reversed(matches) for each in self.writes(*pair)]
        for plane, port in enumerate(self.encoding.ports(self.number)):
            self.graph.outputs[str(port)] = self.updated(plane, writes)

    def match(self, rule: Rule) -> Node:
        """Marks the first written cell of each match."""
        self.graph.line = rule.line
        x0, y0 = anchor = next(iter(rule.writes))
        parts = [
            self.test(states, (x - x0, y - y0))
            for (x, y), states in rule.reads.items()
            if states != self.anything
        ]
        before = rule.reads.get(anchor, self.anything)
        if rule.condition:
            parts.append(self.condition(rule.condition, before))
        start = self.encoding.describe(before) or "any"
        end = self.encoding.state_names[rule.writes[anchor]]
        self.graph.name = f"{start}_to_{end}"
        return joined(self.graph, AND, parts)

    def writes(self, rule: Rule, match: Node) -> Iterator[_Write]:
        x0, y0 = next(iter(rule.writes))
        for (x, y), state in rule.writes.items():
            self.graph.line = rule.line
            self.graph.name = f"becomes_{self.encoding.state_names[state]}"
            cells = shifted(self.graph, match, x0 - x, y0 - y)
            yield _Write(rule, cells, rule.reads.get((x, y), self.anything), state)

    def updated(self, plane: int, writes: list[_Write]) -> Node:
        graph, result = self.graph, self.planes[plane]
        name = self.encoding.plane_names[plane]
        graph.name = f"kept_{name}"
        # The old states of the cells whose bit a weaker rule may have changed.
        changed: set[int] = set()
        escapes = False
        for rule, cells, before, state in writes:
            graph.line = rule.line
            bit = self.encoding.bit(state, plane)
            differing = {old for old in before if self.encoding.bit(old, plane) != bit}
            contested = len(rule.writes) == 1 and not changed.isdisjoint(before)
            if not differing and not contested:
                continue
            if bit:
                graph.name = f"draft_{name}"
            if differing == before and not contested:
                result = graph.make(XOR, result, cells)
            elif bit:
                result = graph.make(OR, result, cells)
            else:
                result = graph.make(AND, result, graph.make(NOT, cells))
            changed |= differing
            escapes |= self.automaton.edge in differing
        if escapes:
            inside = graph.input(Port(self.number, None, "inside"))
            result = graph.make(AND, result, inside)
        if result.args:
            result.name = f"new_{name}"
        return result

    def test(self, states: States, offset: Offset = (0, 0)) -> Node:
        """Marks the cells whose neighbor at `offset` is in one of the states."""
        if (states, offset) not in self.tests:
            if offset != (0, 0):
                cells = neighbor(self.graph, self.test(states), *offset)
            else:
                self.graph.name = self.encoding.describe(states) or "wanted"
                yes = frozenset(self.encoding.codes[state] for state in states)
                no = frozenset(self.encoding.codes) - yes
                cells = self.decide(tuple(self.planes), yes, no)
            self.tests[states, offset] = cells
        return self.tests[states, offset]

    def condition(self, condition: Condition, before: States) -> Node:
        """Right for the cells in the states `before`, which are all that it is for."""
        if isinstance(condition, Count):
            return self.count(condition, before)
        if isinstance(condition, Comparison):
            return self.comparison(condition)
        operands = [self.condition(each, before) for each in condition.operands]
        if condition.word == "not":
            return self.graph.make(NOT, *operands)
        return joined(self.graph, AND if condition.word == "and" else OR, operands)

    def comparison(self, comparison: Comparison) -> Node:
        graph, offsets = self.graph, self.automaton.neighborhood
        left, right = (
            count_neighbors(graph, self.test(states), offsets, False).bits
            for states in (comparison.left, comparison.right)
        )
        if comparison.comparator in ("==", "!="):
            pairs = zip(left, right, strict=True)
            result = joined(graph, OR, [graph.make(XOR, *pair) for pair in pairs])
        elif comparison.comparator in (">", "<="):
            result = exceeds(graph, left, right)
        else:
            result = exceeds(graph, right, left)
        is_negated = comparison.comparator in ("==", "<=", ">=")
        return graph.make(NOT, result) if is_negated else result

    def count(self, count: Count, before: States) -> Node:
        offsets = self.automaton.neighborhood
        counted = self.test(count.states)
        if count.states not in self.totals:
            self.totals[count.states] = count_neighbors(self.graph, counted, offsets)
        total = self.totals[count.states]
        # Where the total includes the cell itself, the cell is one more bit to judge by.
        own_bits = {total.includes_self and state in count.states for state in before}
        yes: set[int] = set()
        no: set[int] = set()
        for own in own_bits:
            for n in range(len(offsets) + 1):
                (yes if n in count.allowed else no).add((n + own) << 1 | own)
        self.graph.name = "count_fits"
        return self.decide((counted, *total.bits), frozenset(yes), frozenset(no))

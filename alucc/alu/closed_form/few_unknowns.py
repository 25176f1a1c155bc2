"""Shortens what one or two digits or conditions decide, by trying all their values.

However a program contrives `d1 < d2` or `max(d1, d2)`, its values give it away. Equal
values on all digits are the proof.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import product

from alucc.alu.closed_form.lengths import Measures, Unknowns
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.linear import Sum, build
from alucc.alu.optimize.rules.matching import (
    is_foldable,
    negated,
)
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node, unchecked
from alucc.ir.ranges import Range

# Lengths. No guess is shorter than `d1 < d2`, and the upper end bounds the recursion.
_WORTH_TRYING = Range(4, 150)


def short_test(
    graph: Graph, value: Node, wanted: Container[int], possible: Sequence[int]
) -> Node | None:
    """A short test that a value is wanted. Those that are `possible` are in order."""
    inside = [each for each in possible if each in wanted]
    outside = [each for each in possible if each not in wanted]
    if not inside or not outside:
        return graph.constant(int(not outside))
    whole = Range(possible[0], possible[-1])
    for run in sorted([inside, outside], key=len):
        if possible.index(run[-1]) - possible.index(run[0]) == len(run) - 1:
            return interval_test(
                graph, value, Range(run[0], run[-1]), whole, run is inside
            )
    if value.op is not INPUT:
        return None
    listed = min(inside, outside, key=len)
    member = graph.make(ops.MEMBER, value, *map(graph.constant, listed))
    return member if listed is inside else negated(graph, member)


def interval_test(
    graph: Graph, value: Node, span: Range, possible: Range, holds: bool
) -> Node:
    """Whether the value is inside the span or, unless it `holds`, outside."""
    low, high = map(int, span)
    if low == high:
        op, bound = ops.EQ, low
    elif low <= possible.low:
        op, bound = ops.LT, high + 1
    elif high >= possible.high:
        op, bound = ops.GE, low
    else:
        within = graph.make(ops.WITHIN, value, *map(graph.constant, (low, high)))
        return within if holds else negated(graph, within)
    return graph.make(op if holds else ops.OPPOSITE[op], value, graph.constant(bound))


class FewUnknowns:
    def __init__(self, graph: Graph, digits: range) -> None:
        self._graph = graph
        self._digits = digits
        self.measures = Measures(graph)
        self._known: dict[tuple[Node, Unknowns], list[int]] = {}

    def shortest(self, node: Node) -> Node:
        """The node, or a shorter one with the same values."""
        found = [node]
        measure = self.measures[node]
        for unknowns in measure.digits, measure.conditions:
            if unknowns and unknowns != (node,) and self.is_small(node):
                found += self._equals(node, unknowns)
        return min(found, key=lambda each: self.measures[each].length)

    def _equals(self, node: Node, unknowns: Unknowns) -> Iterator[Node]:
        values = self.values(node, unknowns)
        for guess in self._guesses(unknowns):
            conditions = self.measures[guess].conditions
            if unknowns[0].op is not INPUT and not {*(conditions or [guess])} <= {
                *unknowns
            }:
                # A rule has turned it into other conditions.
                continue
            guessed = self.values(guess, unknowns)
            pairs = set(zip(guessed, values, strict=True))
            if guessed == values:
                yield guess
            elif len(pairs) == len(set(guessed)) and set(values) <= {0, 1}:
                wanted = {key for key, value in pairs if value}
                if test := short_test(self._graph, guess, wanted, sorted(set(guessed))):
                    yield test

    def is_small(self, node: Node) -> bool:
        length = self.measures[node].length
        return _WORTH_TRYING.holds(length) and all(map(is_foldable, node.range))

    def _guesses(self, unknowns: Unknowns) -> Iterator[Node]:
        yield from unknowns
        if len(unknowns) == 2:
            a, b = unknowns
            difference = build(self._graph, Sum({a: 1, b: -1}, 0))
            yield from (difference, self._graph.make(ops.ADD, a, b))
            if a.op is INPUT:
                yield self._graph.make(ops.ABS, difference)
                for op in ops.MUL, ops.MIN, ops.MAX:
                    yield self._graph.make(op, a, b)

    def values(self, node: Node, unknowns: Unknowns) -> list[int]:
        """For each choice of the unknowns, in one fixed order."""
        node = unchecked(node)
        if (node, unknowns) not in self._known:
            domain = self._digits if unknowns[0].op is INPUT else range(2)
            choices = product(domain, repeat=len(unknowns))
            if node in unknowns:
                values = [choice[unknowns.index(node)] for choice in choices]
            elif node.op is CONSTANT:
                values = [node.value for _ in choices]
            else:
                columns = [self.values(arg, unknowns) for arg in node.args]
                values = list(map(_EVALUATE[node.op], *columns))
            self._known[node, unknowns] = values
        return self._known[node, unknowns]


_EVALUATE = ops.EVALUATE | {
    ops.MEMBER: lambda digit, *listed: int(digit in listed),
    ops.LOOKUP: lambda digit, *entries: entries[digit],
}

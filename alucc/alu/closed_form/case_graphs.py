"""Turns the conditions of cases into nodes, so that they are written like any other."""

from collections.abc import Iterable
from functools import partial, reduce

from alucc.alu.closed_form.conditions import Condition, Values, line_through, sum_range
from alucc.alu.closed_form.few_unknowns import interval_test, short_test
from alucc.alu.closed_form.requirements import never_met
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.linear import Weighted, build, linear_form
from alucc.ir.graph import Graph, Node
from alucc.ir.ranges import Range


def graph_of(cases: list[list[Condition]], digits: range) -> Graph:
    """What all the cases require, and then that one of them holds."""
    if not cases:
        return never_met()
    graph = Graph(interned=False)

    def node_of(condition: Condition) -> Node:
        graph.line, graph.name = condition.line, "total"
        return condition_node(graph, condition, digits)

    shared = set(cases[0]).intersection(*cases[1:])
    for condition in _merged(filter(shared.__contains__, cases[0])):
        graph.make(ops.NONZERO, node_of(condition))
    if len(cases) > 1:
        rests = ([node_of(c) for c in case if c not in shared] for case in cases)
        each = [reduce(partial(graph.make, ops.AND), rest) for rest in rests]
        graph.make(ops.NONZERO, reduce(partial(graph.make, ops.OR), each))
    return graph


def _merged(conditions: Iterable[Condition]) -> Iterable[Condition]:
    """With all that is asked of one digit alone in one condition."""
    merged: dict[object, Condition] = {}
    for each in conditions:
        (at, values), *others = each.tables
        key = each if others else at
        if (old := merged.get(key)) and not others:
            pairs = zip(old.tables[0][1], values, strict=True)
            both = tuple(int(old.admits(a) and each.admits(b)) for a, b in pairs)
            each = Condition(((at, both),), 0, 1, 1, False, each.line)
        merged[key] = each
    return merged.values()


def is_pair(condition: Condition, digits: range) -> bool:
    """Whether it says that a digit is another plus a constant."""
    lines = [line_through(values, digits) for _, values in condition.tables[:3]]
    is_difference = lines in ([(1, 0), (-1, 0)], [(-1, 0), (1, 0)])
    return is_difference and condition.is_equation and not condition.modulus


def condition_node(graph: Graph, condition: Condition, digits: range) -> Node:
    tables, modulus, low, high, negated, _ = condition
    span = Range(digits[0], digits[-1])
    if len(tables) == 1:
        [(position, values)] = tables
        wanted = [digit for digit in digits if condition.admits(values[digit])]
        test = short_test(graph, graph.input(position, span), wanted, digits)
        assert test
        return test
    if is_pair(condition, digits) and tables[-1][1][1] < 0:
        # The later digit is what the condition is about.
        tables = tuple((at, tuple(-v for v in values)) for at, values in tables)
        low, high = -high, -low
    terms: list[tuple[Node, int]] = []
    for position, values in tables:
        terms += _terms(
            graph, graph.input(position, span), values, digits, condition.line
        )
    total = build(graph, linear_form(terms, steps=0))
    possible = Range(*sum_range(tables, digits))
    if modulus:
        total = graph.make(ops.MOD, total, graph.constant(modulus))
        possible = Range(0, modulus - 1)
    return interval_test(graph, total, Range(low, high), possible, not negated)


def _terms(
    graph: Graph, digit: Node, values: Values, digits: range, line: int
) -> Weighted:
    """A multiple of the digit, a test of it, both as after a carry, or else a table."""
    if straight := line_through(values, digits):
        return (digit, straight[0]), (graph.constant(straight[1]), 1)
    usual = max(values, key=values.count)
    if len(odd := [at for at in digits if values[at] != usual]) == 1:
        spike = graph.make(ops.EQ, digit, graph.constant(odd[0]))
        return (spike, values[odd[0]] - usual), (graph.constant(usual), 1)
    rises = [values[at] - values[at - 1] for at in digits[1:]]
    slope = max(rises, key=rises.count)
    steps = [
        (at, rise - slope)
        for at, rise in zip(digits[1:], rises, strict=True)
        if rise != slope
    ]
    if len(steps) == 1:
        [(at, jump)] = steps
        start = graph.constant(values[digits[0]] - slope * digits[0])
        step = graph.make(ops.GE, digit, graph.constant(at))
        return (digit, slope), (step, jump), (start, 1)
    entries = [graph.constant(values[at] * (at in digits)) for at in range(10)]
    meaning = f"what d adds to the sum at line {line}"
    return [(graph.make(ops.LOOKUP, digit, *entries, value=meaning), 1)]

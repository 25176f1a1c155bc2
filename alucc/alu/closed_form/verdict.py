"""The conditions that a valid number meets, from whichever method gives shorter ones.

A closed form sees through a stack, but knows only sums of one value for each digit.
The program's own requirements can say anything, but may be very long.
"""

from collections.abc import Iterable
from functools import partial, reduce
from typing import TYPE_CHECKING, NamedTuple

from alucc.alu.closed_form.conditions import Condition, Values, line_through, sum_range
from alucc.alu.closed_form.few_unknowns import interval_test, test_for
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.lengths import Measures
from alucc.alu.closed_form.requirements import (
    MAX_READ_NODES,
    never_met,
    requirements_of,
)
from alucc.alu.closed_form.tables import with_tables
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.linear import Weighted, build, linear_form
from alucc.ir.graph import CONSTANT, Graph, Node
from alucc.ir.ranges import Range

if TYPE_CHECKING:
    from alucc.alu.analysis import Analysis

# CPython fails past 200 nested parentheses, and readers long before.
_MAX_DEPTH = 50
# Written out, a shared value is repeated. Past this many items for each node, and a
# few lines' worth besides, statements are the better way to say it.
_LENGTH_A_NODE, _FREE_LENGTH = 3, 150
# A weighted sum of as many digits as a program may have is about this large.
_MAX_SHORT_NODES = 20_000


class Verdict(NamedTuple):
    """A number is valid exactly when the operand of each check in `graph` is true.

    If it `is_short`, each of those can be written as one expression. If it `is_pairs`,
    each says that a digit is another plus a constant.
    """

    graph: Graph
    is_short: bool
    is_pairs: bool = False

    @property
    def checks(self) -> list[Node]:
        return [node for node in self.graph.nodes if node.op.is_check]

    @property
    def is_never_met(self) -> bool:
        return any(check.args[0].op is CONSTANT for check in self.checks)


def find_verdict(analysis: "Analysis") -> Verdict:
    form, goal = analysis.closed_form, analysis.goal
    closed = None
    if not isinstance(form, NoClosedForm):
        cases = [] if form.conditions is None else [form.conditions]
        is_pairs = all(_is_pair(each, goal.digits) for each in form.conditions or ())
        closed = Verdict(_graph_of(cases, goal.digits), True, is_pairs)
    elif not isinstance(analysis.cases, NoClosedForm):
        cases = [conditions for conditions, _ in analysis.cases]
        closed = Verdict(_graph_of(cases, goal.digits), True)
    if closed and (closed.is_pairs or len(analysis.arithmetic.nodes) > MAX_READ_NODES):
        return closed
    graph = requirements_of(analysis.arithmetic, goal.value, goal.digits)
    if len(analysis.arithmetic.nodes) > _MAX_SHORT_NODES:
        return Verdict(graph, is_short=False)
    length, depth = _extent(graph)
    is_short = length <= _FREE_LENGTH + _LENGTH_A_NODE * len(graph.nodes)
    if closed:
        tabled, _ = _extent(with_tables(graph, goal.digits, are_named=False))
        if depth > _MAX_DEPTH or _extent(closed.graph)[0] < tabled:
            return closed
    return Verdict(graph, is_short and depth <= _MAX_DEPTH or bool(closed))


def condition_node(graph: Graph, condition: Condition, digits: range) -> Node:
    tables, modulus, low, high, negated, _ = condition
    span = Range(digits[0], digits[-1])
    if len(tables) == 1:
        [(position, values)] = tables
        wanted = [digit for digit in digits if condition.admits(values[digit])]
        test = test_for(graph, graph.input(position, span), wanted, digits)
        assert test
        return test
    if _is_pair(condition, digits) and tables[-1][1][1] < 0:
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
    """A multiple of the digit, with one step up or down as after a carry, or a table."""
    if straight := line_through(values, digits):
        return (digit, straight[0]), (graph.constant(straight[1]), 1)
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


def _graph_of(cases: list[list[Condition]], digits: range) -> Graph:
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


def _extent(graph: Graph) -> tuple[int, int]:
    """The total length of the conditions, and the depth of the deepest."""
    measures = Measures(graph)
    conditions = [measures[node] for node in graph.nodes if node.op.is_check]
    depth = max((each.depth for each in conditions), default=0)
    return sum(each.length for each in conditions), depth


def _is_pair(condition: Condition, digits: range) -> bool:
    lines = [line_through(values, digits) for _, values in condition.tables[:3]]
    is_difference = lines in ([(1, 0), (-1, 0)], [(-1, 0), (1, 0)])
    return is_difference and condition.is_equation and not condition.modulus

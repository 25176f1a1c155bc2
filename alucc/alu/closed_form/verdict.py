"""The conditions that a valid number meets, from whichever method gives shorter ones.

A closed form sees through a stack, but knows only sums of one value for each digit.
The program's own requirements can say anything, but may be very long.
"""

from typing import TYPE_CHECKING, NamedTuple

from alucc.alu.closed_form.conditions import Condition, line_through, sum_range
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
from alucc.alu.optimize.linear import Sum, build
from alucc.ir.graph import CONSTANT, Graph, Node
from alucc.ir.ranges import Range

if TYPE_CHECKING:
    from alucc.alu.analysis import Analysis

# CPython fails past 200 nested parentheses, and readers long before.
_MAX_DEPTH = 50
# Written out, a shared value is repeated. Past this many items for each node, and a
# few lines' worth besides, statements are the better way to say it.
_LENGTH_A_NODE, _FREE_LENGTH = 3, 150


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
        is_pairs = all(_is_pair(each, goal.digits) for each in form.conditions or ())
        closed = Verdict(_graph_of(form.conditions, goal.digits), True, is_pairs)
        if is_pairs or len(analysis.arithmetic.nodes) > MAX_READ_NODES:
            return closed
    graph = requirements_of(analysis.arithmetic, goal.value, goal.digits)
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
    terms = {}
    for position, values in tables:
        digit, slope = graph.input(position, span), _slope(values, digits)
        if slope is None:
            entries = [values[at] * (at in digits) for at in range(digits.stop)]
            meaning = f"what d adds to the sum at line {condition.line}"
            digit = graph.make(
                ops.LOOKUP, digit, *map(graph.constant, entries), value=meaning
            )
        terms[digit] = slope or 1
    total = build(graph, Sum(terms, 0))
    possible = Range(*sum_range(tables, digits))
    if modulus:
        total = graph.make(ops.MOD, total, graph.constant(modulus))
        possible = Range(0, modulus - 1)
    return interval_test(graph, total, Range(low, high), possible, not negated)


def _graph_of(conditions: list[Condition] | None, digits: range) -> Graph:
    if conditions is None:
        return never_met()
    graph = Graph(interned=False)
    for condition in conditions:
        graph.line, graph.name = condition.line, "total"
        graph.make(ops.NONZERO, condition_node(graph, condition, digits))
    return graph


def _extent(graph: Graph) -> tuple[int, int]:
    """The total length of the conditions, and the depth of the deepest."""
    measures = Measures(graph)
    conditions = [measures[node] for node in graph.nodes if node.op.is_check]
    depth = max((each.depth for each in conditions), default=0)
    return sum(each.length for each in conditions), depth


def _is_pair(condition: Condition, digits: range) -> bool:
    slopes = [_slope(values, digits) for _, values in condition.tables[:3]]
    return (
        condition.is_equation and not condition.modulus and slopes in ([1, -1], [-1, 1])
    )


def _slope(values: tuple[int, ...], digits: range) -> int | None:
    """The digit's factor, if the values are its multiples."""
    line = line_through(values, digits)
    return line[0] if line and line[0] and not line[1] else None

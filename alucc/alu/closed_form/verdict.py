"""The conditions that a valid number meets, from whichever method gives shorter ones.

A closed form sees through a stack, but knows only sums of one value for each digit.
The program's own requirements can say anything, but may be very long.
"""

from typing import TYPE_CHECKING, NamedTuple

from alucc.alu.closed_form.case_graphs import graph_of, is_pair
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.lengths import Measures
from alucc.alu.closed_form.requirements import (
    MAX_READ_NODES,
    requirements_of,
)
from alucc.alu.closed_form.tables import with_tables
from alucc.alu.optimize.rules.matching import is_constant
from alucc.ir.graph import Graph, Node

if TYPE_CHECKING:
    from alucc.alu.analysis import Analysis

# CPython fails past 200 nested parentheses, and readers long before.
_MAX_DEPTH = 50
# Written out, a shared value is repeated. Past this many items for each node, and a
# few lines' worth besides, statements are the better way to say it.
_LENGTH_A_NODE, _FREE_LENGTH = 3, 150
# A larger graph is not short by any measure, and takes long to measure.
_MAX_SHORT_NODES = 5_000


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
        return any(is_constant(check.args[0], 0) for check in self.checks)


def find_verdict(analysis: "Analysis") -> Verdict:
    form, goal = analysis.closed_form, analysis.goal
    closed = None
    if not isinstance(form, NoClosedForm):
        cases = [] if form.conditions is None else [form.conditions]
        is_pairs = all(is_pair(each, goal.digits) for each in form.conditions or ())
        closed = Verdict(graph_of(cases, goal.digits), True, is_pairs)
    elif not isinstance(analysis.cases, NoClosedForm):
        cases = [conditions for conditions, _ in analysis.cases]
        closed = Verdict(graph_of(cases, goal.digits), True)
    if closed and (closed.is_pairs or len(analysis.arithmetic.nodes) > MAX_READ_NODES):
        return closed
    graph = requirements_of(analysis.arithmetic, goal.value, goal.digits)
    if len(graph.nodes) > _MAX_SHORT_NODES:
        return Verdict(graph, is_short=False)
    length, depth = _extent(graph)
    is_short = length <= _FREE_LENGTH + _LENGTH_A_NODE * len(graph.nodes)
    if closed:
        tabled, _ = _extent(with_tables(graph, goal.digits, are_named=False))
        if depth > _MAX_DEPTH or _extent(closed.graph)[0] < tabled:
            return closed
    return Verdict(graph, bool(closed) or (is_short and depth <= _MAX_DEPTH))


def _extent(graph: Graph) -> tuple[int, float]:
    """The total length of the conditions, and the depth of the deepest."""
    measures = Measures(graph)
    conditions = [measures[node] for node in graph.nodes if node.op.is_check]
    depth = max((each.depth for each in conditions), default=0)
    return sum(each.length for each in conditions), depth

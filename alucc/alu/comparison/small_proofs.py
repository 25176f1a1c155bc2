"""Proves two nodes equal from the few nodes before them alone.

Anything earlier counts as an input that may be whatever its range allows. Flags and
small inputs are then fixed to each value in turn, until the passes cancel the two.
"""

from heapq import heappop, heappush

from alucc.alu.closed_form.question import copy_node, with_replaced
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.passes import arithmetic_of
from alucc.alu.optimize.rules.matching import is_comparison, is_constant
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node
from alucc.ir.rewrite import Tick

# Two spellings of MONAD's chunk have about 25 nodes together.
_MOST_NODES = 60
# For each try: how many shared nodes are opened too, and whether flags are fixed before
# inputs. Twelve nodes reach one chunk back.
_TRIES = [(0, True), (12, True), (12, False)]
# Graphs to simplify in one try: every value of two digits, and some more.
_MOST_GRAPHS = 150


def are_equal(a: Node, b: Node, tick: Tick) -> bool:
    """False proves nothing."""
    return any(
        _is_never(_unequal(a, b, shared), tick, flags_first)
        for shared, flags_first in _TRIES
    )


def _unequal(a: Node, b: Node, shared_left: int) -> Graph:
    """A graph of `a != b`, back to the nodes that both are made from."""
    users = {a: {a}, b: {b}}
    pending = sorted((-node.index, node) for node in users)
    opened: set[Node] = set()
    while pending and len(opened) < _MOST_NODES:
        _, node = heappop(pending)
        if len(users[node]) > 1 and node.args and (shared_left := shared_left - 1) < 0:
            continue
        opened.add(node)
        for arg in node.args:
            if arg not in users:
                heappush(pending, (-arg.index, arg))
            users.setdefault(arg, set()).update(users[node])
    graph = Graph()
    copies: dict[Node, Node] = {}
    for node in sorted(users, key=lambda each: each.index):
        if node.op is CONSTANT or (node.args and node in opened):
            copies[node] = copy_node(node, graph, copies)
        else:
            copies[node] = graph.input(node.index, node.range)
    graph.outputs = {"flag": graph.make(ops.NE, copies[a], copies[b])}
    return graph


def _is_never(graph: Graph, tick: Tick, flags_first: bool) -> bool:
    """Whether the flag is 0 on every run that passes the checks."""
    pending = [graph]
    for _ in range(_MOST_GRAPHS):
        graph = arithmetic_of(pending.pop(), "flag", tick)
        if not is_constant(graph.outputs["flag"], 0) and not ops.certain_fault(graph):
            if not (node := _simplest_unknown(graph, flags_first)):
                return False
            values = range(int(node.range.low), int(node.range.high) + 1)
            pending += [_with_value(graph, node, value) for value in values]
        if not pending:
            return True
    return False


def _simplest_unknown(graph: Graph, flags_first: bool) -> Node | None:
    """The first of the flags and inputs with the fewest values, if they are few.

    Fixing a flag is cheap, but forgets how it depends on the inputs.
    """
    used = {arg for node in graph.nodes for arg in node.args}
    unknowns = {
        node: (is_comparison(node) and not flags_first, int(high - low))
        for node in graph.nodes
        if node in used and (node.op is INPUT or is_comparison(node))
        for low, high in [node.range]
        if not isinstance(low, float) and high < low + _MOST_GRAPHS
    }
    return min(unknowns, key=unknowns.__getitem__, default=None)


def _with_value(graph: Graph, unknown: Node, value: int) -> Graph:
    def replace(new: Graph, node: Node, copy: Node) -> Node:
        if node is unknown:
            return new.constant(value)
        if is_comparison(node) and unknown.args and {*node.args} == {*unknown.args}:
            return new.constant(value if node.op is unknown.op else 1 - value)
        return copy

    return with_replaced(graph, replace)

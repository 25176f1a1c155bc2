"""What closed forms and the solver are asked."""

from collections.abc import Callable
from typing import NamedTuple

from alucc.alu.optimize.required_ranges import required_ranges
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node
from alucc.ir.ranges import Range
from alucc.ir.rewrite import Tick


class Question(NamedTuple):
    """On which numbers do all checks pass, and does the one output equal `value`?

    The graph has no `if`. Its inputs are the `length` digits, keyed by position.
    """

    graph: Graph
    value: int
    digits: range
    length: int

    @property
    def result(self) -> Node:
        [result] = self.graph.outputs.values()
        return result

    def required_ranges(self, tick: Tick) -> list[Range]:
        return required_ranges(self.graph, self.result, self.value, tick)


def copy_node(node: Node, graph: Graph, copies: dict[Node, Node]) -> Node:
    """The node in another graph, where `copies` has its operands."""
    graph.line, graph.name = node.line, node.name
    if node.op is CONSTANT:
        return graph.constant(node.value)
    if node.op is INPUT:
        return graph.input(node.value, node.range)
    return graph.make(node.op, *[copies[arg] for arg in node.args])


def with_replaced(graph: Graph, replace: Callable[[Graph, Node, Node], Node]) -> Graph:
    """A copy. `replace` takes it, each node and its copy, and gives what to use."""
    new = Graph()
    copies: dict[Node, Node] = {}
    for node in graph.nodes:
        copies[node] = replace(new, node, copy_node(node, new, copies))
    new.outputs = {name: copies[node] for name, node in graph.outputs.items()}
    return new

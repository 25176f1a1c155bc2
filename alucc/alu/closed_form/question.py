"""What closed forms and the solver are asked."""

from typing import NamedTuple

from alucc.ir.graph import Graph, Node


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

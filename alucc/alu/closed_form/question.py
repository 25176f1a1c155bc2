"""What closed forms and the solver are asked."""

from typing import NamedTuple

from alucc.alu.optimize.required_ranges import required_ranges
from alucc.ir.graph import Graph, Node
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

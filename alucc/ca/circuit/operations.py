"""The operations on bit planes: endless grids of one bit a cell.

The constants 0 and 1 are the planes that hold that bit everywhere.
"""

from collections.abc import Iterable
from typing import NamedTuple

from alucc.ir.graph import Graph, Node, Op

AND = Op("and")
OR = Op("or")
XOR = Op("xor")
NOT = Op("not")
# With the value (dx, dy), each cell takes the bit dx to its right and dy below it.
SHIFT = Op("shift")


class Port(NamedTuple):
    """A plane as a phase finds it. Plane None marks the cells inside the grid."""

    phase: int
    plane: int | None
    name: str

    def __str__(self) -> str:
        return f"{self.name} (phase {self.phase + 1})"


def shifted(graph: Graph, plane: Node, dx: int, dy: int) -> Node:
    return graph.make(SHIFT, plane, value=(dx, dy)) if dx or dy else plane


def neighbor(graph: Graph, plane: Node, dx: int, dy: int) -> Node:
    """As `shifted`, and named after the plane."""
    graph.name = plane.name + direction(dx, dy)
    return shifted(graph, plane, dx, dy)


def direction(dx: int, dy: int) -> str:
    """The end of a variable's name, such as `_above` or `_2_below_left`."""
    words = []
    for distance, sides in (dy, ("above", "below")), (dx, ("left", "right")):
        words += [str(abs(distance))] * (abs(distance) > 1)
        words += [sides[distance > 0]] * (distance != 0)
    return "".join(f"_{word}" for word in words)


def joined(graph: Graph, op: Op, planes: Iterable[Node]) -> Node:
    """The `and`, `or` or `xor` of any number of planes."""
    result = None
    for plane in planes:
        result = graph.make(op, result, plane) if result else plane
    return result or graph.constant(int(op is AND))


def needed_for(results: Iterable[Node]) -> list[Node]:
    """The results and all that they depend on, in the graph's order."""
    found = set(results)
    pending = list(found)
    while pending:
        fresh = set(pending.pop().args) - found
        found |= fresh
        pending += fresh
    return sorted(found, key=lambda node: node.index)

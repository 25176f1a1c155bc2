"""The operations on bit planes: endless grids of one bit a cell.

The constants 0 and 1 are the planes that hold that bit everywhere.
"""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from alucc.ca.circuit.labels import ANY, PART, Label, label_of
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


def constant(graph: Graph, bit: bool) -> Node:
    graph.name = ANY if bit else ANY.negated()
    return graph.constant(int(bit))


def gate(graph: Graph, op: Op, a: Node, b: Node, label: Label = PART) -> Node:
    graph.name = label
    return graph.make(op, a, b)


def complement(graph: Graph, plane: Node) -> Node:
    graph.name = label_of(plane.name).negated()
    return graph.make(NOT, plane)


def shifted(graph: Graph, plane: Node, dx: int, dy: int) -> Node:
    return graph.make(SHIFT, plane, value=(dx, dy)) if dx or dy else plane


def neighbor(graph: Graph, plane: Node, dx: int, dy: int) -> Node:
    """As `shifted`, and named after the plane."""
    label, place = label_of(plane.name), direction(dx, dy)
    graph.name = Label(label + place, opposite=label.opposite + place)
    return shifted(graph, plane, dx, dy)


@cache
def direction(dx: int, dy: int) -> str:
    """The end of a variable's name, such as `_above` or `_2_below_left`."""
    words = []
    for distance, sides in (dy, ("above", "below")), (dx, ("left", "right")):
        words += [str(abs(distance))] * (abs(distance) > 1)
        words += [sides[distance > 0]] * (distance != 0)
    return "".join(f"_{word}" for word in words)


def joined(graph: Graph, op: Op, planes: Sequence[Node], label: Label = PART) -> Node:
    """The `and`, `or` or `xor` of any number of planes."""
    result, *rest = planes or [constant(graph, op is AND)]
    for plane in rest[:-1]:
        result = gate(graph, op, result, plane)
    return gate(graph, op, result, rest[-1], label) if rest else result


def needed_for(results: Iterable[Node], known: Container[Node] = ()) -> list[Node]:
    """The results and all that they depend on, but for the known, in the graph's order."""
    found = set()
    pending = list(results)
    while pending:
        if (node := pending.pop()) not in found and node not in known:
            found.add(node)
            pending += node.args
    return sorted(found, key=lambda node: node.index)

"""Counts neighbors in every cell at once, with adders that work on whole planes."""

from collections.abc import Sequence
from typing import NamedTuple

from alucc.ca.circuit.operations import AND, OR, XOR, neighbor
from alucc.ca.front.automaton import Offset
from alucc.ir.graph import Graph, Node

_WEIGHTS = ("ones", "twos", "fours", "eights", "sixteens", "thirty_twos")


class Total(NamedTuple):
    """A number in each cell, lowest bit first. It may count the cell itself too."""

    bits: list[Node]
    includes_self: bool


def count_neighbors(
    graph: Graph, plane: Node, offsets: Sequence[Offset], may_include_self: bool = True
) -> Total:
    """Sum each column of the neighborhood, then the columns.

    Columns of one height share their sum. The middle one lacks the cell itself. In a
    column of three it is half of the others' sum; in a taller one the cell is counted.
    """
    columns: dict[int, tuple[int, ...]] = {}
    for dx, dy in sorted(offsets):
        columns[dx] = (*columns.get(dx, ()), dy)
    whole_middle = tuple(sorted({0, *columns[0]}))
    includes_self = (
        may_include_self and len(whole_middle) > 3 and whole_middle in columns.values()
    )
    if includes_self:
        columns[0] = whole_middle
    sums = {}
    for column in dict.fromkeys(columns.values()):
        own_row_last = sorted(column, key=lambda dy: dy == 0)
        cells = [[neighbor(graph, plane, 0, dy)] for dy in own_row_last]
        sums[column] = _add(graph, cells, "column_")
    numbers = [
        [neighbor(graph, bit, dx, 0) for bit in sums[column]]
        for dx, column in columns.items()
    ]
    return Total(_add(graph, numbers, ""), includes_self)


def _add(graph: Graph, numbers: list[list[Node]], prefix: str) -> list[Node]:
    """Add three bits of a weight at a time, until one of each weight is left."""
    total = []
    carries: list[Node] = []
    for place, weight in enumerate(_WEIGHTS):
        bits = [number[place] for number in numbers if place < len(number)] + carries
        carries = []
        while len(bits) > 1:
            odd, carry = _adder(graph, *bits[:3])
            bits = [*bits[3:], odd]
            carries.append(carry)
        for bit in bits:
            if not any(bit in number for number in numbers):
                bit.name = prefix + weight
            total.append(bit)
    return total


def _adder(graph: Graph, a: Node, b: Node, c: Node | None = None) -> tuple[Node, Node]:
    """The low and the high bit of a sum of two or three bits."""
    graph.name = "odd"
    odd = graph.make(XOR, a, b)
    low = graph.make(XOR, odd, c) if c else odd
    graph.name = "carry"
    high = graph.make(AND, a, b)
    return low, graph.make(OR, high, graph.make(AND, odd, c)) if c else high


def exceeds(graph: Graph, more: Sequence[Node], fewer: Sequence[Node]) -> Node:
    """The highest bit in which the two numbers differ decides."""
    result = graph.constant(0)
    for a, b in zip(more, fewer, strict=True):
        change = graph.make(AND, graph.make(XOR, a, b), graph.make(XOR, a, result))
        result = graph.make(XOR, result, change)
    return result

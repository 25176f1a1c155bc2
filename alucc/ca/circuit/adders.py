"""Counts neighbors in every cell at once, with adders that work on whole planes."""

from collections.abc import Sequence
from typing import NamedTuple

from alucc.ca.circuit.labels import PART, Label
from alucc.ca.circuit.operations import AND, OR, XOR, constant, gate, neighbor
from alucc.ca.front.automaton import Offset
from alucc.ir.graph import Graph, Node

_WEIGHTS = ("ones", "twos", "fours", "eights", "sixteens", "thirty_twos")
_ODD = Label("odd", opposite="even")
_CARRY = Label("carry", opposite="no_carry", is_notable=True)


class Total(NamedTuple):
    """A number in each cell, lowest bit first. It may count the cell itself too."""

    bits: list[Node]
    includes_self: bool


def count_neighbors(
    graph: Graph,
    plane: Node,
    offsets: Sequence[Offset],
    label: Label,
    may_include_self: bool = True,
) -> Total:
    """Sum each column of the neighborhood, then the columns.

    Columns of one height share their sum. The middle one lacks the cell itself. In a
    column of three it is half of the others' sum; in a taller one the cell is counted.
    """
    columns: dict[int, tuple[int, ...]] = {}
    for dx, dy in sorted(offsets):
        columns[dx] = (*columns.get(dx, ()), dy)
    whole_middle = tuple(sorted({0, *columns[0]}))
    is_tall = len(whole_middle) > 3 and whole_middle in columns.values()
    if includes_self := is_tall and may_include_self:
        columns[0] = whole_middle
    sums = {}
    for column in dict.fromkeys([columns[0], *columns.values()]):
        own_row_last = sorted(column, key=lambda dy: dy == 0)
        cells = [[neighbor(graph, plane, 0, dy)] for dy in own_row_last]
        stem = "column" if 0 in column else "middle"
        sums[column] = _add(graph, cells, Label(stem))
    numbers = [
        [neighbor(graph, bit, dx, 0) for bit in sums[column]]
        for dx, column in columns.items()
    ]
    total = Label(f"{label}_with_self", label.topic) if includes_self else label
    return Total(_add(graph, numbers, total), includes_self)


def exceeds(
    graph: Graph, more: Sequence[Node], fewer: Sequence[Node], label: Label
) -> Node:
    """The highest bit in which the two numbers differ decides."""
    result = constant(graph, False)
    for a, b in zip(more, fewer, strict=True):
        change = gate(graph, AND, gate(graph, XOR, a, b), gate(graph, XOR, a, result))
        result = gate(graph, XOR, result, change, label if a is more[-1] else PART)
    return result


def _add(graph: Graph, numbers: list[list[Node]], total: Label) -> list[Node]:
    """Add three bits of a weight at a time, until one of each weight is left."""
    labels = [
        Label(f"{total}_{weight}", total.topic, "", f"{total}_not_{weight}", True)
        for weight in _WEIGHTS
    ]
    result = []
    carries: list[Node] = []
    for place, label in enumerate(labels):
        bits = [number[place] for number in numbers if place < len(number)] + carries
        is_last_carry = len(bits) <= 3 and max(map(len, numbers)) <= place + 1
        carries = []
        while len(bits) > 1:
            low = label if len(bits) <= 3 else _ODD
            high = labels[place + 1] if is_last_carry else _CARRY
            odd, carry = _adder(graph, bits[:3], low, high)
            bits = [*bits[3:], odd]
            carries.append(carry)
        result += bits
    return result


def _adder(
    graph: Graph, bits: list[Node], low: Label, high: Label
) -> tuple[Node, Node]:
    """The low and the high bit of a sum of two or three bits."""
    a, b, *third = bits
    if not third:
        return gate(graph, XOR, a, b, low), gate(graph, AND, a, b, high)
    odd = gate(graph, XOR, a, b, _ODD)
    carries = gate(graph, AND, a, b), gate(graph, AND, odd, third[0])
    return gate(graph, XOR, odd, third[0], low), gate(graph, OR, *carries, high)

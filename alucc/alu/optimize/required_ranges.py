"""Range analysis run backward: the range that each value needs for a valid number.

Assumes a graph without choices. A run in which a value leaves its need either faults
or ends wrongly, so a solver may drop it there.
"""

from math import inf

from alucc.alu.optimize.operations import (
    ADD,
    DIV,
    EQ,
    FLOOR_DIV,
    MUL,
    NE,
    PASSING,
    floor_of,
)
from alucc.ir.graph import CONSTANT, Graph, Node
from alucc.ir.ranges import EVERYTHING, Range


def required_ranges(graph: Graph, result: Node, value: int) -> list[Range]:
    """The needs by node index. One that is empty shows that no number is valid."""
    needs = [node.range for node in graph.nodes]
    needs[result.index] = result.range.intersection(Range(value, value))
    for node in reversed(graph.nodes):
        need = needs[node.index]
        if need.low > need.high:
            continue
        for side, operand in enumerate(node.args):
            if operand.op is not CONSTANT:
                implied = _operand_range(node, need, side)
                needs[operand.index] = needs[operand.index].intersection(implied)
    return needs


def _operand_range(node: Node, need: Range, side: int) -> Range:
    if node.op.is_check:
        passing, negated = PASSING[node.op]
        return need if negated else need.intersection(passing)
    other = node.args[1 - side].range
    if node.op is ADD:
        return need.plus(other.negated())
    if node.op is MUL:
        return _factor(need, other)
    if node.op in (EQ, NE) and not need.holds(int(node.op is NE)):
        return other
    if node.op in (DIV, FLOOR_DIV) and side == 0 and other.low > 0:
        slack = other.plus(Range(-1, -1)).high
        return need.times(other).plus(Range(-slack if node.op is DIV else 0, slack))
    return EVERYTHING


def _factor(product: Range, other: Range) -> Range:
    """The values that, times one of `other`, can land in `product`."""
    if other.high < 0:
        return _factor(product.negated(), other.negated())
    if other.low > 0:
        return Range(-_most(-product.low, other), _most(product.high, other))
    if product.holds(0):
        return EVERYTHING
    if other.low == 0:
        return _factor(product, Range(1, inf))
    return product.hull(product.negated())


def _most(product: float, other: Range) -> int | float:
    return floor_of(product, other.high if product < 0 else other.low)

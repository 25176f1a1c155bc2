"""Range analysis run backward: the range that a valid number requires of each value.

Assumes a graph without choices. A run in which a value leaves that range either faults
or ends wrongly, so a solver may drop it there.
"""

from math import inf

from alucc.alu.optimize import operations as ops
from alucc.ir.graph import CONSTANT, Graph, Node
from alucc.ir.ranges import EVERYTHING, Range
from alucc.ir.rewrite import Tick


def required_ranges(graph: Graph, result: Node, value: int, tick: Tick) -> list[Range]:
    """By node index. One that is empty shows that no number is valid."""
    ranges = [node.range for node in graph.nodes]
    ranges[result.index] = result.range.intersection(Range(value, value))
    for node in reversed(graph.nodes):
        tick()
        required = ranges[node.index]
        if required.low > required.high:
            continue
        for side, operand in enumerate(node.args):
            if operand.op is not CONSTANT:
                implied = _operand_range(node, required, side)
                ranges[operand.index] = ranges[operand.index].intersection(implied)
    return ranges


def _operand_range(node: Node, required: Range, side: int) -> Range:
    if node.op.is_check:
        passing, negated = ops.PASSING[node.op]
        return required if negated else required.intersection(passing)
    other = node.args[1 - side].range
    if node.op is ops.ADD:
        return required.plus(other.negated())
    if node.op is ops.MUL:
        return _factor(required, other)
    if node.op in (ops.EQ, ops.NE):
        if not required.holds(int(node.op is ops.NE)):
            return other
        if not required.holds(int(node.op is ops.EQ)) and other.low == other.high:
            low, high = node.args[side].range
            return Range(low + (low == other.low), high - (high == other.low))
    if node.op in (ops.DIV, ops.FLOOR_DIV) and side == 0 and other.low > 0:
        slack = other.plus(Range(-1, -1)).high
        return required.times(other).plus(
            Range(-slack if node.op is ops.DIV else 0, slack)
        )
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
    return ops.floor_of(product, other.high if product < 0 else other.low)

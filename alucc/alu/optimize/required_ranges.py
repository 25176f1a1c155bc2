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
    possible = _possible_ranges(graph, tick)
    ranges = list(possible)
    ranges[result.index] = possible[result.index].intersection(Range(value, value))
    for node in reversed(graph.nodes):
        tick()
        required = ranges[node.index]
        if required.low > required.high:
            continue
        spans = [possible[arg.index] for arg in node.args]
        for side, operand in enumerate(node.args):
            if operand.op is not CONSTANT:
                implied = _operand_range(node, required, side, spans)
                ranges[operand.index] = ranges[operand.index].intersection(implied)
    return ranges


def _possible_ranges(graph: Graph, tick: Tick) -> list[Range]:
    """The nodes' own, but that a square is not negative, and what follows from that."""
    ranges = [node.range for node in graph.nodes]
    changed: set[Node] = set()
    for node in graph.nodes:
        if node.op.bounds and (_is_square(node) or not changed.isdisjoint(node.args)):
            tick()
            span = node.op.bounds(*[ranges[arg.index] for arg in node.args])
            least = max(span.low, 0) if _is_square(node) else span.low
            ranges[node.index] = Range(least, span.high)
            if ranges[node.index] != node.range:
                changed.add(node)
    return ranges


def _is_square(node: Node) -> bool:
    return node.op is ops.MUL and node.args[0] is node.args[1]


def _operand_range(node: Node, required: Range, side: int, spans: list[Range]) -> Range:
    """`spans` are the ranges that the operands can have."""
    if node.op.is_check:
        passing, negated = ops.PASSING[node.op]
        return required if negated else required.intersection(passing)
    other = spans[1 - side]
    if node.op is ops.ADD:
        return required.plus(other.negated())
    if _is_square(node):
        return Range(-required.high, required.high)
    if node.op is ops.MUL:
        return _factor(required, other)
    if node.op in (ops.EQ, ops.NE):
        if not required.holds(int(node.op is ops.NE)):
            return other
        if not required.holds(int(node.op is ops.EQ)) and other.low == other.high:
            low, high = spans[side]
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

"""Finds `<` and `>=`, which ALU code can spell only by division.

It assumes range analysis: a quotient is a comparison where its range is narrow.
"""

from alucc.alu.optimize.operations import (
    ABS,
    ADD,
    AND,
    DIV,
    EQ,
    FLOOR_DIV,
    GE,
    LT,
    MOD,
    MUL,
    NE,
    WITHIN,
)
from alucc.alu.optimize.rules.matching import (
    is_constant,
    is_foldable,
    negated,
    with_constant,
)
from alucc.ir.graph import CONSTANT, Graph, Node, Op, unchecked
from alucc.ir.rewrite import Rewrites

rule = Rewrites()


def _reaches(graph: Graph, division: Op, a: Node, b: Node, least: int) -> Node:
    """Whether the quotient of a by a positive b is at least so much."""
    rounds_up = int(division is DIV and least <= 0)
    start = graph.make(MUL, b, graph.constant(least - rounds_up))
    return graph.make(GE, a, graph.make(ADD, start, graph.constant(rounds_up)))


def _is_quotient(node: Node) -> bool:
    return node.op in (DIV, FLOOR_DIV) and node.args[1].range.low > 0


@rule.for_each(DIV, FLOOR_DIV)
def quotient_of_two_values(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a // b = k + (a >= (k + 1) * b), when it can only be k or k + 1."""
    low, high = graph.range_of(op, (a, b))
    if b.range.low <= 0 or isinstance(low, float) or not is_foldable(low):
        return None
    if high == low + 1:
        return graph.make(ADD, _reaches(graph, op, a, b, low + 1), graph.constant(low))
    return None


@rule.for_each(GE, LT)
def ordered_quotient(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a // b >= k is a >= k * b."""
    if b.op is CONSTANT and _is_quotient(a):
        reaches = _reaches(graph, a.op, a.args[0], a.args[1], b.value)
        return reaches if op is GE else negated(graph, reaches)
    return None


@rule.for_each(EQ, NE)
def compared_quotient(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a // b == k is k * b <= a < (k + 1) * b, when half of that is known already."""
    if b.op is not CONSTANT or not _is_quotient(a):
        return None
    if a.op is FLOOR_DIV and a.range.low < b.value < a.range.high:
        return None
    above = graph.constant(b.value + 1)
    equal = graph.make(AND, graph.make(GE, a, b), graph.make(LT, a, above))
    return equal if op is EQ else negated(graph, equal)


@rule.for_each(EQ, NE)
def quotient_is_zero(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a / b == 0 is abs(a) < abs(b), whatever the signs."""
    if a.op is DIV and is_constant(b, 0):
        sizes = [graph.make(ABS, operand) for operand in a.args]
        return graph.make(LT if op is EQ else GE, *sizes)
    return None


@rule(ABS)
def size_of_natural(graph: Graph, a: Node) -> Node | None:
    """abs(a) = a, when a >= 0."""
    return a if a.range.low >= 0 else None


@rule.for_each(EQ, NE, mirrored=True)
def own_remainder(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a % m == a is a < m, when a >= 0 and m > 0."""
    if a.op is MOD and a.args[0] is b and b.range.low >= 0 and a.args[1].range.low > 0:
        return graph.make(LT if op is EQ else GE, b, a.args[1])
    return None


@rule.for_each(EQ, NE, mirrored=True)
def divides_evenly(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a / b * b == a is a % b == 0, whatever the signs."""
    for quotient, factor in (a.args, a.args[::-1]) if a.op is MUL else ():
        if quotient.op is DIV and quotient.args[0] is b:
            divisor = quotient.args[1]
            if unchecked(divisor) is unchecked(factor):
                return graph.make(op, graph.make(MOD, b, divisor), graph.constant(0))
    return None


@rule.for_each(GE, LT)
def ordered_at_an_end(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a >= c is a == c if that is a's greatest value, and a != c - 1 if that is its least."""
    if b.op is CONSTANT and b.value == a.range.high:
        return graph.make(EQ if op is GE else NE, a, b)
    if b.op is CONSTANT and b.value - 1 == a.range.low:
        return graph.make(NE if op is GE else EQ, a, graph.constant(b.value - 1))
    return None


@rule(AND, mirrored=True)
def both_ends(graph: Graph, a: Node, b: Node) -> Node | None:
    """a >= c and a < d is c <= a <= d - 1."""
    low, end = with_constant(a, GE), with_constant(b, LT)
    if low and end and low[0] is end[0]:
        return graph.make(WITHIN, low[0], a.args[1], graph.constant(end[1] - 1))
    return None

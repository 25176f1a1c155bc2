"""Range analysis. Every node knows its range; these rules act on what that proves."""

from alucc.alu.optimize.operations import (
    ADD,
    DIV,
    EVALUATE,
    FLOOR_DIV,
    MOD,
    MUL,
    NONNEGATIVE,
    PASSING,
    always_faults,
    always_passes,
)
from alucc.alu.optimize.rules.matching import is_foldable
from alucc.ir.graph import CONSTANT, Graph, Node, Op
from alucc.ir.rewrite import Rewrites

rule = Rewrites()


# Sums and products of constants are folded already.
@rule.for_each(*[op for op in EVALUATE if op not in (ADD, MUL)])
def single_value(op: Op, graph: Graph, *operands: Node) -> Node | None:
    """An operation whose range holds one value is that value."""
    low, high = graph.range_of(op, operands)
    if low == high and not isinstance(low, float) and is_foldable(low):
        return graph.constant(low)
    return None


@rule.for_each(*PASSING)
def proven_check(check: Op, graph: Graph, a: Node) -> Node | None:
    """check(a) = a, when all of a's range passes."""
    return a if always_passes(check, a.range) else None


@rule.for_each(*PASSING)
def hopeless_check(check: Op, graph: Graph, a: Node) -> Node | None:
    """check(a) = check(c) for a constant that faults, when all of a's range does."""
    if a.op is not CONSTANT and always_faults(check, a.range):
        return graph.make(check, graph.constant(-1 if check is NONNEGATIVE else 0))
    return None


@rule(DIV)
def truncation_is_floor(graph: Graph, a: Node, b: Node) -> Node | None:
    """a / b = a // b, when a >= 0 and b > 0."""
    if a.range.low >= 0 and b.range.low > 0:
        return graph.make(FLOOR_DIV, a, b)
    return None


@rule(MOD)
def remainder_of_small_value(graph: Graph, a: Node, modulus: Node) -> Node | None:
    """a % m = a, when 0 <= a < m."""
    return a if a.range.low >= 0 and a.range.high < modulus.range.low else None

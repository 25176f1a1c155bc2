"""Finds `and`, `or` and `not`, which ALU code spells by products and sums.

`not f` is `f == 0`, which algebra folds into a comparison. `f * g` and `1 - f` start
as choices, and so are among the branches.
"""

from alucc.alu.optimize.linear import constant_sum
from alucc.alu.optimize.operations import ADD, AND, EQ, FLAG, MUL, NE, OR
from alucc.alu.optimize.rules.matching import (
    is_condition,
    is_constant,
    is_foldable,
    is_negation,
)
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node, Op
from alucc.ir.rewrite import Rewrites

rule = Rewrites()


@rule(ADD, mirrored=True)
def overlap_taken_back(graph: Graph, a: Node, b: Node) -> Node | None:
    """f + g - (f and g) = f or g."""
    if is_negation(b) and b.args[0].op is AND:
        f, g = b.args[0].args
        are_flags = is_condition(f) and is_condition(g)
        if are_flags and constant_sum((a, 1), (f, -1), (g, -1)) == 0:
            return graph.make(OR, f, g)
    return None


@rule.for_each(AND, OR, mirrored=True)
def decided_operand(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """f and 1 = f and f = f, and f and 0 = 0. Likewise for `or`."""
    is_known = b.range.low == b.range.high
    if is_known and (b.range.low != 0) == (op is OR):
        return graph.constant(int(op is OR))
    return graph.make(NE, a, graph.constant(0)) if is_known or a is b else None


@rule.for_each(EQ, NE)
def product_is_zero(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a * b == 0 is a == 0 or b == 0."""
    if a.op is MUL and is_constant(b, 0):
        tests = [graph.make_at(factor.line, op, factor, b) for factor in a.args]
        return graph.make(OR if op is EQ else AND, *tests)
    return None


@rule.for_each(EQ, NE)
def sum_at_an_end(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """A sum has its least value exactly when each term has. Likewise its greatest."""
    # A sum of plain digits reads better whole.
    if a.op is not ADD or b.op is not CONSTANT or a.args[1].op is INPUT:
        return None
    for first, second in zip(*[term.range for term in a.args], strict=True):
        if isinstance(first, float) or isinstance(second, float):
            continue
        if first + second == b.value and is_foldable(first):
            tests = [
                graph.make_at(term.line, op, term, graph.constant(end))
                for term, end in zip(a.args, (first, second), strict=True)
            ]
            return graph.make(AND if op is EQ else OR, *tests)
    return None


@rule.for_each(EQ, NE)
def product_of_bits(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a * b == 1 is a == 1 and b == 1, when both are 0 or 1."""
    if a.op is MUL and is_constant(b, 1) and all(n.range.within(FLAG) for n in a.args):
        tests = [graph.make_at(factor.line, op, factor, b) for factor in a.args]
        return graph.make(AND if op is EQ else OR, *tests)
    return None

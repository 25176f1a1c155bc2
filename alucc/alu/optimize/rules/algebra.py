"""Algebraic simplification, true of all integers.

Afterwards a constant stands on the right, and outermost in its sum or product, so
that no rule needs a mirror image.
"""

from alucc.alu.optimize.operations import ADD, DIV, EQ, FLOOR_DIV, MOD, MUL, NE
from alucc.alu.optimize.rules.matching import (
    is_comparison,
    is_constant,
    is_foldable,
    with_constant,
)
from alucc.ir.graph import CONSTANT, Graph, Node, Op
from alucc.ir.rewrite import Rewrites

rule = Rewrites()


@rule.for_each(ADD, MUL, EQ, NE)
def constant_goes_right(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """c + a = a + c, and likewise for *, == and !=."""
    if a.op is CONSTANT and b.op is not CONSTANT:
        return graph.make(op, b, a)
    return None


@rule(ADD)
def plus_zero(graph: Graph, a: Node, b: Node) -> Node | None:
    """a + 0 = a."""
    return a if is_constant(b, 0) else None


@rule(MUL)
def times_zero(graph: Graph, a: Node, b: Node) -> Node | None:
    """a * 0 = 0."""
    return b if is_constant(b, 0) else None


@rule(MUL, DIV, FLOOR_DIV)
def scaled_by_one(graph: Graph, a: Node, b: Node) -> Node | None:
    """a * 1 = a / 1 = a."""
    return a if is_constant(b, 1) else None


@rule(DIV)
def divided_by_minus_one(graph: Graph, a: Node, b: Node) -> Node | None:
    """a / -1 = a * -1."""
    return graph.make(MUL, a, b) if is_constant(b, -1) else None


@rule(MOD)
def remainder_by_one(graph: Graph, a: Node, b: Node) -> Node | None:
    """a % 1 = 0."""
    return graph.constant(0) if is_constant(b, 1) else None


@rule.for_each(ADD, MUL)
def constants_merge(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """(a + c) + d = a + (c + d), and likewise for *."""
    if b.op is CONSTANT and (inner := with_constant(a, op)):
        merged = inner[1] + b.value if op is ADD else inner[1] * b.value
        if is_foldable(merged):
            return graph.make(op, inner[0], graph.constant(merged))
    return None


@rule(ADD)
def constant_is_added_last(graph: Graph, a: Node, b: Node) -> Node | None:
    """(a + c) + b = a + (b + c) = (a + b) + c."""
    if b.op is not CONSTANT and with_constant(a, ADD):
        return graph.make(ADD, graph.make(ADD, a.args[0], b), a.args[1])
    if with_constant(b, ADD):
        return graph.make(ADD, graph.make(ADD, a, b.args[0]), b.args[1])
    return None


@rule(ADD)
def like_terms(graph: Graph, a: Node, b: Node) -> Node | None:
    """a * c + a * d = a * (c + d), where a factor may be an unwritten 1."""
    first, c = with_constant(a, MUL) or (a, 1)
    second, d = with_constant(b, MUL) or (b, 1)
    if first == second and is_foldable(c + d):
        return graph.make(MUL, first, graph.constant(c + d))
    return None


@rule(ADD)
def term_taken_back(graph: Graph, a: Node, b: Node) -> Node | None:
    """(a + b) - b = (a - b) + b = a."""
    if a.op is ADD:
        for one, other in (a.args[1], b), (b, a.args[1]):
            negated = with_constant(other, MUL)
            if negated and negated[1] == -1 and negated[0] == one:
                return a.args[0]
    return None


@rule(DIV, FLOOR_DIV)
def exact_quotient(graph: Graph, a: Node, b: Node) -> Node | None:
    """(a * c) / d = a * (c / d), when d divides c."""
    product = with_constant(a, MUL)
    if product and b.op is CONSTANT and b.value != 0 and product[1] % b.value == 0:
        return graph.make(MUL, product[0], graph.constant(product[1] // b.value))
    return None


@rule.for_each(EQ, NE)
def compared_with_itself(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a == a is 1, and a != a is 0."""
    return graph.constant(int(op is EQ)) if a == b else None


@rule.for_each(EQ, NE)
def compared_constants_merge(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a + c == d is a == d - c."""
    inner = with_constant(a, ADD)
    if inner and b.op is CONSTANT and is_foldable(b.value - inner[1]):
        return graph.make(op, inner[0], graph.constant(b.value - inner[1]))
    return None


@rule.for_each(EQ, NE)
def comparison_of_comparison(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """(a == b) == 0 is a != b, and (a == b) == 1 is a == b. Likewise for !=."""
    if is_comparison(a) and is_constant(b, int(op is NE)):
        return graph.make(NE if a.op is EQ else EQ, *a.args)
    return a if is_comparison(a) and is_constant(b, int(op is EQ)) else None

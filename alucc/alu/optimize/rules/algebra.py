"""Algebraic simplification, true of all integers.

Afterwards a constant stands on the right, and outermost in its sum or product, so
that no rule needs a mirror image.
"""

from alucc.alu.optimize.operations import (
    ADD,
    DIV,
    EQ,
    FLOOR_DIV,
    GE,
    MOD,
    MUL,
    NE,
    OPPOSITE,
)
from alucc.alu.optimize.rules.matching import (
    is_condition,
    is_constant,
    is_foldable,
    is_negation,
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
def divided_by_negative(graph: Graph, a: Node, b: Node) -> Node | None:
    """a / -c = -(a / c)."""
    if b.op is CONSTANT and b.value < 0:
        quotient = graph.make(DIV, a, graph.constant(-b.value))
        return graph.make(MUL, quotient, graph.constant(-1))
    return None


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


@rule(MUL, mirrored=True)
def sign_is_taken_last(graph: Graph, a: Node, b: Node) -> Node | None:
    """-a * b = -(a * b), and -a * -a = a * a."""
    if b.op is CONSTANT or not is_negation(a):
        return None
    if a is b:
        return graph.make(MUL, a.args[0], a.args[0])
    return graph.make(MUL, graph.make(MUL, a.args[0], b), a.args[1])


@rule(DIV, FLOOR_DIV)
def exact_quotient(graph: Graph, a: Node, b: Node) -> Node | None:
    """(a * c) / d = a * (c / d), when d divides c."""
    product = with_constant(a, MUL)
    if product and b.op is CONSTANT and b.value != 0 and product[1] % b.value == 0:
        return graph.make(MUL, product[0], graph.constant(product[1] // b.value))
    return None


@rule.for_each(*OPPOSITE)
def compared_with_itself(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a == a and a >= a are 1, and their opposites are 0."""
    return graph.constant(int(op in (EQ, GE))) if a is b else None


@rule.for_each(*OPPOSITE)
def compared_constants_merge(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a + c == d is a == d - c, and likewise for the other comparisons."""
    if b.op is CONSTANT and (inner := with_constant(a, ADD)):
        merged = b.value - inner[1]
        if is_foldable(merged):
            return graph.make(op, inner[0], graph.constant(merged))
    return None


@rule.for_each(EQ, NE)
def compared_multiple(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a * c == d is a == d / c if c divides d, and else is 0."""
    if b.op is CONSTANT and (product := with_constant(a, MUL)) and product[1]:
        if b.value % product[1]:
            return graph.constant(int(op is NE))
        return graph.make(op, product[0], graph.constant(b.value // product[1]))
    return None


@rule.for_each(EQ, NE)
def compared_condition(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """(a == b) == 1 is a == b, and (a == b) == 0 is a != b. Likewise for the others."""
    if is_constant(b, int(op is EQ)) and is_condition(a):
        return a
    if is_constant(b, int(op is NE)) and a.op in OPPOSITE:
        return graph.make(OPPOSITE[a.op], *a.args)
    return None

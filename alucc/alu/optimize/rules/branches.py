"""Turns multiplication by a flag into `if`, and some of those into min, max and abs.

ALU code has no jumps, so it chooses by arithmetic. A choice starts at a product with
a condition, and takes in the operations that get cheaper inside it.
"""

from alucc.alu.optimize.linear import constant_sum, short_sum
from alucc.alu.optimize.operations import (
    ABS,
    ADD,
    AND,
    EQ,
    FLAG,
    GE,
    LT,
    MAX,
    MIN,
    MOD,
    MUL,
    NE,
    OPPOSITE,
    OR,
    SELECT,
)
from alucc.alu.optimize.rules.matching import (
    is_condition,
    is_constant,
    negated,
    with_constant,
)
from alucc.ir.graph import CONSTANT, Graph, Node, Op
from alucc.ir.rewrite import Rewrites

rule = Rewrites()


def _as_choice(graph: Graph, node: Node) -> tuple[Node, ...] | None:
    """A flag and two sides. A multiple of a condition chooses between itself and 0."""
    if node.op is SELECT:
        return node.args
    flag, factor = with_constant(node, MUL) or (node, 1)
    if is_condition(flag):
        return flag, graph.constant(factor), graph.constant(0)
    return None


def _of_constants(graph: Graph, node: Node) -> tuple[Node, ...] | None:
    choice = _as_choice(graph, node)
    return (
        choice if choice and all(side.op is CONSTANT for side in choice[1:]) else None
    )


@rule.for_each(ADD, MUL)
def same_choice(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """(a if f else b) + (c if f else d) = a + c if f else b + d, and likewise for *."""
    if not (first := _as_choice(graph, a)) or not (second := _as_choice(graph, b)):
        return None
    flag, then, other = second
    if flag is not first[0]:
        if negated(graph, flag) is not first[0]:
            return None
        then, other = other, then
    sides = graph.make(op, first[1], then), graph.make(op, first[2], other)
    return graph.make(SELECT, first[0], *sides)


@rule.for_each(ADD, MUL)
def constant_into_choice(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """(c if f else d) + k = c + k if f else d + k, and likewise for *."""
    # A multiple of a condition is already as short as it gets.
    is_worthwhile = b.op is CONSTANT and (op is ADD or a.op is SELECT)
    if is_worthwhile and (choice := _of_constants(graph, a)):
        flag, *sides = choice
        return graph.make(SELECT, flag, *[graph.make(op, side, b) for side in sides])
    return None


@rule(MUL, mirrored=True)
def times_choice(graph: Graph, a: Node, b: Node) -> Node | None:
    """(c if f else d) * a = a * c if f else a * d, when c or d is 0 or 1."""
    if b.op is not CONSTANT and (choice := _of_constants(graph, a)):
        flag, *sides = choice
        if any(side.value in (0, 1) for side in sides):
            return graph.make(SELECT, flag, *[graph.make(MUL, b, s) for s in sides])
    return None


@rule(MUL, mirrored=True)
def times_bit(graph: Graph, a: Node, b: Node) -> Node | None:
    """a * (b % 2) = a if b % 2 else 0."""
    is_bit = b.op is MOD and is_constant(b.args[1], 2)
    if is_bit and a.op is not CONSTANT and not a.range.within(FLAG):
        zero = graph.constant(0)
        return graph.make(SELECT, graph.make(NE, b, zero), a, zero)
    return None


@rule(ADD, mirrored=True)
def blend(graph: Graph, a: Node, b: Node) -> Node | None:
    """b + (a - b if f else 0) = a if f else b, and a + b - max(a, b) = min(a, b).

    A sum goes inside wherever it cancels on both sides.
    """
    choice, factor = with_constant(b, MUL) or (b, 1)
    if choice.op not in (SELECT, MIN, MAX) or a.op is CONSTANT:
        return None
    *flag, first, second = choice.args
    then, other = (
        a if is_constant(side, 0) else short_sum(graph, (a, 1), (side, factor))
        for side in (first, second)
    )
    if not then or not other:
        return None
    op = choice.op if flag or factor > 0 else MIN if choice.op is MAX else MAX
    return graph.make(op, *flag, then, other)


@rule.for_each(*OPPOSITE)
def compared_choice(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """(a if f else b) == c is a == c if f else b == c, when a side cannot be c."""
    if a.op is SELECT and b.op is CONSTANT:
        flag, *sides = a.args
        if any(side.op is CONSTANT or side.range.misses(b.range) for side in sides):
            return graph.make(SELECT, flag, *[graph.make(op, s, b) for s in sides])
    return None


@rule(SELECT)
def decided_choice(graph: Graph, flag: Node, then: Node, other: Node) -> Node | None:
    """a if 1 else b = b if 0 else a = a if f else a = a."""
    if then is other or flag.range.low > 0:
        return then
    return other if is_constant(flag, 0) else None


@rule(SELECT)
def choice_as_logic(graph: Graph, flag: Node, then: Node, other: Node) -> Node | None:
    """c if f else 0 = c * f; g if f else 0 = f and g; g if f else 1 = not f or g."""
    for test, value, rest in (NE, then, other), (EQ, other, then):
        if is_constant(rest, 0) and value.op is CONSTANT:
            return graph.make(MUL, graph.make(test, flag, rest), value)
        if is_constant(rest, 0) and is_condition(value):
            return graph.make(AND, graph.make(test, flag, rest), value)
        if is_constant(rest, 1) and is_condition(value):
            skips = graph.make(OPPOSITE[test], flag, graph.constant(0))
            return graph.make(OR, skips, value)
    return None


@rule(SELECT)
def greater_or_less(graph: Graph, flag: Node, then: Node, other: Node) -> Node | None:
    """a if a >= b else b = max(a, b), and likewise for >, min and abs."""
    if flag.op not in (GE, LT):
        return None
    high, low = (then, other) if flag.op is GE else (other, then)
    gap = (flag.args[0], 1), (flag.args[1], -1)
    # On a tie either side will do, so `>` serves as well as `>=`.
    for op, sign in (MAX, 1), (MIN, -1):
        if constant_sum(*gap, (high, -sign), (low, sign)) in (0, -1):
            return graph.make(op, then, other)
    is_mirrored = constant_sum((high, 1), (low, 1)) == 0
    if is_mirrored and constant_sum(*gap, (high, -1)) in (0, -1):
        return graph.make(ABS, high)
    return None

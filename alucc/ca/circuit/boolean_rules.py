"""Local identities of bit planes. They assume nothing, and keep every node's value."""

from alucc.ca.circuit.labels import label_of
from alucc.ca.circuit.operations import AND, NOT, OR, SHIFT, XOR, shifted
from alucc.ca.front.automaton import Offset
from alucc.ir.graph import CONSTANT, Graph, Node, Op
from alucc.ir.rewrite import Rewrites

rule = Rewrites()

# Constants and repeats


@rule(AND)
def and_with_constant(graph: Graph, a: Node, b: Node) -> Node | None:
    """a & 1 = a, and a & 0 = 0."""
    for plane, other in _either_way(a, b):
        if other.op is CONSTANT:
            return plane if other.value else other
    return None


@rule(OR)
def or_with_constant(graph: Graph, a: Node, b: Node) -> Node | None:
    """a | 0 = a, and a | 1 = 1."""
    for plane, other in _either_way(a, b):
        if other.op is CONSTANT:
            return other if other.value else plane
    return None


@rule(XOR)
def xor_with_constant(graph: Graph, a: Node, b: Node) -> Node | None:
    """a ^ 0 = a, and a ^ 1 = ~a."""
    for plane, other in _either_way(a, b):
        if other.op is CONSTANT:
            return graph.make(NOT, plane) if other.value else plane
    return None


@rule(NOT)
def not_of_constant(graph: Graph, a: Node) -> Node | None:
    """~0 = 1, and ~1 = 0."""
    return graph.constant(1 - a.value) if a.op is CONSTANT else None


@rule(AND, OR)
def repeated_operand(graph: Graph, a: Node, b: Node) -> Node | None:
    """a & a = a | a = a."""
    return a if a is b else None


@rule(XOR)
def xor_cancels(graph: Graph, a: Node, b: Node) -> Node | None:
    """a ^ a = 0, and a ^ (a ^ b) = b."""
    if a is b:
        return graph.constant(0)
    return _partner(a, XOR, b) or _partner(b, XOR, a)


@rule(AND)
def and_absorbs(graph: Graph, a: Node, b: Node) -> Node | None:
    """a & (a | b) = a, and a & (a & b) = a & b."""
    return _absorbed(a, b, AND, OR)


@rule(OR)
def or_absorbs(graph: Graph, a: Node, b: Node) -> Node | None:
    """a | (a & b) = a, and a | (a | b) = a | b."""
    return _absorbed(a, b, OR, AND)


# Complements move outward, where they cancel


@rule(NOT)
def double_complement(graph: Graph, a: Node) -> Node | None:
    """~~a = a."""
    return a.args[0] if a.op is NOT else None


@rule(AND)
def and_of_complements(graph: Graph, a: Node, b: Node) -> Node | None:
    """~a & ~b = ~(a | b)."""
    if a.op is NOT and b.op is NOT:
        return _complement_of(graph, OR, *a.args, *b.args)
    return None


@rule(OR)
def or_of_complements(graph: Graph, a: Node, b: Node) -> Node | None:
    """~a | ~b = ~(a & b)."""
    if a.op is NOT and b.op is NOT:
        return _complement_of(graph, AND, *a.args, *b.args)
    return None


@rule(XOR)
def xor_of_complement(graph: Graph, a: Node, b: Node) -> Node | None:
    """a ^ ~b = ~(a ^ b)."""
    for plane, other in _either_way(a, b):
        if other.op is NOT:
            return _complement_of(graph, XOR, plane, *other.args)
    return None


@rule(XOR)
def what_a_mask_leaves(graph: Graph, a: Node, b: Node) -> Node | None:
    """a ^ (a & ~b) = a & b."""
    for plane, other in _either_way(a, b):
        mask = _partner(plane, AND, other)
        if mask and mask.op is NOT:
            return graph.make(AND, plane, *mask.args)
    return None


# Shifts


@rule(SHIFT)
def shift_of_constant(graph: Graph, a: Node, offset: Offset) -> Node | None:
    """shift(0) = 0, and shift(1) = 1."""
    return a if a.op is CONSTANT else None


@rule(SHIFT)
def shift_of_complement(graph: Graph, a: Node, offset: Offset) -> Node | None:
    """shift(~a) = ~shift(a)."""
    return _complement_of(graph, SHIFT, *a.args, value=offset) if a.op is NOT else None


@rule(SHIFT)
def shift_of_shift(graph: Graph, a: Node, offset: Offset) -> Node | None:
    """shift(shift(a, p), q) = shift(a, p + q)."""
    if a.op is SHIFT:
        return shifted(graph, a.args[0], a.value[0] + offset[0], a.value[1] + offset[1])
    return None


def _complement_of(
    graph: Graph, op: Op, *args: Node, value: Offset | None = None
) -> Node:
    """The inner node is not the one that is being made, so it gets the opposite name."""
    name = graph.name
    graph.name = label_of(name).negated()
    inner = graph.make(op, *args, value=value)
    graph.name = name
    return graph.make(NOT, inner)


def _either_way(a: Node, b: Node) -> tuple[tuple[Node, Node], ...]:
    return (a, b), (b, a)


def _partner(plane: Node, op: Op, whole: Node) -> Node | None:
    """The other operand, if `whole` is `op` of `plane` and another."""
    if whole.op is op and plane in whole.args:
        return whole.args[whole.args[0] is plane]
    return None


def _absorbed(a: Node, b: Node, op: Op, dual: Op) -> Node | None:
    for plane, other in _either_way(a, b):
        if _partner(plane, dual, other):
            return plane
        if _partner(plane, op, other):
            return other
    return None

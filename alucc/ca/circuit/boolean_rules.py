"""Local identities of bit planes. They assume nothing, and keep every node's value.

They fold constants and cancel complements. Resubstitution finds the rest.
"""

from alucc.ca.circuit.labels import label_of
from alucc.ca.circuit.operations import AND, NOT, OR, SHIFT, XOR
from alucc.ca.front.automaton import Offset
from alucc.ir.graph import CONSTANT, Graph, Node, Op
from alucc.ir.rewrite import Rewrites

rule = Rewrites()

# Constants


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
        if other.op is AND and other.args[0] is plane and other.args[1].op is NOT:
            return graph.make(AND, plane, *other.args[1].args)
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

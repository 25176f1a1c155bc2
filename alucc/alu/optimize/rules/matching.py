"""The shapes that rules look for."""

from alucc.alu.front.limits import MAX_FOLDED_BITS
from alucc.alu.optimize.operations import AND, EQ, GE, LT, MEMBER, MUL, NE, OR, WITHIN
from alucc.ir.graph import CONSTANT, Graph, Node, Op
from alucc.ir.ranges import Bound

_TOO_LARGE = 1 << MAX_FOLDED_BITS


def is_constant(node: Node, value: int) -> bool:
    return node.op is CONSTANT and bool(node.value == value)


def with_constant(node: Node, op: Op) -> tuple[Node, int] | None:
    """`a` and `c`, if the node is `a op c` for a constant `c`."""
    if node.op is op and node.args[1].op is CONSTANT:
        return node.args[0], node.args[1].value
    return None


def is_negation(node: Node) -> bool:
    return node.op is MUL and is_constant(node.args[1], -1)


def is_condition(node: Node) -> bool:
    """Whether it is what Python would give as a bool."""
    return node.op in (EQ, NE, GE, LT, WITHIN, MEMBER, AND, OR)


def negated(graph: Graph, flag: Node) -> Node:
    return graph.make(EQ, flag, graph.constant(0))


def is_foldable(value: Bound) -> bool:
    return -_TOO_LARGE < value < _TOO_LARGE

"""The shapes that rules look for."""

from alucc.alu.front.limits import MAX_FOLDED_BITS
from alucc.alu.optimize.operations import EQ, NE
from alucc.ir.graph import CONSTANT, Node, Op

_TOO_LARGE = 1 << MAX_FOLDED_BITS


def is_constant(node: Node, value: int) -> bool:
    return node.op is CONSTANT and bool(node.value == value)


def with_constant(node: Node, op: Op) -> tuple[Node, int] | None:
    """`a` and `c`, if the node is `a op c` for a constant `c`."""
    if node.op is op and node.args[1].op is CONSTANT:
        return node.args[0], node.args[1].value
    return None


def is_comparison(node: Node) -> bool:
    return node.op is EQ or node.op is NE


def is_foldable(value: int) -> bool:
    return -_TOO_LARGE < value < _TOO_LARGE

"""Division and remainder folding, which undoes a push that is popped at once.

It assumes range analysis: only floor division can be taken term by term.
"""

from alucc.alu.optimize.linear import divided
from alucc.alu.optimize.operations import ADD, FLOOR_DIV, MOD, MUL
from alucc.alu.optimize.rules.matching import is_foldable, with_constant
from alucc.ir.graph import CONSTANT, Graph, Node
from alucc.ir.rewrite import Rewrites

rule = Rewrites()


def _split(graph: Graph, value: Node, divisor: Node) -> tuple[Node, Node] | None:
    if divisor.op is CONSTANT and divisor.value > 0 and value.op in (ADD, MUL):
        return divided(graph, value, divisor.value)
    return None


@rule(FLOOR_DIV)
def quotient_of_multiple(graph: Graph, value: Node, divisor: Node) -> Node | None:
    """(a * m + b) // m = a + b // m, when the range of b decides b // m."""
    if parts := _split(graph, value, divisor):
        carry = graph.make(FLOOR_DIV, parts[1], divisor)
        if carry.op is CONSTANT:
            return graph.make(ADD, parts[0], carry)
    return None


@rule(MOD)
def remainder_of_multiple(graph: Graph, value: Node, modulus: Node) -> Node | None:
    """(a * m + b) % m = b % m, when the range of b decides b // m."""
    if parts := _split(graph, value, modulus):
        carry = graph.make(FLOOR_DIV, parts[1], modulus)
        if carry.op is CONSTANT:
            return graph.make(MOD, parts[1], modulus)
    return None


@rule(MOD)
def remainder_within_one_lap(graph: Graph, value: Node, modulus: Node) -> Node | None:
    """a % m = a - k * m, when a // m is k throughout the range of a."""
    low, high = value.range
    if modulus.op is CONSTANT and modulus.value > 0 and not isinstance(low, float):
        start = low - low % modulus.value
        if high < start + modulus.value and is_foldable(start):
            return graph.make(ADD, value, graph.constant(-start))
    return None


@rule(MOD)
def remainder_of_remainder(graph: Graph, value: Node, modulus: Node) -> Node | None:
    """a % n % m = a % m, when m divides n."""
    inner = with_constant(value, MOD)
    if not inner or modulus.op is not CONSTANT or inner[1] <= 0 or modulus.value <= 0:
        return None
    return graph.make(MOD, inner[0], modulus) if inner[1] % modulus.value == 0 else None

"""Division and remainder folding, which undoes a push that is popped at once.

It assumes range analysis: only floor division can be taken term by term.
"""

from alucc.alu.optimize.operations import ADD, FLOOR_DIV, MOD, MUL
from alucc.alu.optimize.rules.matching import with_constant
from alucc.ir.graph import CONSTANT, Graph, Node
from alucc.ir.rewrite import Rewrites

rule = Rewrites()


def _split(graph: Graph, value: Node, divisor: Node) -> tuple[Node, Node] | None:
    """A multiple of a constant divisor, and the rest: `a * c`, and `b + k`."""
    if divisor.op is not CONSTANT or divisor.value <= 0:
        return None
    total, constant = with_constant(value, ADD) or (value, 0)
    if _is_multiple(total, divisor):
        return total, graph.constant(constant)
    if total.op is ADD:
        for multiple, rest in total.args, total.args[::-1]:
            if _is_multiple(multiple, divisor):
                return multiple, graph.make(ADD, rest, graph.constant(constant))
    return None


def _is_multiple(value: Node, divisor: Node) -> bool:
    product = with_constant(value, MUL)
    return bool(product and product[1] % divisor.value == 0)


@rule(FLOOR_DIV)
def quotient_of_multiple(graph: Graph, value: Node, divisor: Node) -> Node | None:
    """(a * c + b) // m = a * c // m + b // m, when m divides c."""
    if value.op is ADD and (parts := _split(graph, value, divisor)):
        return graph.make(ADD, *[graph.make(FLOOR_DIV, p, divisor) for p in parts])
    return None


@rule(MOD)
def remainder_of_multiple(graph: Graph, value: Node, modulus: Node) -> Node | None:
    """(a * c + b) % m = b % m, when m divides c."""
    parts = _split(graph, value, modulus)
    return parts and graph.make(MOD, parts[1], modulus)


@rule(MOD)
def remainder_of_remainder(graph: Graph, value: Node, modulus: Node) -> Node | None:
    """a % n % m = a % m, when m divides n."""
    inner = with_constant(value, MOD)
    if not inner or modulus.op is not CONSTANT or inner[1] <= 0 or modulus.value <= 0:
        return None
    return graph.make(MOD, inner[0], modulus) if inner[1] % modulus.value == 0 else None

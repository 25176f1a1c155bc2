"""Other spellings of a product, which a sum takes only where its terms then cancel."""

from alucc.alu.optimize.operations import FLOOR_DIV, MOD, MUL
from alucc.alu.optimize.rules.matching import with_constant
from alucc.ir.graph import Graph, Node, unchecked


def factors_drawn_out(graph: Graph, a: Node, b: Node) -> tuple[Node, int]:
    """(a * c) * (b * d) = (a * b) * (c * d), where a factor may be an unwritten 1."""
    first, c = with_constant(a, MUL) or (a, 1)
    second, d = with_constant(b, MUL) or (b, 1)
    return graph.make(MUL, first, second), c * d


def multiplied_back(graph: Graph, a: Node, b: Node) -> list[tuple[Node, int]] | None:
    """a // b * b = a - a % b."""
    for quotient, divisor in (a, b), (b, a):
        if quotient.op is FLOOR_DIV and unchecked(quotient.args[1]) is unchecked(
            divisor
        ):
            return [(quotient.args[0], 1), (graph.make(MOD, *quotient.args), -1)]
    return None

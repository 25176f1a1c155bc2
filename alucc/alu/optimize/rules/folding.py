"""Constant folding. Afterwards no operation has only constants, unless it is huge."""

from alucc.alu.optimize.operations import EVALUATE, PASSING, always_passes
from alucc.alu.optimize.rules.matching import is_foldable
from alucc.ir.graph import CONSTANT, Graph, Node, Op
from alucc.ir.rewrite import Rewrites

rule = Rewrites()


@rule.for_each(*EVALUATE)
def constant_operands(op: Op, graph: Graph, *operands: Node) -> Node | None:
    """2 + 3 = 5, and so on."""
    for operand in operands:
        if operand.op is not CONSTANT:
            return None
    value = EVALUATE[op](*[operand.value for operand in operands])
    return graph.constant(value) if is_foldable(value) else None


@rule.for_each(*PASSING)
def check_of_constant(check: Op, graph: Graph, a: Node) -> Node | None:
    """check(c) = c, when c passes."""
    return a if a.op is CONSTANT and always_passes(check, a.range) else None

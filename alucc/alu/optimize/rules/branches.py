"""Turns multiplication by a flag into `if`.

ALU code has no jumps, so it chooses by arithmetic. A choice starts at a product with
a comparison, and takes in the operations that get cheaper inside it.
"""

from alucc.alu.optimize.operations import ADD, MUL, SELECT
from alucc.alu.optimize.rules.matching import is_comparison
from alucc.ir.graph import CONSTANT, Graph, Node, Op
from alucc.ir.rewrite import Rewrites

rule = Rewrites()


@rule(MUL)
def times_flag(graph: Graph, a: Node, b: Node) -> Node | None:
    """a * flag = a if flag else 0."""
    for value, flag in (a, b), (b, a):
        if is_comparison(flag):
            return graph.make(SELECT, flag, value, graph.constant(0))
    return None


@rule.for_each(ADD, MUL)
def same_choice(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """(a if f else b) + (c if f else d) = a + c if f else b + d, and likewise for *."""
    if a.op is SELECT and b.op is SELECT and a.args[0] == b.args[0]:
        then = graph.make(op, a.args[1], b.args[1])
        return graph.make(SELECT, a.args[0], then, graph.make(op, a.args[2], b.args[2]))
    return None


@rule.for_each(ADD, MUL)
def into_choice(op: Op, graph: Graph, a: Node, b: Node) -> Node | None:
    """a * (b if f else c) = a * b if f else a * c, when one side then folds away."""
    for value, choice in (a, b), (b, a):
        if choice.op is SELECT and _folds(op, value, choice):
            flag, then, other = choice.args
            sides = [graph.make(op, value, side) for side in (then, other)]
            return graph.make(SELECT, flag, *sides)
    return None


def _folds(op: Op, value: Node, choice: Node) -> bool:
    _, then, other = choice.args
    if then.op is not CONSTANT or other.op is not CONSTANT:
        return False
    neutral = 0 if op is ADD else 1
    return bool(value.op is CONSTANT or neutral in (then.value, other.value))

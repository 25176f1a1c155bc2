"""Plans the search: what to compute after each digit, and what to keep."""

from math import lcm
from typing import NamedTuple

from alucc.alu.closed_form.question import Question
from alucc.alu.optimize.operations import ADD, FLOOR_DIV, MOD, MUL
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node, last_users
from alucc.ir.ranges import Range
from alucc.ir.rewrite import Tick

# Remainders of more would not fit in 64 bits, and so would gain nothing.
_MAX_MODULUS = 1 << 62


class Step(NamedTuple):
    """A node to compute. Its value must then be within `required`.

    With a `modulus`, later steps use only the remainder, so only that is kept.
    """

    node: Node
    required: Range
    modulus: int


class Level(NamedTuple):
    """The steps that one more digit makes possible, and the values that outlive them."""

    steps: list[Step]
    live: list[Node]


def plan_levels(question: Question, tick: Tick) -> list[Level]:
    graph, result, length = question.graph, question.result, question.length
    required = question.required_ranges(tick)
    moduli = _moduli(graph, result)
    steps: list[list[Step]] = [[] for _ in range(length)]
    born: dict[Node, int] = {}
    for node in graph.nodes:
        if node.op is CONSTANT and node is not result:
            continue
        level = max((born.get(arg, 0) for arg in node.args), default=0)
        level = born[node] = node.value if node.op is INPUT else level
        modulus = moduli.get(node, 0)
        span = Range(0, modulus - 1) if modulus else required[node.index]
        steps[level].append(Step(node, span, modulus))
    last_user = last_users(step.node for own in steps for step in own)
    levels = []
    live: list[Node] = []
    for level, own in enumerate(steps):
        live = [*live, *(step.node for step in own)]
        live = [node for node in live if born[last_user.get(node, node)] > level]
        levels.append(Level(own, live))
    return levels


def _moduli(graph: Graph, result: Node) -> dict[Node, int]:
    """The values that matter only modulo some number, and can grow past it."""
    # 0 asks for the whole value, and is a multiple of every modulus.
    asked = {result: 0}
    for node in reversed(graph.nodes):
        modulus = asked.get(node, 0) if node.op in (ADD, MUL) else 0
        if node.op is MOD and node.args[1].op is CONSTANT:
            modulus = max(0, node.args[1].value)
        if node.op is FLOOR_DIV and node.args[1].op is CONSTANT:
            modulus = asked.get(node, 0) * max(0, node.args[1].value)
        for arg in node.args:
            asked[arg] = lcm(asked.get(arg, 1), modulus)
            if asked[arg] > _MAX_MODULUS:
                asked[arg] = 0
    reduced: dict[Node, int] = {}
    for node in graph.nodes:
        if node.op in (ADD, MUL, FLOOR_DIV) and (modulus := asked.get(node, 0)):
            is_wide = not node.range.within(Range(-modulus, modulus))
            if is_wide or any(arg in reduced for arg in node.args):
                reduced[node] = modulus
    return reduced

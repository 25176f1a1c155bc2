"""How long a value is when it is written out in full, and what decides it."""

from typing import NamedTuple

from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.rules.matching import is_condition, is_constant, is_negation
from alucc.ir.graph import INPUT, Graph, Node

# Past this, a length is only known to be large.
_LONGEST = 10**9
# Two digits have a hundred values to try, and a third would make that ten times as slow.
_FEW = 2
# A link in a flat chain counts as this much nesting: CPython fails near 2,000 of them.
_LINK = 0.05


Unknowns = tuple[Node, ...]


class Measure(NamedTuple):
    """`length` counts names, numbers and operators, and `depth` how they nest."""

    length: int
    depth: float
    # The digits that decide the value, and else conditions that do, if they are few.
    digits: Unknowns | None
    conditions: Unknowns | None


_NUMBER = Measure(1, 0, (), ())


class Measures:
    """Of the nodes of a graph, which may still be growing."""

    def __init__(self, graph: Graph) -> None:
        self._nodes = graph.nodes
        self._measures: list[Measure] = []

    def __getitem__(self, node: Node) -> Measure:
        while len(self._measures) <= node.index:
            self._measures.append(self._measured(self._nodes[len(self._measures)]))
        return self._measures[node.index]

    def _measured(self, node: Node) -> Measure:
        op, args = node.op, node.args
        if not args:
            return Measure(1, 0, (node,), None) if op is INPUT else _NUMBER
        operands = [self._measures[arg.index] for arg in args]
        is_not = op is ops.EQ and is_condition(args[0]) and is_constant(args[1], 0)
        if op.is_check or is_negation(node) or is_not:
            return operands[0]
        if op is ops.MUL and args[0] is args[1]:
            operands[1] = _NUMBER
        length = 1 + sum(operand.length for operand in operands)
        if op is ops.DIV and not ops.fit_floats(arg.range for arg in args):
            length *= 3
        is_flat = op in ops.ASSOCIATIVE and args[0] is not args[1]
        depth = max(
            operand.depth + (_LINK if is_flat and arg.op is op else 1)
            for arg, operand in zip(args, operands, strict=True)
        )
        digits = _few([operand.digits for operand in operands])
        conditions = _few([operand.conditions for operand in operands])
        if conditions is None and is_condition(node):
            conditions = (node,)
        return Measure(min(length, _LONGEST), depth, digits, conditions)


def _few(groups: list[Unknowns | None]) -> Unknowns | None:
    unknowns = {node for group in groups for node in group or ()}
    if None in groups or len(unknowns) > _FEW:
        return None
    return tuple(sorted(unknowns, key=lambda node: node.index))

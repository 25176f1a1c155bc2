"""Turns a program into the conditions that a valid number meets.

The result is a graph with no outputs, whose checks each require one condition. They
keep the program's order, so a division comes after the test of its divisor.
"""

from alucc.alu.closed_form.few_unknowns import FewUnknowns
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.passes import (
    ALL_RULES,
    collect_sums,
    find_idioms,
    remove_dead_code,
)
from alucc.alu.optimize.rules.matching import negated
from alucc.ir.graph import Graph, Node
from alucc.ir.rewrite import RewritingGraph

# Trying the digits takes about a millisecond a node, and nobody reads more than these.
MAX_READ_NODES = 1_000


def requirements_of(arithmetic: Graph, value: int, digits: range) -> Graph:
    """That no check faults, and that the one output of `arithmetic` has the value."""
    graph = arithmetic.part(arithmetic.nodes, arithmetic.outputs)
    _, result = graph.outputs.popitem()
    graph.line, graph.name = result.line, result.name
    graph.make(ops.NONZERO, graph.make(ops.EQ, result, graph.constant(value)))
    if is_read := len(graph.nodes) <= MAX_READ_NODES:
        graph = find_idioms(collect_sums(graph))
    graph = _Requirements(digits, is_read).copy_of(graph)
    return never_met() if ops.certain_fault(graph) else remove_dead_code(graph)


def never_met() -> Graph:
    graph = Graph()
    graph.make(ops.NONZERO, graph.constant(0))
    return graph


class _Requirements(RewritingGraph):
    def __init__(self, digits: range, tries_digits: bool) -> None:
        super().__init__(ALL_RULES)
        self._few = FewUnknowns(self, digits) if tries_digits else None

    def copy(self, node: Node) -> Node:
        if not node.op.is_check:
            return self._shortest(super().copy(node))
        operand = self.successors[node.args[0]]
        passing, is_negated = ops.PASSING[node.op]
        bound = self.constant(int(passing.low))
        self._require(self.make(ops.NE if is_negated else ops.GE, operand, bound))
        return operand

    def _require(self, condition: Node) -> None:
        """A check for each part of an `and`, at the line that first tests it."""
        pending = [self._shortest(condition)]
        while pending:
            flag = pending.pop()
            opposite = negated(self, flag)
            if flag.op is ops.AND:
                pending += reversed(flag.args)
            elif opposite.op is ops.OR:
                pending += [negated(self, arg) for arg in reversed(opposite.args)]
            else:
                line = min(flag.line, opposite.line) if flag.args else self.line
                self.make_at(line, ops.NONZERO, self._shortest(flag))

    def _shortest(self, node: Node) -> Node:
        return self._few.shortest(node) if self._few else node

"""Puts two programs into one graph, and words the questions on which they differ.

All the checks of the first come first. So each node may assume that the first program
does not fault, and that the second has not faulted yet.
"""

from collections.abc import Callable, Iterator
from typing import Self

from alucc.alu.closed_form.question import Question
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.linear import build, linear_form
from alucc.alu.optimize.passes import arithmetic_of, remove_dead_code
from alucc.ir.graph import Graph, Node, live_among
from alucc.ir.rewrite import Rewrites, RewritingGraph, Tick


class Joint(RewritingGraph):
    def __init__(self, first: Question, tick: Tick) -> None:
        super().__init__(Rewrites())
        self._asked = first
        self._tick = tick
        self._merge: Callable[[Node], Node] | None = None
        self.copy_of(first.graph, tick=tick)
        self._results = [*self.outputs.values()]
        self.own_from = len(self.nodes)

    def add(
        self, second: Question, merge: Callable[[Node], Node] | None = None
    ) -> Self:
        """`merge` takes each node that only the second has, and gives an equal one."""
        self._merge = merge
        self.copy_of(second.graph, tick=self._tick)
        self._results += self.outputs.values()
        return self

    def copy(self, node: Node) -> Node:
        if node.op.is_check:
            operand = self.strongest(self.successors[node.args[0]])
            if ops.always_passes(node.op, operand.range):
                return operand
        copy = super().copy(node)
        if self._merge and copy.args and not copy.op.is_check:
            return self._merge(copy) if copy.index >= self.own_from else copy
        return copy

    @property
    def is_one_program(self) -> bool:
        """Whether the second plainly ends as the first does, wherever that ends."""
        first, second = map(self.strongest, self._results)
        own = self.nodes[self.own_from :]
        return first is second and not any(node.op.is_check for node in own)

    def differences(self) -> Iterator[Question]:
        """Together they ask where the first program ends and the second does otherwise."""
        first, second = map(self.strongest, self._results)
        if first is not second:
            yield self.where_unequal(first, second)
        for node in self.nodes[self.own_from :]:
            if node.op.is_check:
                yield self._where_failing(node)

    def where_unequal(self, a: Node, b: Node) -> Question:
        graph = self._before(len(self.nodes), a, b)
        # What both add up cancels here, even if a check needs the whole sums.
        gap = linear_form(zip(graph.outputs.values(), (1, -1), strict=True))
        flag = graph.make(ops.NE, build(graph, gap), graph.constant(0))
        return self._question(graph, flag)

    def where_both_end(self) -> Question:
        graph = self._before(len(self.nodes))
        return self._question(graph, graph.constant(1))

    def _where_failing(self, check: Node) -> Question:
        graph = self._before(check.index, check.args[0])
        [operand] = graph.outputs.values()
        if check.op is ops.NONZERO:
            return self._question(graph, graph.make(ops.EQ, operand, graph.constant(0)))
        opposite = ops.POSITIVE if check.op is ops.NONNEGATIVE else ops.NONNEGATIVE
        graph.make(opposite, graph.make(ops.MUL, operand, graph.constant(-1)))
        return self._question(graph, graph.constant(1))

    def _before(self, end: int, *outputs: Node) -> Graph:
        """A copy of the checks among the first nodes, and of the outputs."""
        named = {str(number): node for number, node in enumerate(outputs)}
        return self.part(live_among(self.nodes[:end], outputs), named)

    def _question(self, graph: Graph, flag: Node) -> Question:
        graph.outputs = {"flag": flag}
        return self._asked._replace(
            graph=arithmetic_of(graph, "flag", self._tick), value=1
        )


def accepting(question: Question) -> Question:
    """The same program, but that it faults wherever it does not accept."""
    graph = remove_dead_code(question.graph)
    [result] = graph.outputs.values()
    graph.make(ops.POSITIVE, graph.make(ops.EQ, result, graph.constant(question.value)))
    return question._replace(graph=graph)


def checks_of(question: Question) -> Question:
    """The same program, but that its result is always 0."""
    graph = question.graph.part(live_among(question.graph.nodes, []), {})
    graph.outputs = {"result": graph.constant(0)}
    return question._replace(graph=graph)

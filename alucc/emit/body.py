"""Schedules a graph as the statements of a function body.

A value that is used once is written where it is used. Others get a variable, whose
name is free again after its last use. So do large expressions: CPython cannot compile
deep ones, and people cannot read them.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from alucc.emit.expression import Expression
from alucc.emit.names import Names
from alucc.emit.statements import (
    Assign,
    Origin,
    Statement,
)
from alucc.ir.graph import CONSTANT, Node, unchecked


class BodyWriter(ABC):
    """A back end says how to spell a node; this decides where, and by what name.

    `nodes` are those to compute, in order, and `results` are wanted afterwards: ask
    `expression` for them after `write`. `given` names the nodes that are variables
    already.
    """

    max_operations = 6
    # Whether to spend a statement, so that a name is free for its next value.
    keeps_names = False

    def __init__(
        self,
        nodes: Sequence[Node],
        results: Iterable[Node],
        given: Mapping[Node, str],
        reserved: Iterable[str] = (),
    ) -> None:
        self.variables = dict(given)
        self.names = Names([*reserved, *given.values()])
        self._nodes = [node for node in nodes if node not in given]
        self._results = [unchecked(node) for node in results]
        self._uses_left = Counter(self._results)
        for node in self._nodes:
            self._uses_left.update(map(unchecked, node.args))

    @abstractmethod
    def spell(self, node: Node) -> Expression:
        """The node's own operation, on the `expression` of each operand."""

    def needs_variable(self, node: Node) -> bool:
        """Whether a node gets a statement even if it is small and used once."""
        return node in self._results

    def is_repeatable(self, node: Node) -> bool:
        """Whether a node that reads only `given` ones may be written at each use."""
        return False

    def preferred_name(self, node: Node) -> str:
        return node.name or "value"

    def spare_names(self, node: Node) -> Sequence[str]:
        """For when the preferred one is in use. If all are, it gets a number."""
        return ()

    def weight(self, node: Node, operands: Sequence[float]) -> float:
        """What counts toward `max_operations`, given that of each inline operand."""
        return 1 + sum(operands)

    def precautions(self, node: Node) -> list[Statement]:
        """What must run before a node's statement."""
        return []

    def statement(self, node: Node) -> Statement:
        """What computes a node. A back end with checks writes those here."""
        value = self.spell(node)
        return Assign(self.assign(node), value)

    def expression(self, node: Node) -> Expression:
        node = unchecked(node)
        if node in self.variables:
            return Expression(self.variables[node])
        return self.spell(node)

    def take_name(self, node: Node) -> str:
        """For a node's variable. It may be one that the node's statement reads last."""
        self._retire_operands(node)
        name = self.preferred_name(node)
        if not self.names.is_free(name):
            spares = self.spare_names(node)
            name = next(filter(self.names.is_free, spares), [*spares, name][0])
        return self.names.take(name)

    def assign(self, node: Node) -> str:
        self.variables[node] = self.take_name(node)
        return self.variables[node]

    def write(self) -> list[Statement]:
        """The first node in each statement's origin is the one that it computes."""
        statements = []
        for node in self._scheduled():
            origin = Origin(self._covered(node))
            steps = [*self.precautions(node), self.statement(node)]
            statements += [step._replace(origin=origin) for step in steps]
            if node.op.is_check:
                self._retire_operands(node)
            elif not self._uses_left[node]:
                self.names.release(self.variables[node])
        return statements

    def _scheduled(self) -> list[Node]:
        scheduled = set()
        # Nodes that wait to be written inside their one user: their weight, and the
        # names of the variables that they read.
        waiting: dict[Node, tuple[float, set[str]]] = {}
        readers: dict[str, list[Node]] = {}
        for node in self._nodes:
            if node.op is CONSTANT:
                continue
            weights, reads = [], set[str]()
            for arg in map(unchecked, node.args):
                weight, names = waiting.pop(arg, (0, set()))
                weights.append(weight)
                reads |= {self.preferred_name(arg)} if arg in scheduled else names
            weight = self.weight(node, weights)
            if node.op.is_check:
                scheduled.add(node)
            elif (
                (self._uses_left[node] != 1 and not self.is_repeatable(node))
                or weight >= self.max_operations
                or self.needs_variable(node)
            ):
                scheduled.add(node)
                # What still needs the old value of this name is computed first.
                for reader in readers.pop(self.preferred_name(node), ()):
                    if self.keeps_names and reader in waiting:
                        del waiting[reader]
                        scheduled.add(reader)
            else:
                waiting[node] = weight, reads
                for name in reads:
                    readers.setdefault(name, []).append(node)
        return [node for node in self._nodes if node in scheduled]

    def _covered(self, node: Node) -> list[Node]:
        """A node and those that are written inside its statement."""
        covered = [node]
        for each in covered:
            for arg in map(unchecked, each.args):
                if arg not in self.variables and arg.op is not CONSTANT:
                    covered.append(arg)
        return covered

    def _retire_operands(self, node: Node) -> None:
        for each in self._covered(node):
            for arg in map(unchecked, each.args):
                self._uses_left[arg] -= 1
                if not self._uses_left[arg] and arg in self.variables:
                    self.names.release(self.variables[arg])

"""Writes the statements that return whether a number meets every condition."""

from collections.abc import Mapping

from alucc.alu.backend.integer_writer import REJECT, IntegerWriter
from alucc.alu.closed_form.spelling import Notes
from alucc.alu.optimize import operations as ops
from alucc.emit.expression import Expression
from alucc.emit.statements import Assign, Body, Comment, Origin, Statement, Term
from alucc.ir.graph import Graph, Node


class VerdictWriter(IntegerWriter):
    def __init__(
        self, graph: Graph, notes: Notes, names: Mapping[Node, str] | None = None
    ) -> None:
        super().__init__(graph, lambda _: REJECT, names)
        self._notes = notes
        self._last_terms: list[Term] = []
        self._tables: dict[Expression, tuple[str, str]] = {}

    def write_verdict(self) -> tuple[list[Statement], list[Term]]:
        """Statements, and then the conditions that no statement follows."""
        statements = self.write()
        return statements[: len(statements) - len(self._last_terms)], self._last_terms

    def table_definitions(self) -> list[Body]:
        return [
            [Comment(f"{name}[d] is {meaning}."), Assign(name, entries)]
            for entries, (name, meaning) in self._tables.items()
        ]

    def table(self, node: Node) -> Expression:
        entries = super().table(node)
        if node.op is not ops.LOOKUP:
            return entries
        name = f"_TERM_{len(self._tables) + 1}" if self._tables else "_TERM"
        return Expression(self._tables.setdefault(entries, (name, node.value))[0])

    def statement(self, node: Node) -> Statement:
        if node.op.is_check:
            note, lines = self._notes[node]
            self._last_terms.append(Term(self.test(node), note, Origin(lines=lines)))
        else:
            self._last_terms.clear()
        return super().statement(node)

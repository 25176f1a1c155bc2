"""Writes the statement that returns whether all the constraints hold."""

from alucc.alu.analysis import Analysis, ClosedForm
from alucc.alu.closed_form.conditions import Values
from alucc.alu.closed_form.spelling import Constraint, constraints
from alucc.emit.expression import Expression, Precedence
from alucc.emit.statements import (
    Origin,
    Term,
)


def with_named_tables(
    analysis: Analysis, form: ClosedForm
) -> tuple[list[Constraint], list[str]]:
    """The constraints, and the definitions of the tables that they look digits up in."""
    names: dict[Values, str] = {}
    listed = constraints(
        analysis,
        form,
        lambda table: names.setdefault(table, f"_TABLE_{len(names) + 1}"),
    )
    return listed, [f"{name} = {table}" for table, name in names.items()]


def terms_of(listed: list[Constraint]) -> list[Term]:
    return [
        Term(Expression(text, Precedence.NOT), note, Origin(lines=lines))
        for text, note, lines in listed
    ]

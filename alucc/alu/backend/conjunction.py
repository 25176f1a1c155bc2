"""Writes the statement that returns whether all the constraints hold."""

from alucc.alu.analysis import Analysis, ClosedForm
from alucc.alu.backend.layout import WIDTH, tidy
from alucc.alu.closed_form.conditions import Values
from alucc.alu.closed_form.spelling import Constraint, constraints
from alucc.emit.module import Line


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


def returning_all(listed: list[Constraint], operator: str) -> list[Line]:
    if len(listed) == 1:
        [(text, note, source_lines)] = listed
        if len(line := f"return {text}  # {note}") <= WIDTH:
            return [Line(line, (), source_lines)]
        return [Line(f"# {note}"), Line(f"return {text}", (), source_lines)]
    beside, above = [], []
    for number, (text, note, source_lines) in enumerate(listed):
        term = f"    {operator} {text}" if number else f"    {text}"
        beside.append(Line(f"{term}  # {note}", (), source_lines))
        above += [Line(f"    # {note}"), Line(term, (), source_lines)]
    # Black keeps notes beside their terms only if it neither joins nor splits those.
    widths = [len(line.text) for line in beside]
    would_join = sum(widths) - 3 * len(widths) < WIDTH or (
        len(listed) == 2 and any({*"(["} & {*each.text} for each in listed)
    )
    if max(widths) <= WIDTH and not would_join:
        return tidy(["return (", *beside, ")"])
    return [Line("return ("), *above, Line(")")]

"""Writes the conditions on a valid number as constraints, one expression each."""

from typing import NamedTuple

from alucc.alu.analysis import Analysis, ClosedForm
from alucc.alu.closed_form.case_graphs import condition_node
from alucc.alu.closed_form.conditions import Condition
from alucc.alu.closed_form.expressions import Speller
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.stack import Pair
from alucc.alu.closed_form.tables import with_tables
from alucc.alu.optimize.operations import LOOKUP
from alucc.diagnostics import CompileError, counted
from alucc.ir.graph import CONSTANT, Graph, Node


class Constraint(NamedTuple):
    text: str
    note: str
    source_lines: list[int]


class Notes:
    """Says where in the source each check of the verdict comes from."""

    def __init__(self, analysis: Analysis) -> None:
        self._pairs: dict[Node, Pair] = {}
        form, verdict = analysis.closed_form, analysis.verdict
        if verdict.is_pairs and isinstance(form, ClosedForm) and form.conditions:
            pairs = {(p.push.position, p.pop.position): p for p in analysis.stack.pairs}
            for check, condition in zip(verdict.checks, form.conditions, strict=True):
                first, second = condition.positions
                if (first, second) in pairs:
                    self._pairs[check] = pairs[first, second]

    def __getitem__(self, check: Node) -> tuple[str, list[int]]:
        if check.args[0].op is CONSTANT:
            return "no number is valid", []
        if not (pair := self._pairs.get(check)):
            return f"line {check.line}", [check.line]
        push, pop = pair
        note = f"pushed at line {push.first_line}, popped at line {pop.first_line}"
        return note, [*push.lines, *pop.lines]


def format_constraints(analysis: Analysis) -> str:
    """The text of `--emit constraints`."""
    listed = constraints(analysis)
    if listed is None:
        form, program = analysis.closed_form, analysis.program
        assert isinstance(form, NoClosedForm)
        spans = (
            each.span for each in program.instructions if each.span.line == form.line
        )
        raise CompileError(
            f"the program has no short constraints: {form.reason}",
            program.source,
            next(spans, None),
            help="`alucc solve` still finds its valid numbers",
        )
    digits = analysis.goal.digits
    heading = (
        f"# A number of {counted(analysis.length, 'digit')}, each from {digits[0]} to "
        f"{digits[-1]}, is valid exactly when all these hold."
    )
    rows = [f"{text}  # {note}" for text, note, _ in listed]
    return "\n".join([heading, *rows]) + "\n"


def constraints(analysis: Analysis) -> list[Constraint] | None:
    """None if they would be too long. One may divide by what an earlier one tests."""
    verdict = analysis.verdict
    if not verdict.is_short:
        return None
    graph = with_tables(verdict.graph, analysis.goal.digits, are_named=False)
    listed, speller, notes = [], Speller(), Notes(analysis)
    meanings: dict[str, None] = {}
    for node in graph.nodes:
        if node.op is LOOKUP:
            meanings[f"with a table of {node.value}"] = None
        elif node.op.is_check:
            note, lines = notes[node]
            listed.append(
                Constraint(speller.test(node).text, ", ".join([note, *meanings]), lines)
            )
            meanings.clear()
    return listed or [Constraint("True", "every number is valid", [])]


def spell(condition: Condition, digits: range) -> str:
    return Speller().test(condition_node(Graph(), condition, digits)).text


def plus(text: str, constant: int) -> str:
    return (
        f"{text} {'-' if constant < 0 else '+'} {abs(constant)}" if constant else text
    )

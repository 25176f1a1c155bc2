"""Writes the answers and `solutions`, where the constraints are digit pairs."""

from alucc.alu.analysis import Analysis, ClosedForm
from alucc.alu.closed_form.conditions import positions_of
from alucc.alu.closed_form.systems import connected_groups
from alucc.alu.solver.answer import padded
from alucc.emit.module import Module
from alucc.emit.statements import Body, Function, Verbatim


def solved_pairs(analysis: Analysis) -> ClosedForm | None:
    form = analysis.closed_form
    if isinstance(form, ClosedForm) and form.is_solved and analysis.length:
        return form if analysis.verdict.is_pairs else None
    return None


def add_constants(module: Module, form: ClosedForm) -> None:
    numbers = form.numbers
    module.add(
        [
            f"LARGEST = {numbers and numbers.first(descending=True)}",
            f"SMALLEST = {numbers and numbers.first(descending=False)}",
            f"COUNT = {numbers.count() if numbers else 0}",
        ]
    )


def add_solutions(module: Module, analysis: Analysis, form: ClosedForm) -> None:
    module.require("collections.abc", "Iterator")
    body: Body = ["return iter(())"]
    if form.numbers and form.numbers.count() == 1:
        body = ["return iter([SMALLEST])"]
    elif form.numbers:
        module.require("itertools", "product")
        largest, smallest = (
            padded(form.numbers.first(descending), analysis.length)
            for descending in (True, False)
        )
        groups = _tied_positions(form, analysis.length)
        ties = [
            f"    ({[at + 1 for at in tied]}, {choices + 1}),"
            for tied in groups
            if (choices := int(largest[tied[0]]) - int(smallest[tied[0]]))
        ]
        rows = ["ties = [", *ties, "]"]
        # Black would take long over thousands of pairs, and change nothing.
        are_pairs = all(len(tied) <= 2 for tied in groups)
        body = [
            "# Tied digits rise together: their positions, and how many values they take.",
            *([Verbatim("\n".join(rows))] if are_pairs else rows),
            f"steps = [(sum(10 ** ({analysis.length} - at) for at in tied), n) for tied, n in ties]",
            "rises = [range(0, step * n, step) for step, n in steps]",
            "return map(sum, product([SMALLEST], *rises))",
        ]
    module.add(
        [
            Function(
                "solutions() -> Iterator[int]",
                "The valid numbers, in ascending order.",
                body,
            )
        ]
    )


def _tied_positions(form: ClosedForm, length: int) -> list[list[int]]:
    groups = list(map(positions_of, connected_groups(form.conditions or [])))
    free = set(range(length)).difference(*groups)
    return sorted([*groups, *([at] for at in free)])

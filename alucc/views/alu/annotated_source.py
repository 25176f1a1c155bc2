"""`alucc explain --lines`: the source, with each line's value and range."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from alucc.alu.analysis import Analysis
from alucc.views.alu.console_text import Table, paragraph
from alucc.views.alu.line_values import line_values
from alucc.views.alu.walkthrough import Run, shortened

# The stack of a program of 140 digits is still shown exactly.
_DIGITS_SHOWN = 200


def annotated_source(analysis: Analysis, run: Run | None) -> Iterator[RenderableType]:
    """With a run, what it left at each line takes the place of the line's range."""
    rows: list[list[str | Text]] = []
    for instruction, text, span, is_dead in line_values(analysis):
        line, outcome = instruction.span.line, str(span)
        if run and (state := run.states.get(line)):
            value = shortened(state[instruction.target], _DIGITS_SHOWN)
            outcome = f"{instruction.target} = {value}"
        elif run and run.fault and run.fault.instruction == instruction:
            outcome = "faults"
        elif run:
            break
        cells = [str(line), str(instruction), text, outcome, "dead" * is_dead]
        rows.append([Text.assemble((c, "dim")) if is_dead else c for c in cells])
    last = "For this number" if run else "Range"
    yield Table([">Line", "Instruction", "Value", last, ""], rows)
    yield paragraph(
        "A name such as z18 is that register after that line. A dead line changes "
        "nothing, or feeds only values that are known without it."
    )

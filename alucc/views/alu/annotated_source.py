"""`alucc explain --lines`: the source, with each line's value and range."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from alucc.alu.analysis import Analysis
from alucc.alu.optimize.line_values import line_values
from alucc.views.alu.console_text import Table, paragraph


def annotated_source(analysis: Analysis) -> Iterator[RenderableType]:
    rows: list[list[str | Text]] = []
    for instruction, text, span, is_dead in line_values(analysis):
        cells = [instruction.span.line, instruction, text, span, "dead" * is_dead]
        rows.append(
            [Text.assemble((str(c), "dim")) if is_dead else str(c) for c in cells]
        )
    yield Table([">Line", "Instruction", "Value", "Range", ""], rows)
    yield paragraph(
        "A name such as z18 is that register after that line. A dead line changes "
        "nothing, or feeds only values that are known without it."
    )

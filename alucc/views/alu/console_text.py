"""Lays out tables and paragraphs for a terminal. Users' text is never markup."""

import os
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from alucc.diagnostics import printable

_GAP = "  "
_LEAST_WIDTH = 8


def rendered(blocks: Iterable[RenderableType]) -> str:
    """The blocks, a blank line apart, in color if standard output shows it."""
    console = Console(
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
    )
    with console.capture() as capture:
        for number, block in enumerate(blocks):
            if number:
                console.line()
            console.print(block, crop=False)
    return "".join(f"{line.rstrip()}\n" for line in capture.get().split("\n")[:-1])


def paragraph(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


class Table:
    """Columns of narrow characters. The widest wraps if they do not fit.

    A heading that starts with `>` has its column flush right. Rich's own table takes
    a millisecond a row.
    """

    def __init__(
        self, headings: Sequence[str], rows: Iterable[Sequence[str | Text]]
    ) -> None:
        self._flush_right = [heading.startswith(">") for heading in headings]
        titles = [Text.assemble((heading.lstrip(">"), "bold")) for heading in headings]
        self._rows: list[Sequence[str | Text]] = [titles, *rows]

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> RenderResult:
        widths = [max(map(len, column)) for column in zip(*self._rows, strict=True)]
        excess = sum(widths) + len(_GAP) * (len(widths) - 1) - options.max_width
        widest = widths.index(max(widths))
        widths[widest] -= max(0, min(excess, widths[widest] - _LEAST_WIDTH))
        for row in self._rows:
            cells = [[cell] for cell in row]
            if len(cell := row[widest]) > widths[widest]:
                cells[widest] = [*Text.assemble(cell).wrap(console, widths[widest])]
            for parts in zip_longest(*cells, fillvalue=""):
                for part, width, right in zip(
                    parts, widths, self._flush_right, strict=True
                ):
                    padding = " " * (width - len(part))
                    yield Segment(padding * right)
                    yield from (
                        part.render(console)
                        if isinstance(part, Text)
                        else [Segment(part)]
                    )
                    yield Segment(padding * (not right) + _GAP)
                yield Segment.line()

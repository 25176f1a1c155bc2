"""Reads `.cells` files: rows of `.` and `O`, ragged or blank, with `!` comments."""

import re
import textwrap
from collections.abc import Iterator

import numpy as np

from alucc.diagnostics import CompileError, Source, Span, quoted, refuse_stray_bytes
from alucc.grids.box import Box
from alucc.grids.formats.gathering import PIECE_LENGTH, gathered
from alucc.grids.pattern import Pattern, Runs, runs_in

_DEAD, _ALIVE = b".", b"Oo*"
_STATES = bytes(byte in _ALIVE for byte in range(256))
_NOT_A_CELL = re.compile(r"[^.Oo*]")


def read_cells(source: Source) -> tuple[Pattern, Box]:
    """The live cells, and the box that the rows fill."""
    drawing = "".join(_without_comments(source.text)).strip("\n")
    if not drawing:
        raise CompileError("the file holds no pattern", source)
    if drawing[0].isspace():
        drawing = textwrap.dedent(drawing)
    data = drawing.encode("ascii", "replace")
    if data.translate(None, _DEAD + _ALIVE + b"\n"):
        raise _error(source, drawing)
    width = max(len(row) for rows in _batches_of_lines(drawing) for row in rows)
    return gathered(_live_runs(data), source), Box(0, 0, width, data.count(b"\n") + 1)


def _live_runs(drawing: bytes) -> Iterator[Runs]:
    """The live cells of a drawing that has a line for each row."""
    row = row_start = 0
    for start in range(0, len(drawing), PIECE_LENGTH):
        piece = drawing[start : start + PIECE_LENGTH]
        runs = runs_in(np.frombuffer(piece.translate(_STATES), np.uint8)[np.newaxis])
        breaks = np.flatnonzero(np.frombuffer(piece, np.uint8) == ord("\n"))
        row_starts = np.append(row_start - start, breaks + 1)
        rows = np.searchsorted(breaks, runs.columns)
        yield runs._replace(rows=rows + row, columns=runs.columns - row_starts[rows])
        row, row_start = row + len(breaks), start + int(row_starts[-1])


def _batches_of_lines(text: str) -> Iterator[list[str]]:
    """A list of all the lines would be many times the size of a narrow drawing."""
    start = 0
    while (end := text.find("\n", start + PIECE_LENGTH)) >= 0:
        yield text[start:end].split("\n")
        start = end + 1
    yield text[start:].split("\n")


def _without_comments(text: str) -> Iterator[str]:
    for lines in _batches_of_lines(text):
        yield "".join([f"{line.rstrip()}\n" for line in lines if not _is_comment(line)])


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("!")


def _error(source: Source, drawing: str) -> CompileError:
    """Point at the first character of the drawing that is no cell."""
    written = (
        (number, line.rstrip())
        for number, line in enumerate(source.lines(), 1)
        if line.strip() and not _is_comment(line)
    )
    rows = filter(None, drawing.split("\n"))
    number, indent, fault = next(
        (number, len(line) - len(row), fault)
        for (number, line), row in zip(written, rows, strict=True)
        if (fault := _NOT_A_CELL.search(row))
    )
    refuse_stray_bytes(source, number, fault.string, indent + 1)
    what = "space" if fault[0].isspace() else quoted(fault[0])
    return CompileError(
        f"unexpected {what} in the pattern",
        source,
        Span(number, indent + fault.start() + 1),
        help="in a .cells file . is dead, O or * is alive, and ! starts a line of comment",
    )

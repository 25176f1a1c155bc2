"""Reads `.cells` files: rows of `.` and `O`, ragged or blank, with `!` comments."""

import re
import textwrap

import numpy as np

from alucc.diagnostics import CompileError, Source, Span, quoted
from alucc.grids.box import Box, check_limits
from alucc.grids.patch import Patch

_DEAD, _ALIVE = b".", b"Oo*"
_STATES = bytes(byte in _ALIVE for byte in range(256))
_NOT_A_CELL = re.compile(r"[^.Oo*]")


def read_cells(source: Source, state_count: int) -> Patch:
    if state_count < 2:
        raise CompileError("these rules have no state for a live cell", source)
    lines = source.lines()
    rows = [line.rstrip() for line in lines if not _is_comment(line)]
    drawing = "\n".join(rows).strip("\n")
    if not drawing:
        raise CompileError("the file holds no pattern", source)
    if drawing[0].isspace():
        drawing = textwrap.dedent(drawing)
    data = drawing.encode("ascii", "replace")
    if data.translate(None, _DEAD + _ALIVE + b"\n"):
        raise _error(source, drawing)
    ragged = data.split(b"\n")
    box = Box(0, 0, max(map(len, ragged)), len(ragged))
    check_limits(box, "the pattern is", source)
    states = b"".join(row.ljust(box.width) for row in ragged).translate(_STATES)
    return Patch(np.frombuffer(states, np.uint8).reshape(box.height, box.width))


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
    what = "space" if fault[0].isspace() else quoted(fault[0])
    return CompileError(
        f"unexpected {what} in the pattern",
        source,
        Span(number, indent + fault.start() + 1),
        help="in a .cells file . is dead, O or * is alive, and ! starts a line of comment",
    )

"""Reads Life 1.05, which draws blocks of cells, and Life 1.06, which lists them."""

import re
from array import array
from collections.abc import Iterator, Sequence

import numpy as np

from alucc.ca.front.syntax import Word
from alucc.diagnostics import CompileError, Source, Span, refuse_stray_bytes
from alucc.grids.formats.gathering import PIECE_LENGTH, gathered
from alucc.grids.formats.header import Header, checked_span, spaced, word_of
from alucc.grids.pattern import Integers, Pattern, Runs

# Other lines that start so, such as #Remark, are comments.
_RULE = spaced(r"^ #R(?![^\W\dBbSs]) (?P<rule>[^\s:]+)(?::(?P<suffix>\S*))?")
_NORMAL_RULE = spaced("^ (?P<mark>#N) $")
_PAIR = r"([-+]?[0-9]{1,18})[\s,]++([-+]?[0-9]{1,18})"
_CELL = re.compile(_PAIR)
_BLOCK = re.compile(rf"#P(?:\s*+{_PAIR})?")
_ROW = re.compile(r"[.*Oo]*")
_STARTS_BLOCK = re.compile(r"#P(?![^\W\d])")


def read_lif_header(source: Source) -> Header:
    """The cells are given by their true places."""
    naming = _RULE.search(source.text)
    rule = word_of(source, naming, "rule")
    if not rule and (normal := _NORMAL_RULE.search(source.text)):
        rule = Word("B3/S23", checked_span(source, normal.start("mark"), 2))
    suffix = word_of(source, naming, "suffix")
    return Header(source, rule=rule, suffix=suffix, position=(0, 0))


def read_lif(source: Source, meanings: Sequence[int]) -> Pattern:
    """`meanings` has the state of the background, and then that of the listed cells."""
    rows, columns = _live_cells(source)
    # Blocks may overlap, and a cell may be listed twice.
    order = np.lexsort((columns, rows))
    rows, columns = rows[order], columns[order]
    is_new = np.ones(len(rows), np.bool)
    is_new[1:] = (rows[1:] != rows[:-1]) | (columns[1:] != columns[:-1])
    pieces = _runs_of_one(rows[is_new], columns[is_new], meanings[1])
    return gathered(pieces, source)._replace(background=meanings[0])


def _runs_of_one(rows: Integers, columns: Integers, state: int) -> Iterator[Runs]:
    for start in range(0, len(rows), PIECE_LENGTH):
        piece = slice(start, start + PIECE_LENGTH)
        ones = np.ones_like(rows[piece])
        yield Runs(
            rows[piece], columns[piece], ones, np.full(len(ones), state, np.uint8)
        )


def _live_cells(source: Source) -> tuple[Integers, Integers]:
    if not source.text.strip():
        raise CompileError("the file holds no pattern", source)
    rows, columns = array("q"), array("q")
    left = row = 0
    for number, line in enumerate(source.lines(), 1):
        line = line.strip()
        if cell := _CELL.fullmatch(line):
            columns.append(int(cell[1]))
            rows.append(int(cell[2]))
        elif line and _ROW.fullmatch(line):
            columns.extend([x for x, mark in enumerate(line, left) if mark != "."])
            rows.extend([row] * (len(columns) - len(rows)))
            row += 1
        elif block := _BLOCK.fullmatch(line):
            left, row = int(block[1] or 0), int(block[2] or 0)
        elif line and (not line.startswith("#") or _STARTS_BLOCK.match(line)):
            raise _error(source, number)
    return np.array(rows, np.int64), np.array(columns, np.int64)


def _error(source: Source, number: int) -> CompileError:
    line = source.lines()[number - 1]
    refuse_stray_bytes(source, number, line)
    return CompileError(
        "cannot read this line of the pattern",
        source,
        Span(number, 1, len(line)),
        help="Life 1.05 has a line #P X Y above each block of . and *, "
        "and Life 1.06 has a line X Y for each cell",
    )

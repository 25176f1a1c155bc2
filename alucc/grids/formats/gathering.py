"""Collects runs into a pattern, within the limits and in little memory."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alucc.diagnostics import CompileError, Source
from alucc.grids.box import MAX_CELLS, NOWHERE, Box
from alucc.grids.pattern import Cells, Integers, Pattern, Runs, runs_in

# How many characters or cells to take at once: their arrays then stay in the cache.
PIECE_LENGTH = 1 << 16
# As far as an endless plane numbers its tiles. A piece's counts then add up in 64 bits.
MAX_SIDE = 50_000_000_000


def gathered(pieces: Iterable[Runs], source: Source | None = None) -> Pattern:
    box, cells, parts = NOWHERE, 0, []
    for rows, columns, lengths, states in pieces:
        if not len(rows):
            continue
        left, top = int(columns.min()), int(rows.min())
        right, bottom = int((columns + lengths).max()), int(rows.max()) + 1
        box = box.union(Box(left, top, right - left, bottom - top))
        cells += int(lengths.sum())
        if cells > MAX_CELLS:
            message = f"the pattern has more than the limit of {MAX_CELLS:,} cells"
            raise CompileError(message, source)
        if max(box.width, box.height) > MAX_SIDE:
            raise too_wide(source)
        numbers = _narrowed(rows - top), _narrowed(columns - left), _narrowed(lengths)
        parts.append((left, top, Runs(*numbers, states)))
    return Pattern(_Pieces(parts, box), box)


def too_wide(source: Source | None) -> CompileError:
    message = f"the pattern spans more than the limit of {MAX_SIDE:,} cells"
    return CompileError(message, source)


def runs_of_cells(cells: Cells, background: int = 0) -> Iterator[Runs]:
    """In reading order."""
    height, width = cells.shape
    rows_a_block = max(1, PIECE_LENGTH // width)
    for top in range(0, height, rows_a_block):
        for left in range(0, width, PIECE_LENGTH):
            block = cells[top : top + rows_a_block, left : left + PIECE_LENGTH]
            runs = runs_in(block, background)
            yield runs._replace(rows=runs.rows + top, columns=runs.columns + left)


def _narrowed(numbers: Integers) -> NDArray[Any]:
    return numbers.astype(np.min_scalar_type(numbers.max()))


@dataclass(frozen=True)
class _Pieces:
    """Each part has its own corner, and narrow numbers that count from there."""

    parts: list[tuple[int, int, Runs]]
    box: Box

    def __iter__(self) -> Iterator[Runs]:
        for left, top, (rows, columns, lengths, states) in self.parts:
            yield Runs(
                rows.astype(np.int64) + (top - self.box.top),
                columns.astype(np.int64) + (left - self.box.left),
                lengths.astype(np.int64),
                states,
            )

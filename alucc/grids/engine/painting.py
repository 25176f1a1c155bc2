"""From runs of cells to the words of tiles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alucc.ca.backend.numba.runtime.board import Board
from alucc.ca.backend.numba.runtime.tiles import MARGIN, Kernels, Tiles, Words
from alucc.grids.pattern import Integers, Pattern, Runs


class Strokes(NamedTuple):
    """Runs that are cut to lie in one word each. Tiles are counted in bands and strips."""

    bands: Integers
    strips: Integers
    rows: Integers
    bits: Words
    states: NDArray[np.uint8]


def strokes(runs: Runs, left: int, top: int, columns: int, rows: int) -> Strokes:
    """The runs, moved to `left` and `top`, on tiles of so many columns and rows."""
    starts = runs.columns + left
    stops, firsts = starts + runs.lengths, starts // columns
    parts = (stops - 1) // columns - firsts + 1
    run = np.repeat(np.arange(len(parts)), parts)
    strips = np.arange(len(run)) + (firsts + parts - np.cumsum(parts))[run]
    start = np.maximum(starts[run] - strips * columns, 0)
    stop = np.minimum(stops[run] - strips * columns, columns)
    bands, within = np.divmod(runs.rows[run] + top, rows)
    bits = first_cells(stop) ^ first_cells(start)
    return Strokes(bands, strips, within, bits, runs.states[run])


def first_cells(counts: NDArray[np.integer]) -> Words:
    """Words in which so many cells are set."""
    return np.asarray(~(~np.uint64(0) >> counts.astype(np.uint64)) >> MARGIN)


def fill(tiles: Tiles, state: int) -> None:
    _, widths, heights = tiles.layout
    is_row = np.arange(tiles.words.shape[2]) < heights[:, None]
    for plane in range(tiles.words.shape[1]):
        if tiles.kernels.codes[state] >> plane & 1:
            tiles.words[:, plane] = is_row * first_cells(widths)[:, None]


def paint(
    words: Words, tiles: Integers, new: Strokes, codes: Sequence[int], background: int
) -> None:
    """Each stroke on its tile, over cells that are still background."""
    _, planes, rows = words.shape
    for plane in range(planes):
        bits = np.array(codes, np.uint64) >> plane & 1
        signs = (bits - bits[background])[new.states]
        places = (tiles * planes + plane) * rows + new.rows
        # Sums, since NumPy has no fast `at` for the bitwise operators.
        np.add.at(words.reshape(-1), places, new.bits * signs)


def painted_board(kernels: Kernels, pattern: Pattern, width: int, height: int) -> Board:
    """Not for a torus so thin that it is held in several copies."""
    board = Board(kernels, width, height)
    fill(board, pattern.background)
    left, top, _, _ = pattern.box
    for runs in pattern.pieces:
        new = strokes(runs, left, top, board.columns, board.rows)
        tiles = 1 + new.bands * board.strips + new.strips
        paint(board.words, tiles, new, kernels.codes, pattern.background)
    return board

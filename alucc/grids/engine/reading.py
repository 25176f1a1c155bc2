"""The cells of an endless plane: in a window, or as runs."""

from collections.abc import Iterator

import numpy as np

from alucc.ca.backend.numba.runtime.board import spread_codes
from alucc.grids.box import Box
from alucc.grids.engine.plane import SIDE, Plane
from alucc.grids.pattern import Cells, Integers, Runs, runs_in

# The words that are spread into cells at a time, so that those stay in cache.
_PIECE_WORDS = 1 << 13


def window(plane: Plane, box: Box) -> Cells:
    box = box.moved(-plane.left, -plane.top)
    first, last = box.left // SIDE, (box.right - 1) // SIDE
    tiles = plane.occupied()
    _, strips = plane.bands_and_strips(tiles)
    cells = np.full((box.height, box.width), plane.background, np.uint8)
    tiles = tiles[(strips >= first) & (strips <= last)]
    for rows, strips, states in _rows_of(plane, tiles, box):
        words, columns = (states != plane.background).nonzero()
        across = strips[words] * SIDE + columns - box.left
        seen = (across >= 0) & (across < box.width)
        cells[rows[words[seen]] - box.top, across[seen]] = states[words, columns][seen]
    return cells


class PlaneRuns:
    """In reading order from the corner of `box`, and each as long as it can be."""

    def __init__(self, plane: Plane, box: Box) -> None:
        self._plane = plane
        self._box = box.moved(-plane.left, -plane.top)

    def __iter__(self) -> Iterator[Runs]:
        plane, box = self._plane, self._box
        for word_rows, strips, states in _rows_of(plane, plane.occupied(), box):
            cut = runs_in(states, plane.background)
            rows = word_rows[cut.rows] - box.top
            columns = strips[cut.rows] * SIDE + cut.columns - box.left
            # A run may go on in the next word.
            is_first = np.ones(len(rows), np.bool)
            is_first[1:] = (rows[1:] != rows[:-1]) | (cut.states[1:] != cut.states[:-1])
            is_first[1:] |= columns[1:] != columns[:-1] + cut.lengths[:-1]
            firsts = is_first.nonzero()[0]
            lengths = np.add.reduceat(cut.lengths, firsts)
            yield Runs(rows[firsts], columns[firsts], lengths, cut.states[firsts])


def _rows_of(
    plane: Plane, tiles: Integers, box: Box
) -> Iterator[tuple[Integers, Integers, Cells]]:
    """The occupied words in the box's rows, whole rows at a time: row, strip and cells."""
    bands, strips = plane.bands_and_strips(tiles)
    which, within = (plane.words[tiles] != plane.words[0]).any(1).nonzero()
    rows = bands[which] * SIDE + within
    order = rows.argsort(kind="stable")
    order = order[(rows[order] >= box.top) & (rows[order] < box.bottom)]
    cuts = np.unique(rows[order].searchsorted(rows[order[::_PIECE_WORDS]]))
    for piece in np.split(order, cuts)[1:]:
        words = plane.words[tiles[which[piece]], :, within[piece]]
        # A plane has no edges, so its codes are the states' numbers.
        yield rows[piece], strips[which[piece]], spread_codes(words.T)

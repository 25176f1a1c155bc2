"""Cells that are few for their space, held as runs of one state."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alucc.grids.box import Box

# State numbers, indexed by row and then column.
Cells = NDArray[np.uint8]
Integers = NDArray[np.int64]


class Runs(NamedTuple):
    """Stretches along rows, each of one state other than the background."""

    rows: Integers
    columns: Integers
    lengths: Integers
    states: NDArray[np.uint8]


class Pattern(NamedTuple):
    """`box` is tight around the runs, which count from its corner and never overlap."""

    pieces: Iterable[Runs]
    box: Box
    background: int = 0


def runs_in(cells: Cells, background: int = 0) -> Runs:
    """In reading order, and each as long as it can be."""
    is_first = np.ones(cells.shape, np.bool)
    is_first[:, 1:] = cells[:, 1:] != cells[:, :-1]
    starts = np.flatnonzero(is_first)
    states = cells.ravel()[starts]
    kept = np.flatnonzero(states != background)
    ends = np.append(starts, cells.size)[kept + 1]
    starts = starts[kept]
    rows = starts // max(1, cells.shape[1])
    return Runs(rows, starts - rows * cells.shape[1], ends - starts, states[kept])


def painted(pattern: Pattern, width: int, height: int) -> Cells:
    """The bounded grid that a pattern lies on."""
    # Each run changes the state where it starts and back where it ends, modulo 256.
    changes = np.zeros(width * height + 1, np.uint8)
    changes[0] = pattern.background
    for rows, columns, lengths, states in pattern.pieces:
        starts = (rows + pattern.box.top) * width + columns + pattern.box.left
        changes[starts] += states - np.uint8(pattern.background)
        changes[starts + lengths] -= states - np.uint8(pattern.background)
    return changes.cumsum(dtype=np.uint8, out=changes)[:-1].reshape(height, width)

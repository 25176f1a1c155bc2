"""One cell to stand for each square of them, so that a large grid fits on a screen."""

import numpy as np

from alucc.grids.box import Box
from alucc.grids.pattern import Cells
from alucc.grids.world import World

# More cells than this are slow to draw, and no screen shows them all.
LARGE_VIEW = 1 << 22


def sampled(cells: Cells, side: int) -> Cells:
    """One cell of each square: its highest or, if that would hide the gaps, its first."""
    bands = [cells[top : top + side].max(axis=0) for top in range(0, len(cells), side)]
    highest: Cells = np.maximum.reduceat(bands, range(0, len(cells[0]), side), axis=1)
    is_crowded = 2 * np.count_nonzero(highest) > highest.size
    return cells[::side, ::side] if is_crowded else highest


def shrunk(world: World, view: Box, side: int) -> Cells:
    """A view of all of a world's rows. On a plane, the cost follows the pattern's runs."""
    if world.size:
        return sampled(world.cells(), side)
    pieces, box, background = world.pattern()
    shape = -(-view.height // side), -(-view.width // side)
    canvas = np.full(shape, background, np.uint8)
    for rows, columns, lengths, states in pieces:
        lefts = columns + (box.left - view.left)
        firsts = np.maximum(0, lefts // side)
        ends = np.minimum(shape[1], (lefts + lengths - 1) // side + 1)
        widths = np.maximum(0, ends - firsts)
        starts = (rows + (box.top - view.top)) // side * shape[1] + firsts
        within = np.arange(widths.sum()) - np.repeat(widths.cumsum() - widths, widths)
        canvas.ravel()[np.repeat(starts, widths) + within] = np.repeat(states, widths)
    return canvas

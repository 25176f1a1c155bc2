"""Random grids."""

from random import Random

import numpy as np

from alucc.diagnostics import CompileError
from alucc.grids.formats.gathering import PIECE_LENGTH
from alucc.grids.pattern import Cells

_DRAWS = 1 << 16


def random_cells(
    size: tuple[int, int], states: int, share: float, seed: int | None
) -> Cells:
    """Exactly that share of the cells, dealt evenly to the states after the first."""
    if states < 2:
        raise CompileError("these rules have no state for a live cell")
    width, height = size
    filled = round(share * width * height)
    dealt = [len(range(turn, filled, states - 1)) for turn in range(states - 1)]
    cells = _shuffled([width * height - filled, *dealt], Random(seed))
    return cells.reshape(height, width)


def _shuffled(counts: list[int], random: Random) -> Cells:
    """So many of each state, in any order with equal chance.

    Drawing each cell alone and mending the counts is several times as fast as a shuffle.
    """
    cells = np.empty(sum(counts), np.uint8)
    draws = np.array(counts) * _DRAWS // cells.size
    # The commonest state gets the odd draws, since its cells are the quickest to find.
    draws[draws.argmax()] += _DRAWS - draws.sum()
    state_by_draw = np.arange(len(counts), dtype=np.uint8).repeat(draws)
    surplus = -np.array(counts)
    for start in range(0, cells.size, PIECE_LENGTH):
        piece = cells[start : start + PIECE_LENGTH]
        piece[:] = state_by_draw.take(
            np.frombuffer(random.randbytes(2 * piece.size), "<u2")
        )
        surplus += np.bincount(piece, minlength=len(counts))
    for lacking in np.repeat(range(len(counts)), np.maximum(0, -surplus)):
        while surplus[cells[place := random.randrange(cells.size)]] <= 0:
            pass
        surplus[cells[place]] -= 1
        cells[place] = lacking
    return cells

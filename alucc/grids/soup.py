"""Random grids."""

import numpy as np

from alucc.diagnostics import CompileError
from alucc.grids.space import Space
from alucc.grids.start import Start


def random_start(space: Space, share: float, seed: int | None) -> Start:
    """Exactly that share of the cells, dealt evenly to the states after the first."""
    assert space.size
    width, height = space.size
    others = len(space.rules.names) - 1
    if not others:
        raise CompileError("these rules have no state for a live cell")
    cells = np.zeros(width * height, np.uint8)
    filled = cells[: round(share * cells.size)]
    for state in range(others):
        filled[state::others] = state + 1
    # Unlike Generator, RandomState gives the same order in every version of NumPy.
    np.random.RandomState(np.random.PCG64(seed)).shuffle(cells)
    return Start(cells.reshape(height, width), space.size, space.edges_or_declared)

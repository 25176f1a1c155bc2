"""Running a grid: for so many steps, or until it settles."""

import operator
from collections.abc import Callable
from copy import copy
from math import isqrt

from alucc.ca.backend.interface import Board
from alucc.ca.backend.runtime.grid import Grid
from alucc.ca.backend.runtime.run import Run
from alucc.ca.backend.runtime.written import _take_steps


def step(
    grid: "Grid", n: int = 1, progress: Callable[[int], object] | None = None
) -> "Grid":
    """The grid after `n` steps. A long run tells `progress` how many are done."""
    if operator.index(n) < 0:
        raise ValueError("steps cannot be taken back")
    board = _board_of(grid)
    Run(board, _take_steps, int(n), progress).advance(int(n))
    return Grid(copy(board))


def settle(
    grid: "Grid",
    limit: int = 1_000_000,
    progress: Callable[[int], object] | None = None,
) -> int:
    """The first step that changes nothing. Raises NeverSettles or LimitReached."""
    run = Run(_board_of(grid), _take_steps, operator.index(limit), progress)
    # Most grids that settle do so within several hundred steps, before the first look.
    if lap := run.find_lap(run.limit // 64, stride=12):
        raise NeverSettles(Run(run.board, _take_steps, 4 * lap).look(isqrt(lap) + 1))
    if not run.is_still:
        raise LimitReached(limit)
    return run.done + 1


class NeverSettles(Exception):
    def __init__(self, period: int) -> None:
        self.period = period

    def __str__(self) -> str:
        return f"the grid never settles: it repeats every {self.period:,} steps"


class LimitReached(Exception):
    def __init__(self, limit: int) -> None:
        self.limit = limit

    def __str__(self) -> str:
        return f"the grid is still changing at step {self.limit:,}"


def _board_of(grid: "Grid") -> "Board":
    if not isinstance(grid, Grid):
        raise TypeError("expected this module's Grid, as from Grid.parse(text)")
    return copy(grid._board)

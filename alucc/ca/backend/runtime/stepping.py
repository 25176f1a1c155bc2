"""Running a grid: for so many steps, or until it settles."""

import operator
from collections.abc import Callable

from alucc.ca.backend.runtime.grid import Grid
from alucc.ca.backend.runtime.int_planes import _Planes


class NeverSettles(Exception):
    """The grid has come back to an earlier state, and will every `period` steps."""

    def __init__(self, period: int) -> None:
        super().__init__(period)
        self.period = period

    def __str__(self) -> str:
        return f"the grid never settles: it repeats every {self.period:,} steps"


class LimitReached(Exception):
    """In `limit` steps the grid did not settle, and was not seen to repeat."""

    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.limit = limit

    def __str__(self) -> str:
        return f"the grid is still changing at step {self.limit:,}"


def step(
    grid: Grid, n: int = 1, progress: Callable[[int], object] | None = None
) -> Grid:
    """The grid after `n` steps. A long run tells `progress` how many are done."""
    n = operator.index(n)
    if n < 0:
        raise ValueError("steps cannot be taken back")
    planes, _ = _planes_of(grid).advance(n, _reporter(progress, 0))
    return Grid(planes)


def settle(
    grid: Grid, limit: int = 1_000_000, progress: Callable[[int], object] | None = None
) -> int:
    """The number of the first step that changes nothing.

    Raises NeverSettles on a cycle, and LimitReached after `limit` steps. A long run
    tells `progress` how many steps are done.
    """
    limit = operator.index(limit)
    # Brent's method: watch for one marked grid, and mark a new one ever more rarely.
    # Small grids step faster than they can be marked, so they start later.
    planes = mark = _planes_of(grid)
    done = marked_at = 0
    next_mark = max(1, min(limit // 8, 1024, 2**24 // (grid.width * grid.height)))
    while done < limit:
        quiet = min(next_mark, limit) - done - 1
        planes, skipped = planes.advance(quiet, _reporter(progress, done), mark)
        after, _ = planes.advance(1, _reporter(progress, done + skipped))
        done += skipped + 1
        if after == planes:
            return done
        if after == mark:
            raise NeverSettles(done - marked_at)
        planes = after
        if done == next_mark:
            mark, marked_at, next_mark = planes, done, 2 * done
    raise LimitReached(limit)


def _planes_of(grid: Grid) -> "_Planes":
    """Another module's grid would follow that module's rules."""
    if not isinstance(grid, Grid):
        raise TypeError("expected this module's Grid, as from Grid.parse(text)")
    return grid._planes


def _reporter(
    progress: Callable[[int], object] | None, before: int
) -> Callable[[int], object]:
    return lambda done: progress and progress(before + done)

"""Runs a bounded grid until it settles or repeats."""

from collections.abc import Callable
from typing import NamedTuple

from alucc.grids.world import World


class Fate(NamedTuple):
    """Neither is known if the limit came first."""

    settles: int | None = None
    period: int | None = None

    def __str__(self) -> str:
        if self.period:
            return f"never settles: it repeats every {self.period} steps"
        return f"settles at step {self.settles}"


def find_fate(world: World, limit: int, progress: Callable[[int], None]) -> Fate:
    """Most grids are done before Numba could start, so Python gets that long to try."""
    engine, grid = world.engine, world.grid
    cells = grid.width * grid.height
    for budget in engine.python_budgets(cells):
        fate = _settle(world, int(min(budget, limit)), progress)
        if fate != Fate() or budget >= limit:
            return fate
    module = engine.module(cells, limit)
    if module is not world.module:
        world = World(engine, module, module.Grid.from_bytes(bytes(grid), grid.width))
    return _settle(world, limit, progress)


def _settle(world: World, limit: int, progress: Callable[[int], None]) -> Fate:
    try:
        return Fate(settles=world.module.settle(world.grid, limit, progress))
    except world.module.NeverSettles as cycle:
        return Fate(period=cycle.period)
    except world.module.LimitReached:
        return Fate()

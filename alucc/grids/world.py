"""A grid in its space, bounded or endless, and the way to take it through time."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import ModuleType
from typing import TYPE_CHECKING

from alucc.grids.box import Box, check_limits
from alucc.grids.engine import Engine
from alucc.grids.grid import Grid

if TYPE_CHECKING:
    from alucc.grids.patch import Cells, Patch

# How long to run between looks for a repeat. A call has a cost, so it takes many steps.
_STRIDE_SECONDS = 0.1
_LEAST_STRIDE = 64
_LEAST_ROOM = 64


@dataclass(frozen=True)
class World:
    """On an endless plane, `grid` is a torus with its corner at `left` and `top`.

    Its margins are so wide that for `room` more steps nothing can cross them.
    """

    engine: Engine
    module: ModuleType
    grid: Grid
    left: int = 0
    top: int = 0
    room: int | None = None

    @classmethod
    def bounded(cls, engine: Engine, cells: "Cells") -> "World":
        module = engine.module(cells.size)
        return cls(engine, module, module.Grid.from_array(cells))

    @classmethod
    def endless(cls, engine: Engine, patch: "Patch") -> "World":
        room, box = _room_around(patch.box.or_one_cell(), engine)
        torus = cls.bounded(engine, patch.seen_through(box))
        return replace(torus, left=box.left, top=box.top, room=room)

    @property
    def is_endless(self) -> bool:
        return self.room is not None

    @property
    def is_one_row(self) -> bool:
        return self.grid.height == 1

    def patch(self) -> "Patch":
        """The whole of a bounded grid, or all of a plane that is not background."""
        import numpy as np

        from alucc.grids.patch import Patch

        patch = Patch(np.asarray(self.grid, np.uint8), self.left, self.top)
        return patch.cropped() if self.is_endless else patch

    def after(self, steps: int, progress: Callable[[int], None]) -> "World":
        """Once the cells come back to how they were, whole laps are skipped."""
        world = mark = self
        done = marked_at = 0
        stride = _LEAST_STRIDE
        while done < steps:
            started = time.monotonic()
            if world.room == 0:
                world = World.endless(world.engine, world.patch())
            taken = min(stride, steps - done, world.room or stride)
            world = world._stepped(taken, done, progress)
            done += taken
            if world.grid == mark.grid:
                laps = (steps - done) // (done - marked_at)
                done += laps * (done - marked_at)
                world = world._drifted(mark, laps)
            if done >= 2 * marked_at:
                mark, marked_at = world, done
            if taken == stride and time.monotonic() - started < _STRIDE_SECONDS / 2:
                stride *= 2
            elif time.monotonic() - started > 4 * _STRIDE_SECONDS:
                stride = max(_LEAST_STRIDE, stride // 2)
            progress(done)
        return world

    def _stepped(
        self, steps: int, before: int, progress: Callable[[int], None]
    ) -> "World":
        grid = self.module.step(self.grid, steps, lambda done: progress(before + done))
        return replace(self, grid=grid, room=self.room and self.room - steps)

    def _drifted(self, earlier: "World", laps: int) -> "World":
        """Moved as far again as it has come since `earlier`, `laps` times over."""
        left = self.left + laps * (self.left - earlier.left)
        return replace(self, left=left, top=self.top + laps * (self.top - earlier.top))


def _room_around(pattern: Box, engine: Engine) -> tuple[int, Box]:
    """A number of steps, and a box that the pattern cannot leave in that time."""
    across, down = engine.reach
    # Wide margins are wasted work, and narrow ones have to be renewed often.
    sides = [(pattern.width, across), (pattern.height, down)]
    eighths = [side // (8 * reach) for side, reach in sides if reach]
    room = max(_LEAST_ROOM, min(eighths, default=engine.steps))
    room = max(1, min(room, engine.steps))
    while room > 1 and not pattern.grown(across * room, down * room).within_limits():
        room //= 2
    box = pattern.grown(across * room, down * room)
    check_limits(box, "the pattern needs a grid of", help="bound it with --size")
    return room, box

"""A grid under its rules, bounded or endless."""

import os
from collections.abc import Callable, Iterator
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from alucc.diagnostics import CompileError, Source
from alucc.grids.box import NOWHERE, Box, check_limits
from alucc.grids.rules import Rules
from alucc.grids.start import Start

if TYPE_CHECKING:
    from alucc.grids.pattern import Cells, Pattern

Progress = Callable[[int], object] | None


class Fate(NamedTuple):
    settles: int | None
    period: int | None
    start: int
    shift: tuple[int, int] | None
    world: "World"


class StillChanging(CompileError):
    def __init__(self, limit: int) -> None:
        super().__init__(
            f"the grid is still changing at step {limit:,}, and no cycle has shown"
        )
        self.limit = limit


class World:
    rules: Rules
    size: tuple[int, int] | None
    edges: str
    generation: int
    background: int
    box: Box

    def __init__(
        self,
        rules: Source,
        grid: Any,
        *,
        size: tuple[int, int] | None = None,
        edges: str | None = None,
        backend: str | None = None,
    ) -> None:
        from alucc.grids.opening import open_grid

        ready = Rules(rules, backend)
        self._begin(ready, open_grid(ready, grid, size, edges))

    @classmethod
    def begin(cls, rules: Rules, start: Start) -> "World":
        world = cls.__new__(cls)
        world._begin(rules, start)
        return world

    def _begin(self, rules: Rules, start: Start) -> None:
        import numpy as np

        from alucc.grids.pattern import Pattern

        self.rules = rules
        cells, self.size, self.edges, self.generation = start
        self.background = 0
        if not isinstance(cells, Pattern):
            self._cells = np.asarray(cells, np.uint8)
            self.box = Box(0, 0, *self._cells.shape[::-1])
            return
        self.box = Box(0, 0, *self.size) if self.size else cells.box
        check_limits(self.box, "the pattern is")
        self._cells = np.full(self.box[:1:-1], cells.background, np.uint8)
        self.background = 0 if self.size else cells.background
        left, top = cells.box.left - self.box.left, cells.box.top - self.box.top
        for runs in cells.pieces:
            for y, x, length, state in zip(*runs, strict=True):
                self._cells[top + y, left + x : left + x + length] = state

    def step(self, n: int = 1, progress: Progress = None) -> "World":
        import numpy as np

        module = self.rules.module(self.edges if self.size else "wrap")
        world = copy(self)
        world.generation += n
        margin = 0 if self.size else max(self.rules.automaton.reach) * n + 1
        box = self.box.grown(margin, margin)
        grid = module.Grid.from_array(self.cells(box))
        world._cells = np.asarray(module.step(grid, n, progress))
        if not self.size:
            world.background = int(world._cells[0, 0])
            ys, xs = np.nonzero(world._cells != world.background)
            world.box, wide = NOWHERE, world._cells
            world._cells = wide[:0, :0]
            if len(ys):
                world._cells = wide[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
                corner = box.left + int(xs.min()), box.top + int(ys.min())
                world.box = Box(*corner, *world._cells.shape[::-1])
        return world

    def solve(self, limit: int = 1_000_000, progress: Progress = None) -> Fate:
        seen: dict[object, World] = {}
        world = self
        for done in range(limit + 1):
            key = world._cells.shape, world._cells.tobytes(), world.background
            first = seen.setdefault(key, world)
            if first is not world:
                start = first.generation - self.generation
                shift = world.box.left - first.box.left, world.box.top - first.box.top
                known = None if self.size else shift
                if done == start + 1 and shift == (0, 0):
                    return Fate(done, None, start, known, first)
                return Fate(None, done - start, start, known, first)
            world = world.step()
        raise StillChanging(limit)

    def census(
        self, steps: int, every: int = 1, progress: Progress = None
    ) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Step 0, every so many steps after it, and the last."""
        world, done = self, 0
        for step in [*range(0, steps, every), steps]:
            world, done = world.step(step - done), step
            counts = world.population
            yield step, tuple(counts.get(name, 0) for name in self.rules.names)

    @property
    def population(self) -> dict[str, int]:
        return {
            name: int((self._cells == state).sum())
            for state, name in enumerate(self.rules.names)
            if self.size or state != self.background
        }

    def cells(self, box: Box | None = None) -> "Cells":
        import numpy as np

        box = box or self.box.or_one_cell()
        check_limits(box, "the pattern is")
        window = np.full((box.height, box.width), self.background, np.uint8)
        ys, xs = np.nonzero(self._cells != self.background)
        rows, columns = ys + self.box.top - box.top, xs + self.box.left - box.left
        seen = (rows >= 0) & (rows < box.height)
        seen &= (columns >= 0) & (columns < box.width)
        window[rows[seen], columns[seen]] = self._cells[ys[seen], xs[seen]]
        return window

    def pattern(self) -> "Pattern":
        from alucc.grids.pattern import Pattern, runs_in

        runs = runs_in(self._cells, self.background)
        if not len(runs.rows):
            return Pattern([], NOWHERE, self.background)
        left, top = int(runs.columns.min()), int(runs.rows[0])
        width = int((runs.columns + runs.lengths).max()) - left
        box = Box(left, top, width, int(runs.rows[-1]) + 1 - top)
        runs = runs._replace(rows=runs.rows - top, columns=runs.columns - left)
        return Pattern([runs], box.moved(*self.box[:2]), self.background)

    def save(self, path: str | os.PathLike[str]) -> None:
        from alucc.grids.saving import save

        save(self, path)

    def _repr_png_(self) -> bytes | None:
        from alucc.grids.saving import png_bytes

        return png_bytes(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return self.cells().astype(dtype or "uint8")

    def __str__(self) -> str:
        return str(self.rules.module(self.edges).Grid.from_array(self.cells()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> object:
        return self.box, self.background, self._cells.tobytes()

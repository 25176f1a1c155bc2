"""A grid under its rules, bounded or endless."""

import operator
import os
from collections.abc import Generator
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from alucc.ca.backend.interface import Board, Steppable
from alucc.diagnostics import CompileError
from alucc.grids.box import Box, check_limits
from alucc.grids.engine.boards import Boards
from alucc.grids.engine.census import Census, Counts
from alucc.grids.engine.journey import Journey, Progress, Shift
from alucc.grids.rules import Rows, Rules
from alucc.grids.start import Start
from alucc.sources import SourceLike, opened

if TYPE_CHECKING:
    from alucc.grids.engine.plane import Plane
    from alucc.grids.pattern import Cells, Pattern

_SPARSE_HELP: dict[str, Any] = {
    "help": "save it as .rle, which stores only the cells that differ from the background",
    "command_help": "write it with -o FILE.rle, or count its cells with --json",
}


class Fate(NamedTuple):
    """How a world ends. `start` is the first step whose grid comes back, as `world`.

    It either `settles` at a step or has a `period`. Only an endless plane has a `shift`.
    """

    settles: int | None
    period: int | None
    start: int
    shift: Shift | None
    world: "World"


class StillChanging(CompileError):
    """In `limit` steps a world did not settle, and was not seen to repeat."""

    def __init__(self, limit: int) -> None:
        super().__init__(
            f"the grid is still changing at step {limit:,}, and no cycle has shown"
        )
        self.limit = limit

    def __reduce__(self) -> tuple[Any, ...]:
        return StillChanging, (self.limit,)


class World:
    """A grid under its rules, bounded or endless. It never changes: `step` gives another.

    `rules` is a source, or a name such as "life". `grid` is rows of glyphs as a `str`, a
    file as a `Path`, or an array of state numbers.
    """

    def __init__(
        self,
        rules: SourceLike,
        grid: Any,
        *,
        size: tuple[int, int] | None = None,
        edges: str | None = None,
        backend: str | None = None,
    ) -> None:
        from alucc.grids.opening import open_grid

        ready = Rules(opened(rules, "ca"), backend)
        self._begin(ready, open_grid(ready, grid, size, edges))

    @classmethod
    def begin(cls, rules: Rules, start: Start) -> "World":
        world = cls.__new__(cls)
        world._begin(rules, start)
        return world

    def _begin(self, rules: Rules, start: Start) -> None:
        self._boards = Boards(rules, start.edges if start.size else "wrap")
        self._board = self._boards.first(start)
        self._size, self._generation = start.size, start.generation

    @property
    def rules(self) -> Rules:
        return self._boards.rules

    @property
    def size(self) -> tuple[int, int] | None:
        """The width and the height, or None on an endless plane."""
        return self._size

    @property
    def edges(self) -> str:
        return self._boards.edges

    @property
    def generation(self) -> int:
        """The steps taken so far, those before its file was saved included."""
        return self._generation

    @property
    def background(self) -> int:
        """The number of the state that fills an endless plane, or else 0."""
        return 0 if self._size else self._plane.background

    @property
    def box(self) -> Box:
        """The whole of a bounded grid, or what differs from a plane's background."""
        return Box(0, 0, *self._size) if self._size else self._pattern_box

    @property
    def population(self) -> dict[str, int]:
        counts = zip(self.rules.names, self._counts(self._board), strict=True)
        return {name: count for name, count in counts if count is not None}

    def step(self, n: int = 1, progress: Progress = None) -> "World":
        """The world `n` steps on. Laps of a cycle are skipped."""
        n = _whole(n, "steps cannot be taken back")
        journey = Journey(self._boards, copy(self._board), n, progress)
        return self._later(journey.go_to(n), n)

    def solve(self, limit: int = 1_000_000, progress: Progress = None) -> Fate:
        """Raises StillChanging if that does not show within `limit` steps."""
        limit = _whole(limit, "the limit cannot be negative")
        cycle = Journey(self._boards, copy(self._board), limit, progress).find_cycle()
        if cycle is None:
            raise StillChanging(limit)
        start, period, shift, board = cycle
        world, moved = self._later(board, start), None if self._size else shift
        if (period, shift) == (1, (0, 0)):
            return Fate(start + 1, None, start, moved, world)
        return Fate(None, period, start, moved, world)

    def census(
        self, steps: int, every: int = 1, progress: Progress = None
    ) -> Generator[tuple[int, Counts], None, "World"]:
        """Counts at step 0, every so many after it, and the last. Returns that world."""
        steps = _whole(steps, "steps cannot be taken back")
        every = 1 + _whole(every - 1, "every must be at least 1")
        census = Census(
            self._boards, copy(self._board), steps, every, self._counts, progress
        )
        yield from census.rows()
        return self._later(census.board, steps)

    def cells(self, box: tuple[int, int, int, int] | None = None) -> "Cells":
        """State numbers in a window, which is `self.box` by default."""
        import numpy as np

        from alucc.grids.engine.reading import window

        box = Box(*box) if box else self.box.or_one_cell()
        check_limits(box, "the pattern is", **_SPARSE_HELP)
        if not self._size:
            return window(self._plane, box)
        whole = np.asarray(self._rows)
        if box == self.box:
            return whole.copy()
        cells = np.zeros((box.height, box.width), np.uint8)
        left, top = max(0, box.left), max(0, box.top)
        part = whole[top : max(0, box.bottom), left : max(0, box.right)]
        cells[top - box.top :, left - box.left :][: len(part), : part.shape[1]] = part
        return cells

    def pattern(self) -> "Pattern":
        """What differs from an endless plane's background."""
        from alucc.grids.engine.reading import PlaneRuns
        from alucc.grids.pattern import Pattern

        return Pattern(PlaneRuns(self._plane, self.box), self.box, self.background)

    def save(self, path: str | os.PathLike[str]) -> None:
        """In the format that the name asks for: .rle, .png, .gif, or rows of glyphs."""
        from alucc.grids.saving import save

        save(self, path)

    def __getitem__(self, place: tuple[int, int]) -> str:
        """The name of the state at a row and a column."""
        if not isinstance(place, tuple) or len(place) != 2:
            raise TypeError("a cell is found by its row and column, as in world[2, 5]")
        row, column = map(operator.index, place)
        if not self._size:
            return self.rules.names[self._plane.state_at(column, row)]
        width, height = self._size
        if not (-height <= row < height and -width <= column < width):
            raise IndexError(f"a grid of {self.box} has no cell [{row}, {column}]")
        return self.rules.names[
            self._rows.states[row % height * width + column % width]
        ]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("a world's cells are packed, so an array must be a copy")
        return self.cells().astype(dtype or "uint8", copy=False)

    def __str__(self) -> str:
        if self._size:
            states, width = cast(Board, self._board).unpack(), self._size[0]
        else:
            states, width = bytearray(self.cells().data), self.box.or_one_cell().width
        return str(self._boards.module._write_rows(states, width))

    def __repr__(self) -> str:
        space = f"{self.box}" if self._size else "endless"
        return f"<World of {self.rules.source.title}, {space}, at step {self._generation:,}>"

    def _repr_png_(self) -> bytes:
        from alucc.grids.saving import png_bytes

        return png_bytes(self)

    def __eq__(self, other: object) -> bool:
        """The same rules, edges and cells, in the same place, whatever the generation."""
        if not isinstance(other, World):
            return NotImplemented
        if (self._size, self.edges) != (other._size, other.edges):
            return False
        if (
            self.rules.automaton.without_lines()
            != other.rules.automaton.without_lines()
        ):
            return False
        if type(self._board) is type(other._board):
            return self._board == other._board
        return self._rows.states == other._rows.states

    def __hash__(self) -> int:
        if self._size:
            return hash(bytes(cast(Board, self._board).unpack()))
        return hash((self.box, self._board.digest()))

    def __reduce__(self) -> tuple[Any, ...]:
        cells: Rows | Pattern
        if self._size:
            cells = Rows(cast(Board, self._board).unpack(), self._size[0])
        else:
            cells = (pattern := self.pattern())._replace(pieces=list(pattern.pieces))
        start = Start(cells, self._size, self.edges, self._generation)
        return World.begin, (self.rules, start)

    @property
    def _plane(self) -> "Plane":
        return cast("Plane", self._board)

    @cached_property
    def _pattern_box(self) -> Box:
        return self._plane.box()

    @cached_property
    def _rows(self) -> Rows:
        board = cast(Board, self._board)
        return Rows(board.unpack(), board.width)

    def _later(self, board: Steppable, steps: int) -> "World":
        world = World.__new__(World)
        world._boards, world._board = self._boards, copy(board)
        world._size, world._generation = self._size, self._generation + steps
        return world

    def _counts(self, board: Steppable) -> Counts:
        states = range(len(self.rules.names))
        if not self._size:
            background = cast("Plane", board).background
            return tuple(None if n == background else board.count(n) for n in states)
        others = [board.count(state) for state in states[1:]]
        return self._size[0] * self._size[1] - sum(others), *others


def _whole(number: int, complaint: str) -> int:
    if operator.index(number) < 0:
        raise ValueError(complaint)
    return int(number)

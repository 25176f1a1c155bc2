"""A board on its way through time: laps skipped, and the cycle that it ends in."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from math import isqrt
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from alucc.ca.backend.interface import Board, Steppable
from alucc.ca.backend.runtime.run import Run
from alucc.diagnostics import CompileError, Span
from alucc.grids.engine.boards import Boards

if TYPE_CHECKING:
    from alucc.grids.engine.plane import Plane

Progress = Callable[[int], object] | None
Shift = tuple[int, int]

# A search for a cycle pauses for at most so many steps. A run that is short enough to
# finish without one pauses for longer, so that looking costs it little.
_LONGEST_PAUSE = 1 << 14
_SHORT_RUN = 1 << 24
# With several groups of phases, a step costs more than a digest, so each gets one.
_COSTLY_STEPS = 1024
# Python's speed is known after the first of these. A job that would take it longer than
# the second probably counts on a cycle, and Python may find that before Numba starts.
_TRIAL_SECONDS = 0.025
_PLAUSIBLE_SECONDS = 100
# What a call to Numba's tiles costs, however little it does.
_CALL_SECONDS = 20e-6
_REPORT_SECONDS = 0.02
# From here on, a plane's digest takes milliseconds.
_MANY_TILES = 2000


class Cycle(NamedTuple):
    start: int
    period: int
    shift: Shift
    board: Steppable


class Journey(Run):
    """A run on the fastest board. It changes the one that it is given."""

    def __init__(
        self, boards: Boards, board: Steppable, limit: int, progress: Progress = None
    ) -> None:
        super().__init__(board, boards.module._take_steps, limit)
        self._progress, self._reported = progress, perf_counter()
        self._boards = boards
        self._end = limit
        self._goes_to_end = False
        self._seconds = 0.0
        self._lap = self._largest = 0
        self._lap_shift: Shift | None = None

    def go_to(self, goal: int) -> Steppable:
        """The board at a later step."""
        self.limit, self._goes_to_end = goal, not self._lap
        if not self._lap:
            self._lap = self._find_lap(is_eager=goal >= _SHORT_RUN)
        if self._lap:
            self._goes_to_end = False
            self._skip_laps(self._lap)
            self.advance(self._lap)
        return self.board

    def find_cycle(self) -> Cycle | None:
        """A still board has a period of 1. None if the limit comes first."""
        origin = copy(self.board)
        lap = self._find_lap(is_eager=True)
        if not lap:
            return Cycle(self.done, 1, (0, 0), self.board) if self.is_still else None
        # A plain run, since a change of board would change the digests.
        period = Run(self.board, self._take, 4 * lap).look(isqrt(lap) + 1)
        return self._first_lap(origin, period, latest=self.done - lap)

    def look(self, stride: int) -> int:
        """A large pattern that is larger than ever is not worth the digests."""
        if getattr(self.board, "used", 0) > _MANY_TILES:
            box = cast("Plane", self.board).box()
            if box.width + box.height > self._largest:
                self._largest = box.width + box.height
                self.advance(stride * stride)
                return 0
        return super().look(stride)

    def _find_lap(self, is_eager: bool) -> int:
        if hasattr(self._boards.module, "NeverStill"):
            return self.find_lap(0, _COSTLY_STEPS)
        steps = self.limit - self.done
        return self.find_lap(min(steps // 64, _LONGEST_PAUSE) if is_eager else steps)

    def _skip_laps(self, lap: int) -> None:
        if hasattr(self.board, "box") and self.limit - self.done >= lap:
            if self._lap_shift is None:
                before = copy(self.board)
                self.advance(lap)
                self._lap_shift = _shift(before, self.board)
            laps, plane = (self.limit - self.done) // lap, cast("Plane", self.board)
            plane.left += laps * self._lap_shift[0]
            plane.top += laps * self._lap_shift[1]
        self.done += (self.limit - self.done) // lap * lap

    def _first_lap(self, board: Steppable, period: int, latest: int) -> Cycle:
        """Bisects for the first step at which a board is the same as a period later."""
        pair = found = board, self._after(board, period)
        before, start = 0, 0 if _are_alike(*pair) else latest + 1
        while half := (start - before) // 2:
            later = self._after(pair[0], half), self._after(pair[1], half)
            if _are_alike(*later):
                start, found = before + half, later
            else:
                before, pair = before + half, later
        return Cycle(start, period, _shift(*found), found[0])

    def _after(self, board: Steppable, steps: int) -> Steppable:
        journey = Journey(self._boards, copy(board), steps)
        journey.advance(steps)
        return journey.board

    def take(self, steps: int) -> int:
        boards = self._boards
        if boards.is_numba_due:
            self.board = boards.fastest(self.board)
        started = perf_counter()
        try:
            taken = self._take_or_move(steps)
        except getattr(boards.module, "NeverStill", ()) as error:
            raise self._never_still(error) from None
        if self._progress and started > self._reported + _REPORT_SECONDS:
            self._reported = started
            self._progress(self.done + taken)
        if (seconds := perf_counter() - started - _CALL_SECONDS) > 0:
            self._seconds += seconds
            boards.charge(seconds, self._seconds_ahead(self.done + taken))
        return taken

    def _take_or_move(self, steps: int) -> int:
        """One step of phases that repeat may be worth starting again on Numba."""
        boards = self._boards
        if boards.may_use_numba and getattr(boards.module, "_UNTIL_STILL", None):
            before = copy(self.board)
            with suppress(_NumbaIsDue):
                return self._take(cast(Steppable, _Timed(self.board, boards)), steps)
            self.board = boards.fastest(before)
        return self._take(self.board, steps)

    def _never_still(self, error: Any) -> CompileError:
        rules = self._boards.rules
        phases = rules.automaton.phases
        span = Span(next(each.line for each in phases if each.title == error.phase))
        if not hasattr(self.board, "box"):
            return CompileError(str(error), rules.source, span)
        return CompileError(
            f"{error.phase} does not become still on an endless plane",
            rules.source,
            span,
            help="if edges should stop it, give the world a size",
            command_help="if edges should stop it, give the grid a --size",
        )

    def _seconds_ahead(self, done: int) -> float:
        """At the pace so far, or 0 if that says little."""
        if not self._goes_to_end or self._seconds < _TRIAL_SECONDS:
            return 0
        ahead = self._seconds * min((self._end - done) // max(1, done), 10**9)
        return ahead if ahead < _PLAUSIBLE_SECONDS else 0


class _NumbaIsDue(Exception):
    pass


class _Timed:
    """Stands for a board during a step, and ends one that outlasts Numba's start."""

    def __init__(self, board: Steppable, boards: Boards) -> None:
        self._board, self._boards, self._started = board, boards, perf_counter()
        self.patience, self.digest = board.patience, board.digest

    def run(self, group: int, times: int) -> int:
        self._boards.charge(0, perf_counter() - self._started)
        if self._boards.is_numba_due:
            raise _NumbaIsDue
        return self._board.run(group, times)

    def __copy__(self) -> Steppable:
        return copy(self._board)

    def __eq__(self, other: object) -> bool:
        return self._board == other


def _are_alike(one: Steppable, other: Steppable) -> bool:
    """Digests of two kinds of board differ, and one may have moved to Numba."""
    if type(one) is type(other):
        return one.digest() == other.digest()
    return cast(Board, one).unpack() == cast(Board, other).unpack()


def _shift(before: Steppable, after: Steppable) -> Shift:
    """Only on an endless plane can a pattern come back moved."""
    if not hasattr(before, "box"):
        return 0, 0
    old, new = (cast("Plane", board).box() for board in (before, after))
    return new.left - old.left, new.top - old.top

"""A journey that counts its cells every so many steps."""

from collections.abc import Callable, Iterator
from itertools import cycle
from math import gcd

from alucc.ca.backend.interface import Steppable
from alucc.grids.engine.boards import Boards
from alucc.grids.engine.journey import Journey, Progress

# A count for each state. The background of an endless plane has none.
Counts = tuple[int | None, ...]

# Rows are held back while a cycle is looked for: a few at first, and never more than this.
_FIRST_ROWS = 1 << 10
_MOST_ROWS = 1 << 17


class Census(Journey):
    def __init__(
        self,
        boards: Boards,
        board: Steppable,
        steps: int,
        every: int,
        count: Callable[[Steppable], Counts],
        progress: Progress,
    ) -> None:
        super().__init__(boards, board, steps, progress)
        self._every, self._count = every, count
        self._held = [(0, count(board))]

    def rows(self) -> Iterator[tuple[int, Counts]]:
        """At step 0, every so many steps after it, and the last."""
        steps, every = self._end, self._every
        while self.done < steps and not self._lap and not self.is_still:
            stretch = min(max(self.done // every, _FIRST_ROWS), _MOST_ROWS) * every
            self.limit, self._goes_to_end = min(self.done + stretch, steps), True
            self._lap = self._find_lap(is_eager=True)
            yield from self._held
            self._held.clear()
        yield from self._held
        # From here on the counts repeat, so one round of them is enough.
        rest = range(self.done - self.done % every + every, steps, every)
        lap = self._lap or 1
        counts = [
            self._count(self.go_to(goal)) for goal in rest[: lap // gcd(lap, every)]
        ]
        yield from zip(rest, cycle(counts))
        if steps:
            yield steps, self._count(self.go_to(steps))

    def take(self, steps: int) -> int:
        if self._lap:
            return super().take(steps)
        due = self._every - self.done % self._every
        taken = super().take(min(steps, due))
        if taken == due and self.done + due < self._end:
            self._held.append((self.done + due, self._count(self.board)))
        return taken

"""Stepping a board, and the one detector of cycles."""

from collections.abc import Callable

from alucc.ca.backend.interface import Steppable as Board


class Run:
    """Steps a board in place, up to a limit. `take` steps it some, or 0 if it is still."""

    def __init__(
        self,
        board: "Board",
        take: Callable[["Board", int], int],
        limit: int,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        self.board, self.limit = board, limit
        self._take, self.progress = take, progress
        self.done = 0
        self.is_still = False

    def take(self, steps: int) -> int:
        return self._take(self.board, steps)

    def advance(self, steps: int) -> bool:
        """False once the board is still, or the limit is reached."""
        goal = min(self.done + steps, self.limit)
        while self.done < goal and not self.is_still:
            taken = self.take(goal - self.done)
            self.done += taken
            self.is_still = not taken
            if self.progress and taken and self.done < self.limit:
                self.progress(self.done)
        return self.done < self.limit and not self.is_still

    def find_lap(self, longest_pause: int, stride: int = 2) -> int:
        """Some multiple of the period, or 0 if the run ends before one shows."""
        while self.advance(min(stride * self.board.patience, longest_pause)):
            if lap := self.look(stride):
                return lap
            stride += 1 + stride // 2
        return 0

    def look(self, stride: int) -> int:
        """Baby steps and giant steps: within a cycle, any period up to stride²."""
        seen = {self.board.digest(): self.done}
        for gap in [1] * stride + [stride] * stride:
            if not self.advance(gap):
                break
            if lap := self.done - seen.setdefault(self.board.digest(), self.done):
                return lap
        return 0

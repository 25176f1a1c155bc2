"""A step whose phases run in several groups, of which some may repeat until still."""

from copy import copy

from alucc.ca.backend.interface import Steppable as Board
from alucc.ca.backend.runtime.run import Run
from alucc.ca.backend.runtime.written import _MAX_REPEATS, _REACHES, _UNTIL_STILL


class NeverStill(Exception):
    """A phase that repeats until still has cycled, or has passed its limit."""

    def __init__(self, phase: str, reason: str) -> None:
        self.phase, self.reason = phase, reason

    def __str__(self) -> str:
        return f"{self.phase} {self.reason}"


def _take_steps(board: "Board", steps: int) -> int:
    """One at a time. A step may change nothing although its phases do."""
    before = copy(board)
    for group in range(len(_REACHES)):
        if group in _UNTIL_STILL:
            _run_until_still(board, group)
        else:
            board.run(group, 1)
    return int(board != before)


def _run_until_still(board: "Board", group: int) -> None:
    run = Run(board, lambda _, times: board.run(group, times), _MAX_REPEATS)
    # Most are still within a few hundred repeats, so the first look comes late.
    if run.find_lap(_MAX_REPEATS // 64, stride=8):
        raise NeverStill(_UNTIL_STILL[group], "never becomes still: it cycles")
    if not run.is_still:
        reason = f"is not still after {_MAX_REPEATS:,} repeats"
        raise NeverStill(_UNTIL_STILL[group], reason)

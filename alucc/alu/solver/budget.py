"""The time and the memory that the solver may use."""

import time
from collections.abc import Callable
from functools import partial

from alucc.alu.solver.answer import BudgetSpent

# What Python and NumPy take before any search.
_BASE_MEGABYTES = 60
# Beyond this, the states of a search could outgrow their 32-bit numbers.
_MOST_MEGABYTES = 100_000


def _no_report(*_: object) -> None:
    pass


class Budget:
    def __init__(self, seconds: float, megabytes: int) -> None:
        if not (seconds > 0 and megabytes > 0):
            raise ValueError("seconds and megabytes must be more than 0")
        self.seconds = seconds
        self.megabytes = megabytes
        megabytes = min(megabytes, _MOST_MEGABYTES)
        # A budget too small even for Python still gets something done.
        self.bytes = max(megabytes - _BASE_MEGABYTES, megabytes / 4) * 1e6
        # What the answers so far hold on to.
        self.bytes_kept = 0
        # Takes what is being done, the seconds used, and the seconds allowed.
        self.report: Callable[[str, float, float], None] = _no_report
        self.renew()

    @property
    def bytes_left(self) -> float:
        if self.bytes_kept >= self.bytes:
            raise self.out_of_memory()
        return self.bytes - self.bytes_kept

    @property
    def seconds_left(self) -> float:
        return self.seconds - (time.monotonic() - self._start)

    def share(self, fraction: float) -> "Budget":
        """A budget with some of the time that is left."""
        share = Budget(self.seconds, self.megabytes)
        share.seconds, share.report = self.seconds_left * fraction, self.report
        return share

    def renew(self) -> None:
        self._start = time.monotonic()

    def tick(self, activity: str) -> None:
        used = time.monotonic() - self._start
        if used > self.seconds:
            raise BudgetSpent(f"the time budget of {self.seconds:g} s ran out")
        self.report(activity, used, self.seconds)

    def ticker(self, activity: str) -> Callable[[], None]:
        return partial(self.tick, activity)

    def out_of_memory(self) -> BudgetSpent:
        return BudgetSpent(f"the memory budget of {self.megabytes:,} MB ran out")

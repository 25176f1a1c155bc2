"""What the solver returns, or raises."""

from typing import NamedTuple


class Solution(NamedTuple):
    """`largest` and `smallest` are None if nothing is valid. `length` counts digits."""

    largest: int | None
    smallest: int | None
    count: int  # type: ignore[assignment]  # It hides tuple.count.
    length: int
    method: str


class LimitReached(Exception):
    """Solving or comparing stopped. The answers that are not certain are None."""

    largest: int | None = None
    smallest: int | None = None
    count: int | None = None
    same_valid: bool | None = None
    same_result: bool | None = None
    witness: str | None = None


class BudgetSpent(LimitReached):
    """A limit that the user can raise."""


def padded(number: int, length: int) -> str:
    return str(number).zfill(length) if length else ""

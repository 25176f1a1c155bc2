"""Sets of numbers too large to list, as choices to be made digit by digit."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import prod
from typing import Any, NamedTuple

Digits = range | tuple[int, ...]


class Part(NamedTuple):
    """The choices for some of the digits, which are independent of the other digits.

    `moves` takes an index into `positions` and a state. It gives the digits that may
    come there, in order, each with the next state. The first state is `start`.
    """

    positions: Sequence[int]
    start: Any
    moves: Callable[[int, Any], Sequence[tuple[int, Any]]]
    size: Callable[[], int]


def free_part(choices: dict[int, Digits]) -> Part:
    """Digits, by position, that do not depend on each other."""
    listed = list(choices.values())
    return Part(
        list(choices),
        None,
        lambda at, _: _stateless(listed[at]),
        lambda: prod(map(len, listed)),
    )


@cache
def _stateless(digits: Digits) -> list[tuple[int, None]]:
    return [(digit, None) for digit in digits]


class NumberSet:
    """Its parts hold each position once."""

    def __init__(self, parts: list[Part]) -> None:
        self._parts = parts

    def count(self) -> int:
        return prod(part.size() for part in self._parts)

    def first(self, descending: bool) -> int:
        """Of a set that is not empty."""
        return next(self.walk(descending))

    def walk(self, descending: bool = False) -> Iterator[int]:
        places = sorted(
            (position, index, part.positions[index - 1], part)
            for part in self._parts
            for index, position in enumerate(part.positions)
        )
        states: list[Any] = [None] * len(places)
        # The choices not yet taken: a position, the number up to it, and its state.
        pending = [(-1, 0, None)]
        while pending:
            position, number, state = pending.pop()
            if position + 1 == len(places):
                yield number
                continue
            states[position] = state
            position, index, previous, part = places[position + 1]
            moves = part.moves(index, states[previous] if index else part.start)
            for digit, state in moves if descending else reversed(moves):
                pending.append((position, number * 10 + digit, state))

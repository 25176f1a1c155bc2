"""Sets of numbers too large to list, as choices to be made digit by digit.

Every strategy of the solver gives its answer in this form, so that counting, ranking
and walking are written once.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from math import prod
from typing import Any, NamedTuple

from alucc.ir.rewrite import Tick, no_tick

Digits = range | tuple[int, ...]
Domains = dict[int, Digits]


class Part(NamedTuple):
    """The choices for some of the digits, which are independent of the other digits.

    Both functions take an index into `positions` and a state, at first `start`.
    `moves` gives the digits that may come there, in order, each with the next state.
    Before the last index, some may lead nowhere. `ways` counts the ways to finish.
    """

    positions: Sequence[int]
    start: Any
    moves: Callable[[int, Any], Sequence[tuple[int, Any]]]
    ways: Callable[[int, Any], int]


def free_parts(choices: Domains) -> list[Part]:
    """Digits, by position, that do not depend on each other."""
    return [_free_part(position, digits) for position, digits in choices.items()]


@cache
def _free_part(position: int, digits: Digits) -> Part:
    moves, ways = [(digit, None) for digit in digits], len(digits)
    return Part([position], None, lambda _, __: moves, lambda _, __: ways)


class Product:
    """Any choice from each of the parts, which hold each position once."""

    def __init__(self, parts: list[Part]) -> None:
        self.parts = parts

    @cached_property
    def places(self) -> list[tuple[int, int, int, Part]]:
        """In order: each position, its index in its part, the one before, the part."""
        return sorted(
            (position, index, part.positions[index - 1], part)
            for part in self.parts
            for index, position in enumerate(part.positions)
        )

    def spread(self, positions: Sequence[int], between: list[Part]) -> "Product":
        """With its digits moved to these positions, and more parts for the others."""
        moved = [
            part._replace(positions=[positions[at] for at in part.positions])
            for part in self.parts
        ]
        return Product(moved + between)

    @cached_property
    def count(self) -> int:
        return prod(part.ways(0, part.start) for part in self.parts)

    def walk(
        self, descending: bool, bounds: list[int] | None, tick: Tick
    ) -> Iterator[int]:
        """From the number, if any, whose first digits `bounds` has for each length."""
        tick()
        places = self.places
        states: list[Any] = [None] * len(places)
        # The choices not yet taken: a position, the number up to it, and its state.
        pending = [(-1, 0, None)]
        while pending:
            position, number, state = pending.pop()
            if bounds:
                bound = bounds[position + 1]
                if number > bound if descending else number < bound:
                    continue
            if position + 1 == len(places):
                yield number
                continue
            states[position] = state
            position, index, previous, part = places[position + 1]
            moves = part.moves(index, states[previous] if index else part.start)
            for digit, state in moves if descending else reversed(moves):
                pending.append((position, number * 10 + digit, state))


class NumberSet:
    """The union of products that have no number in common.

    `tick` is called as it works on them.
    """

    def __init__(self, products: Iterable[Product], tick: Tick = no_tick) -> None:
        self.products = list(products)
        self._tick = tick

    @classmethod
    def of(cls, parts: list[Part]) -> "NumberSet":
        return cls([Product(parts)])

    def count(self) -> int:
        return sum(product.count for product in self._each_product())

    def first(self, descending: bool) -> int:
        """Of a set that is not empty."""
        return next(self.walk(descending))

    def walk(self, descending: bool = False, start: int | None = None) -> Iterator[int]:
        """The numbers in order, from `start` on. Nothing is counted for this."""
        bounds = None
        if start is not None:
            bounds = [start]
            for _ in range(self._length):
                bounds.append(bounds[-1] // 10)
            bounds.reverse()
        walks = [
            product.walk(descending, bounds, self._tick) for product in self.products
        ]
        return iter(heapq.merge(*walks, reverse=descending))

    def number_at(self, rank: int) -> int:
        """The one that has `rank` others below it. There must be more than that."""

        def choose(_: int, counts: list[int], below: int) -> int:
            digit = 0
            while (below := below + counts[digit]) <= rank:
                digit += 1
            return digit

        return self._descend(choose)[0]

    def rank_of(self, digits: Sequence[int]) -> int | None:
        """How many lie below a number, if it is in the set."""
        _, below, is_found = self._descend(lambda position, _, __: digits[position])
        return below if is_found else None

    def _each_product(self) -> Iterator[Product]:
        for product in self.products:
            self._tick()
            yield product

    @property
    def _length(self) -> int:
        return len(self.products[0].places) if self.products else 0

    def _descend(
        self, choose: Callable[[int, list[int], int], int]
    ) -> tuple[int, int, bool]:
        """A number, how many of the set lie below it, and whether it is in the set.

        `choose` gives each digit, from its position, the count that each digit would
        leave, and how many numbers have been passed.
        """
        number = below = 0
        # For each product still in play: its count, and its states and their ways.
        runs: list[tuple[Product, int, dict[int, tuple[Any, int]]]] = [
            (product, product.count, {})
            for product in self._each_product()
            if product.count
        ]
        for position in range(self._length):
            self._tick()
            counts, options = [0] * 10, []
            for product, count, states in runs:
                _, index, previous, (positions, state, moves, ways) = product.places[
                    position
                ]
                state, own = states[previous] if index else (state, ways(0, state))
                others, is_last = count // own, index + 1 == len(positions)
                for digit, after in moves(index, state):
                    if left := 1 if is_last else ways(index + 1, after):
                        counts[digit] += (total := others * left)
                        options.append((digit, product, total, states, after, left))
            chosen = choose(position, counts, below)
            number, below = number * 10 + chosen, below + sum(counts[:chosen])
            runs = []
            for digit, product, total, states, after, left in options:
                if digit == chosen:
                    states[position] = after, left
                    runs.append((product, total, states))
        return number, below, bool(runs)

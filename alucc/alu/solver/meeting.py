"""Solves a group of large conditions by meeting in the middle.

All but one must be equations or congruences. The last digits are tallied by the sum
that they need from the others. The digits before them are tallied by the sum that they
give, and looked up. Any that fit in neither tally are tried one by one.
"""

from functools import cache, lru_cache
from itertools import accumulate, product
from math import prod
from operator import mul
from typing import NamedTuple

import numpy as np

from alucc.alu.closed_form.conditions import Condition
from alucc.alu.closed_form.number_sets import Digits, Domains, NumberSet, Part
from alucc.alu.solver.arrays import count_type
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.congruences import Congruence, congruences_of
from alucc.alu.solver.layers import Layers
from alucc.alu.solver.tallies import Sum, Tally

_ACTIVITY = "meeting in the middle"
# Sums that are looked up at once. More are no faster, and delay the budget's checks.
_MOST_AT_ONCE = 1 << 20
# Bytes for each of those, with the copies that a look-up makes, for each 256 bits.
_BYTES_A_SUM = 200
# Looking for any match goes in batches, since the first often has one.
_BATCH = 8192
# Counts that are remembered: those after any three first digits, and a few more.
_COUNTS_KEPT = 2000


class _System(NamedTuple):
    """Several congruences side by side, with the `size` of the last."""

    moduli: Sum
    start: Sum
    size: int
    digits: list[Digits]
    adds: list[list[Sum]]


def solve_group(
    group: list[Condition], domains: Domains, budget: Budget
) -> Part | None:
    if not (congruences := congruences_of(group, domains)):
        return None
    system = _system_of(congruences, domains)
    # Counts past 64 bits are slow, so they wait until they are asked for.
    is_short = prod(map(len, system.digits)) < 1 << 64
    meeting = _Meeting(system, budget, counts=is_short)

    @cache
    def counting() -> _Meeting:
        return meeting if is_short else _Meeting(system, budget, counts=True)

    ways = lru_cache(_COUNTS_KEPT)(lambda index, total: counting().ways(index, total))
    alone = Part(range(len(domains)), system.start, meeting.moves, ways)
    if next(NumberSet.of([alone]).walk(), None) is None:
        return None
    return alone._replace(positions=list(domains))


def _system_of(congruences: list[Congruence], domains: Domains) -> _System:
    moduli, start, tables, sizes = zip(*congruences, strict=True)
    adds = [list(zip(*rows, strict=True)) for rows in zip(*tables, strict=True)]
    return _System(moduli, start, sizes[-1], list(domains.values()), adds)


class _Meeting:
    def __init__(self, system: _System, budget: Budget, counts: bool) -> None:
        self._system = system
        self._budget = budget
        self._zero = Tally.of_zero(system.moduli, counts)
        self._prefixes = list(accumulate(map(len, system.adds), mul, initial=1))
        # A range needs running totals too, of eight bytes for each count.
        room = budget.bytes_left / (2 if system.size == 1 else 6)
        middle = len(system.adds)
        self._needed = Layers(middle, self._zero, self._extended, Tally.bytes, room / 2)
        back, took = self._zero, 0.0
        while self._is_worth_extending(middle, back, room, took):
            middle, before = middle - 1, budget.seconds_left
            back = self._needed[middle]
            took = before - budget.seconds_left
        self._middle = middle
        self._given = self._tally_front(room)
        budget.bytes_kept += self._needed.bytes
        budget.bytes_kept += sum(map(Tally.bytes, self._given.values()))

    def _is_worth_extending(
        self, middle: int, back: Tally, room: float, took: float
    ) -> bool:
        """A sort cannot be stopped, so the time of the last one must foretell it."""
        choices = len(self._system.adds[middle - 1])
        size = back.size_after(choices)
        return (
            size < self._prefixes[middle]
            and back.bytes_to_extend(choices) <= room
            and took * size / len(back.ways) < self._budget.seconds_left
        )

    def _extended(self, index: int, back: Tally) -> Tally:
        self._budget.tick(_ACTIVITY)
        return back.extended(
            [tuple(-a for a in add) for add in self._system.adds[index]]
        )

    def _tally_front(self, room: float) -> dict[int, Tally]:
        """For some indices before the middle, what the digits up to it can give."""
        given = {self._middle: self._zero}
        each = _BYTES_A_SUM * (1 + prod(self._system.moduli).bit_length() // 256)
        most = min(_MOST_AT_ONCE, room / each)
        for index in reversed(range(self._middle)):
            front, adds = given[index + 1], self._system.adds[index]
            most -= len(front.ways)
            if len(front.ways) * len(adds) > most:
                break
            self._budget.tick(_ACTIVITY)
            given[index] = front.extended(adds, may_fill=False)
        return given

    def moves(self, index: int, total: Sum) -> list[tuple[int, Sum]]:
        self._budget.tick(_ACTIVITY)
        totals = [self._plus(total, add) for add in self._system.adds[index]]
        moves = list(zip(self._system.digits[index], totals, strict=True))
        if index + 1 >= self._middle:
            needed = self._needed[index + 1]
            ways = needed.ways_to(needed.packed(totals), self._system.size)
            return [move for move, fits in zip(moves, ways, strict=True) if fits]
        if front := self._given.get(index + 1):
            return [move for move in moves if self._meets(front, move[1])]
        return moves

    def _plus(self, *sums: Sum) -> Sum:
        columns = zip(self._system.moduli, *sums, strict=True)
        return tuple(sum(column) % modulus for modulus, *column in columns)

    def _meets(self, front: Tally, total: Sum) -> bool:
        sums, _ = front.shifted(total)
        back, size = self._needed[self._middle], self._system.size
        for at in range(0, len(sums), _BATCH):
            self._budget.tick(_ACTIVITY)
            if back.ways_to(sums[at : at + _BATCH], size).any():
                return True
        return False

    def ways(self, index: int, total: Sum) -> int:
        first = max(index, min(self._given))
        front = self._given.get(first, self._zero)
        back = self._needed[max(first, self._middle)]
        kind = count_type(self._prefixes[-1] // self._prefixes[first])
        count = 0
        for adds in product(*self._system.adds[index:first]):
            self._budget.tick(_ACTIVITY)
            sums, ways = front.shifted(self._plus(total, *adds))
            matches = back.ways_to(sums, self._system.size)
            count += int(np.dot(matches.astype(kind), ways.astype(kind)))
        return count

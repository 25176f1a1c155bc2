"""Solves one large equation or congruence by meeting in the middle.

The last digits are tallied by the sum that they need from the others. The digits
before them are tallied by the sum that they give, and looked up. Any that fit in
neither tally are tried one by one.
"""

from itertools import accumulate, product
from operator import mul

import numpy as np

from alucc.alu.closed_form.conditions import Condition
from alucc.alu.closed_form.number_sets import Part
from alucc.alu.closed_form.systems import Domains, TooHard
from alucc.alu.solver.arrays import count_type, sum_type
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.tallies import Tally

_ACTIVITY = "meeting in the middle"
# Sums that are looked up at once.
_MAX_FRONT = 1 << 20
# Bytes for each of those, and for each remainder that is allowed at the end.
_BYTES_A_SUM = 200


def meet(condition: Condition, domains: Domains, budget: Budget, room: float) -> Part:
    """`room` is the memory that it may use. Raises TooHard."""
    meeting = _Meeting(condition, domains, budget, room)
    return Part(list(domains), 0, meeting.moves, meeting.count)


class _Meeting:
    def __init__(
        self, condition: Condition, domains: Domains, budget: Budget, room: float
    ) -> None:
        self._budget = budget
        self._room = room
        self._modulus = condition.period
        self._digits = list(domains.values())
        self._adds = [
            [values[d] for d in domains[at]] for at, values in condition.tables
        ]
        self._prefixes = list(accumulate(map(len, self._adds), mul, initial=1))
        start, size = condition.low, condition.high - condition.low + 1
        if condition.negated:
            start, size = start + size, self._modulus - size
        if size * _BYTES_A_SUM > room:
            raise TooHard
        self._tally_back(Tally.of_run(self._modulus, start, size))

    def _tally_back(self, back: Tally) -> None:
        middle = len(self._adds)
        self._needed = {middle: back.reached()}
        self._last_counted = middle, back
        room = self._room / 2
        while self._is_worth_extending(middle, back, room):
            # Counts past 64 bits are slow, so they wait until the extremes are known.
            if back.most_after(10) >= 1 << 64:
                back = back.reached()
            middle, back = middle - 1, self._extended(middle, back)
            self._needed[middle] = back.reached()
            room -= len(back.ways) + (0 if back.sums is None else back.sums.nbytes)
            if back.ways.dtype != bool:
                self._last_counted = middle, back
        self._middle = middle
        self._given = self._tally_front(middle)

    def _is_worth_extending(self, middle: int, back: Tally, room: float) -> bool:
        choices = len(self._adds[middle - 1])
        return (
            back.size_after(choices) < self._prefixes[middle]
            and back.bytes_to_extend(choices) <= room
        )

    def _extended(self, middle: int, back: Tally) -> Tally:
        self._budget.tick(_ACTIVITY)
        return back.extended([-add for add in self._adds[middle - 1]])

    def _tally_front(self, middle: int) -> dict[int, Tally]:
        """For some indices before the middle, what the digits up to it can give."""
        given = {middle: Tally.of_run(self._modulus, 0, 1)}
        each = _BYTES_A_SUM * (1 + self._modulus.bit_length() // 256)
        most = min(_MAX_FRONT, self._room / 2 / each)
        for index in reversed(range(middle)):
            front, adds = given[index + 1], self._adds[index]
            most -= len(front.ways)
            if len(front.ways) * len(adds) > most:
                break
            self._budget.tick(_ACTIVITY)
            given[index] = front.extended(adds, may_fill=False)
        return given

    def moves(self, index: int, total: int) -> list[tuple[int, int]]:
        self._budget.tick(_ACTIVITY)
        totals = [(total + add) % self._modulus for add in self._adds[index]]
        moves = list(zip(self._digits[index], totals, strict=True))
        if needed := self._needed.get(index + 1):
            sums = np.array(totals, sum_type(self._modulus))
            return [
                m for m, fits in zip(moves, needed.ways_to(sums), strict=True) if fits
            ]
        if front := self._given.get(index + 1):
            needed = self._needed[self._middle]
            return [m for m in moves if needed.holds_any(front.shifted(m[1])[0])]
        return moves

    def count(self) -> int:
        middle, back = self._last_counted
        while middle > self._middle and self._is_worth_extending(
            middle, back, self._room / 2
        ):
            middle, back = middle - 1, self._extended(middle, back)
        given = self._given if middle == self._middle else self._tally_front(middle)
        front = given[min(given)]
        most = back.most_after(self._prefixes[middle] // self._prefixes[min(given)])
        count = 0
        for adds in product(*self._adds[: min(given)]):
            self._budget.tick(_ACTIVITY)
            sums, ways = front.shifted(sum(adds))
            matches = back.ways_to(sums).astype(count_type(most))
            count += int(np.dot(matches, ways.astype(matches.dtype)))
        return count

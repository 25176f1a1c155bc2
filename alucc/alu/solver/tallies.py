"""Tallies of remainders: in how many ways some digits reach each sum.

A sum has a remainder for each of several moduli. An array holds it as one number, with
those remainders for digits.
"""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import Literal

import numpy as np

from alucc.alu.solver.arrays import Array, bytes_each, bytes_of, count_type, sum_type

Sum = tuple[int, ...]

# A sorted list costs so many times more, for each entry, than a full table.
_SORTING_COST = 8
# Extending holds the old tally, the shifted copies and the new one.
_WORKING_COPIES = 3
# At most so many slots of a byte each, so that they take no more than the sums do.
_SLOTS_A_SUM = 8
# Slots are not worth making for so few look-ups.
_FEW = 100
# Sums that fit in the cache.
_BLOCK = 1 << 15


class Tally:
    """`ways` goes with the sorted `sums` or, if there are none, with every sum.

    It holds booleans where only reaching a sum matters.
    """

    def __init__(self, moduli: Sum, sums: Array | None, ways: Array) -> None:
        self.moduli = moduli
        self.sums = sums
        self.ways = ways
        self._span = prod(moduli)

    @classmethod
    def of_zero(cls, moduli: Sum, counts: bool) -> "Tally":
        sums = np.zeros(1, sum_type(prod(moduli)))
        return cls(moduli, sums, np.ones(1, np.uint8 if counts else bool))

    def bytes(self) -> int:
        return bytes_of(self.ways) + (0 if self.sums is None else bytes_of(self.sums))

    def packed(self, sums: Sequence[Sum]) -> Array:
        numbers = [0] * len(sums)
        for at, modulus in enumerate(self.moduli):
            pairs = zip(numbers, sums, strict=True)
            numbers = [number * modulus + each[at] % modulus for number, each in pairs]
        return np.array(numbers, sum_type(self._span))

    def shifted(self, shift: Sum) -> tuple[Array, Array]:
        """The sums plus a constant, still in the order of the first modulus, and their
        ways. That order makes sorting and looking up several times faster."""
        assert self.sums is not None
        sums, ways = self.sums, self.ways
        unit = self._span // self.moduli[0]
        if step := shift[0] % self.moduli[0] * unit:
            wrap = self._span - step
            cut = sums.searchsorted(sums.dtype.type(wrap))
            sums = np.concatenate([sums[cut:], sums[:cut]])
            sums[: len(sums) - cut] -= wrap
            sums[len(sums) - cut :] += step
            ways = np.concatenate([ways[cut:], ways[:cut]])
        for modulus, add in zip(self.moduli[1:], shift[1:], strict=True):
            span, unit = unit, unit // modulus
            sums = _rotated(sums, add % modulus * unit, span)
        return sums, ways

    def ways_to(self, sums: Array, size: int) -> Array:
        """The ways to each sum, or to the `size` from it on in the last remainder."""
        if size > 1:
            modulus = self.moduli[-1]
            first = self._floor(sums, modulus)
            last = _rotated(sums, size - 1, modulus, first)
            lap = self._below(first + (modulus - 1), "right") - self._below(first)
            ways: Array = self._below(last, "right") + lap * (last < sums)
            ways -= self._below(sums)
            return ways
        if self.sums is None:
            return self.ways.take(sums.view(np.int64))
        if len(sums) < _FEW or sums.dtype == object:
            return self._looked_up(sums)
        shift, is_taken = self._slots
        likely = np.flatnonzero(is_taken[(sums >> shift).view(np.int64)])
        ways = np.zeros(len(sums), self.ways.dtype)
        ways[likely] = self._looked_up(sums[likely])
        return ways

    def _looked_up(self, sums: Array) -> Array:
        assert self.sums is not None
        nearest = self.sums.searchsorted(sums).clip(max=len(self.sums) - 1)
        return np.asarray(self.ways[nearest] * (self.sums[nearest] == sums))

    @cached_property
    def _slots(self) -> tuple[int, Array]:
        """A shift, and which high bits occur. It spares most searches in the list."""
        assert self.sums is not None
        shift = (self._span // (len(self.sums) * _SLOTS_A_SUM)).bit_length()
        is_taken = np.zeros((self._span >> shift) + 1, bool)
        # In blocks, since fresh memory for a whole copy costs more than the work.
        for at in range(0, len(self.sums), _BLOCK):
            is_taken[(self.sums[at : at + _BLOCK] >> shift).view(np.int64)] = True
        return shift, is_taken

    def _floor(self, sums: Array, modulus: int) -> Array:
        return sums[:1] * 0 if modulus == self._span else sums // modulus * modulus

    def _below(self, sums: Array, side: Literal["left", "right"] = "left") -> Array:
        if self.sums is None:
            return self._totals[sums.view(np.int64) + (side == "right")]
        return self._totals[self.sums.searchsorted(sums, side)]

    @cached_property
    def _totals(self) -> Array:
        totals = np.zeros(
            len(self.ways) + 1, count_type(self.most_after(len(self.ways)))
        )
        np.cumsum(self.ways, dtype=totals.dtype, out=totals[1:])
        return totals

    @cached_property
    def _most(self) -> int:
        return int(self.ways.max())

    def most_after(self, choices: int) -> int:
        return self._most * choices

    def fills_table(self, choices: int) -> bool:
        return (
            self.sums is None or len(self.sums) * choices * _SORTING_COST > self._span
        )

    def size_after(self, choices: int) -> int:
        return min(self._span, len(self.ways) * choices)

    def bytes_to_extend(self, choices: int) -> int:
        most = self.most_after(choices)
        is_large = most >= 1 << 64
        each = bytes_each(most.bit_length()) if is_large else count_type(most).itemsize
        if self.fills_table(choices):
            return self._span * each * _WORKING_COPIES
        # A sum, and half of the index that sorts it.
        each += bytes_each(self._span.bit_length() - 2) + 4
        return len(self.ways) * choices * each * _WORKING_COPIES

    def extended(self, shifts: Sequence[Sum], may_fill: bool = True) -> "Tally":
        """The tally after one more digit, which adds one of `shifts`."""
        kind = self.ways.dtype
        if kind != np.bool_:
            kind = count_type(self.most_after(len(shifts)))
        own = Tally(self.moduli, self.sums, self.ways.astype(kind, copy=False))
        if may_fill and self.fills_table(len(shifts)):
            table = np.zeros(self.moduli, kind)
            for shift in shifts:
                own._add_shifted(table, shift)
            return Tally(self.moduli, None, table.ravel())
        sums, ways = map(np.concatenate, zip(*map(self.shifted, shifts), strict=True))
        if (ways == ways[0]).all():
            sums.sort()
        else:
            # The stable sort merges runs that are in order already.
            order = sums.argsort(kind="stable")
            sums, ways = sums[order], ways[order]
        is_new = np.concatenate([[True], sums[1:] != sums[:-1]])
        if not is_new.all():
            starts = np.flatnonzero(is_new)
            sums = sums[starts]
            ways = np.add.reduceat(ways.astype(kind), starts, dtype=kind)
        return Tally(self.moduli, sums, ways)

    def _add_shifted(self, table: Array, shift: Sum) -> None:
        if self.sums is not None:
            sums, ways = self.shifted(shift)
            table.ravel()[sums.view(np.int64)] += ways
            return
        ways = self.ways.reshape(self.moduli)
        for axis in range(1, len(shift)):
            ways = np.roll(ways, shift[axis] % self.moduli[axis], axis)
        step = shift[0] % len(ways)
        table[step:] += ways[: len(ways) - step]
        table[:step] += ways[len(ways) - step :]


def _rotated(sums: Array, step: int, span: int, floor: Array | None = None) -> Array:
    """Each sum plus `step`, kept within its own stretch of `span` numbers."""
    if not step:
        return sums
    offsets = sums - (sums // span * span if floor is None else floor)
    return np.where(offsets >= span - step, sums - (span - step), sums + step)

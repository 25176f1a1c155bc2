"""Conditions on digits, in the one shape that solvers and back ends know."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import gcd
from typing import NamedTuple

from alucc.alu.closed_form.forms import (
    FlatForm,
    Form,
    NoClosedForm,
    Remainder,
    Table,
    flatten,
    small,
)
from alucc.ir.ranges import Range

Values = tuple[int, ...]


class Condition(NamedTuple):
    """A sum of one value for each digit, taken modulo `modulus` unless that is 0, lies
    from `low` to `high` or, if `negated`, outside of that."""

    # Each digit's position, and its values for 0 to 9.
    tables: tuple[tuple[int, Values], ...]
    modulus: int
    low: int
    high: int
    negated: bool
    line: int

    @property
    def positions(self) -> list[int]:
        return [position for position, _ in self.tables]

    @property
    def is_equation(self) -> bool:
        return self.low == self.high and not self.negated

    @property
    def period(self) -> int:
        """The modulus or, if there is none, one that is too large to be reached."""
        least, most = sum_range(self.tables, range(10))
        return self.modulus or most - least + 1

    def admits(self, total: int) -> bool:
        value = total % self.modulus if self.modulus else total
        return (self.low <= value <= self.high) != self.negated

    def holds(self, digits: Sequence[int]) -> bool:
        return self.admits(sum(values[digits[at]] for at, values in self.tables))

    def opposite(self) -> "Condition":
        return self._replace(negated=not self.negated)


def positions_of(conditions: Iterable[Condition]) -> list[int]:
    return sorted({at for condition in conditions for at in condition.positions})


def sum_range(tables: Iterable[tuple[int, Values]], digits: range) -> tuple[int, int]:
    used = [values[digits.start : digits.stop] for _, values in tables]
    return sum(map(min, used)), sum(map(max, used))


def line_through(
    values: Values, digits: range, modulus: int = 0
) -> tuple[int, int] | None:
    """The slope and the intercept, if the values are linear, or congruent to that."""
    # Any line goes through one digit, so the best is that through its neighbor too.
    first = min(digits[0], 8)
    slope = values[first + 1] - values[first]
    intercept = values[digits[0]] - slope * digits[0]
    # The errors share the modulus as a factor. For 0, that means that they are all 0.
    errors = [values[digit] - slope * digit - intercept for digit in digits]
    return (slope, intercept) if gcd(modulus, *errors) == modulus else None


def by_places(condition: Condition, digits: range) -> list[Condition]:
    """An equation as one for each group of terms that no carry can leave.

    So `10 * d1 + d2 == 10 * d4 + d3` is `d1 == d4` and `d2 == d3`.
    """
    if condition.modulus or not condition.is_equation:
        return [condition]
    tables = sorted(condition.tables, key=lambda table: -gcd(*table[1]))
    units = [0, *accumulate((gcd(*values) for _, values in tables), gcd)]
    parts, group = [], []
    wanted, low, high = condition.low, 0, 0
    while tables:
        group.append(tables.pop())
        least, most = sum_range(group[-1:], digits)
        low, high, unit = low + least, high + most, units[len(tables)]
        # The other terms are multiples of `unit`, which may leave the group one value.
        value = low + (wanted - low) % unit if unit else wanted
        if not unit or high < value + unit:
            common = gcd(value, *(v for _, values in group for v in values))
            reduced = [(at, tuple(v // common for v in vs)) for at, vs in sorted(group)]
            parts.append(
                condition._replace(
                    tables=tuple(reduced), low=value // common, high=value // common
                )
            )
            group, wanted, low, high = [], wanted - value, 0, 0
    return parts[::-1]


class ConditionMaker:
    """Says that a form lies in a range, as conditions that must all hold.

    The answer is None where that cannot be, and an empty list where it always is.
    """

    def __init__(self, digits: range) -> None:
        self.digits = digits
        self.line = 0
        self.work = 0

    def flatten(self, form: Form, modulus: int = 0) -> FlatForm:
        flat = flatten(form, modulus)
        self.work += flat.work
        return flat

    def within(self, form: Form, allowed: Range) -> list[Condition] | None:
        if form.range.misses(allowed):
            return None
        if form.range.within(allowed):
            return []
        flat = self.flatten(form)
        if not flat.remainders:
            return self._sum_within(flat, 0, allowed)
        tables = [Table(at, values, self.digits) for at, values in flat.tables.items()]
        rest = Form(flat.constant, dict.fromkeys(tables, 1))
        whole = Form(
            flat.constant, dict([*rest.terms.items(), *flat.remainders.items()])
        )
        allowed = allowed.intersection(whole.range)
        (remainder, factor), *others = flat.remainders.items()
        if allowed.low > allowed.high:
            return None
        if not others and rest.range.low == rest.range.high:
            shifted = allowed.plus(rest.range.negated())
            return self._remainder_within(remainder, _divided(shifted, factor))
        if allowed.low == allowed.high and allowed.low in (
            whole.range.low,
            whole.range.high,
        ):
            return self._at_extreme(whole, is_least=allowed.low == whole.range.low)
        if not others and abs(factor) == 1 and allowed.low == allowed.high:
            wanted = rest.plus(Form(-int(allowed.low))).times(-factor)
            difference = Remainder(
                remainder.dividend.plus(wanted.times(-1)), remainder.modulus
            )
            return _all_of(
                self.within(wanted, remainder.range),
                self._remainder_within(difference, Range(0, 0)),
            )
        raise NoClosedForm("it compares a sum that holds remainders")

    def _at_extreme(self, form: Form, is_least: bool) -> list[Condition] | None:
        """A sum is at its least only if each of its terms is."""
        parts = []
        for term, factor in form.terms.items():
            end = term.range.low if (factor > 0) == is_least else term.range.high
            parts.append(self.within(Form(0, {term: 1}), Range(end, end)))
        return _all_of(*parts)

    def _remainder_within(
        self, remainder: Remainder, allowed: Range
    ) -> list[Condition] | None:
        flat = self.flatten(remainder.dividend, remainder.modulus)
        if flat.remainders:
            raise NoClosedForm("it depends on a remainder of another remainder")
        return self._sum_within(flat, remainder.modulus, allowed)

    def _sum_within(
        self, flat: FlatForm, modulus: int, allowed: Range
    ) -> list[Condition] | None:
        constant, tables = self._without_intercepts(flat, modulus)
        if modulus and tables and allowed.low != allowed.high:
            # A range of remainders cannot be shifted, so a table takes the constant.
            at, values = tables[-1]
            tables[-1] = at, tuple(value + constant % modulus for value in values)
        elif modulus:
            if not tables or not 0 <= allowed.low < modulus:
                return [] if allowed.holds(constant % modulus) else None
            residue = (int(allowed.low) - constant) % modulus
            allowed = Range(residue, residue)
        else:
            allowed = allowed.plus(Range(-constant, -constant))
            if (common := gcd(*(v for _, values in tables for v in values))) > 1:
                tables = [(at, tuple(v // common for v in vs)) for at, vs in tables]
                allowed = _divided(allowed, common)
        possible = Range(
            *(0, modulus - 1) if modulus else sum_range(tables, self.digits)
        )
        low, high = allowed.intersection(possible)
        if low > high or possible.within(allowed):
            return None if low > high else []
        condition = Condition(
            tuple(tables), modulus, small(int(low)), small(int(high)), False, self.line
        )
        if len(tables) > 2:
            return [condition]
        totals = {0}
        for _, values in tables:
            totals = {total + values[d] for total in totals for d in self.digits}
        outcomes = set(map(condition.admits, totals))
        return [condition] if len(outcomes) == 2 else [] if True in outcomes else None

    def _without_intercepts(
        self, flat: FlatForm, modulus: int
    ) -> tuple[int, list[tuple[int, Values]]]:
        """Linear tables become plain multiples, and constant ones go."""
        constant, tables = flat.constant, []
        for position, listed in sorted(flat.tables.items()):
            values = tuple(map(small, listed))
            if line := line_through(values, self.digits, modulus):
                slope, intercept = line
                if modulus and abs(slope) >= modulus:
                    slope %= modulus
                constant += intercept
                if not slope:
                    continue
                values = tuple(slope * digit for digit in range(10))
            tables.append((position, values))
        return constant, tables


def _divided(span: Range, factor: int) -> Range:
    """The integers whose multiples lie in the range."""
    low, high = span if factor > 0 else span.negated()
    return Range(
        low if isinstance(low, float) else -(-low // abs(factor)),
        high if isinstance(high, float) else high // abs(factor),
    )


def _all_of(*parts: list[Condition] | None) -> list[Condition] | None:
    if None in parts:
        return None
    return [condition for part in parts for condition in part or ()]

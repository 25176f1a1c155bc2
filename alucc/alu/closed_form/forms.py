"""Values as sums over the digits: a constant, plus multiples of terms.

A term is a function of one digit, a remainder, or a whole earlier form. Nesting keeps
a push or a pop as cheap on a deep stack as on an empty one.
"""

import heapq
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from alucc.alu.optimize.rules.matching import is_foldable
from alucc.ir.ranges import Range

_MAX_FLAT_TERMS = 8
_SERIALS = count()


class NoClosedForm(Exception):
    def __init__(self, reason: str, line: int = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line


class Table:
    """A function of one digit, as its values for 0 to 9."""

    __slots__ = ("position", "range", "values")

    def __init__(self, position: int, values: Iterable[int], digits: range) -> None:
        self.position = position
        self.values = tuple(values)
        used = self.values[digits.start : digits.stop]
        self.range = Range(min(used), max(used))


class Remainder:
    __slots__ = ("dividend", "modulus", "range", "serial")

    def __init__(self, dividend: "Form", modulus: int) -> None:
        self.dividend = dividend
        self.modulus = modulus
        self.range = Range(0, modulus - 1)
        self.serial = next(_SERIALS)


class Form:
    __slots__ = ("constant", "range", "serial", "terms")

    def __init__(self, constant: int, terms: "dict[Term, int] | None" = None) -> None:
        self.constant = small(constant)
        self.terms = terms or {}
        self.serial = next(_SERIALS)
        self.range = Range(constant, constant)
        for term, factor in self.terms.items():
            scaled = term.range
            if factor != 1:
                scaled = scaled.times(Range(small(factor), factor))
            self.range = self.range.plus(scaled)

    def plus(self, other: "Form") -> "Form":
        terms = dict(self.terms)
        for term, factor in other.terms.items():
            terms[term] = terms.get(term, 0) + factor
            if not terms[term]:
                del terms[term]
        total = Form(self.constant + other.constant, terms)
        return Form(0, {total: 1}) if len(terms) > _MAX_FLAT_TERMS else total

    def times(self, factor: int) -> "Form":
        if factor == 1:
            return self
        if factor == 0 or not self.terms:
            return Form(self.constant * factor)
        if len(self.terms) > 1:
            return Form(0, {self: factor})
        [(term, own)] = self.terms.items()
        return Form(self.constant * factor, {term: own * factor})

    def split(self, divisor: int) -> "tuple[Form, Form]":
        """`whole` and `rest`, such that this is `whole * divisor + rest`."""
        whole: dict[Term, int] = {}
        rest: dict[Term, int] = {}
        constant = self.constant
        pending = list(self.terms.items())
        for term, factor in pending:
            if factor % divisor == 0:
                whole[term] = whole.get(term, 0) + factor // divisor
            elif isinstance(term, Form) and len(pending) < 4 * _MAX_FLAT_TERMS:
                constant += term.constant * factor
                pending += [(inner, own * factor) for inner, own in term.terms.items()]
            else:
                rest[term] = rest.get(term, 0) + factor
        left = Form(constant, rest)
        low = left.range.low
        carried = low // divisor if isinstance(low, int) and is_foldable(low) else 0
        if carried:
            left = Form(constant - carried * divisor, rest)
        return Form(carried, whole), left


Term = Table | Remainder | Form


class FlatForm(NamedTuple):
    """A form without nesting, and with one table for each digit."""

    constant: int
    tables: dict[int, list[int]]
    remainders: dict[Remainder, int]
    # How many terms it took to find.
    work: int


def flatten(form: Form, modulus: int = 0) -> FlatForm:
    """An equal form or, with a modulus, a congruent one."""
    constant = work = 0
    tables: dict[int, list[int]] = {}
    remainders: dict[Remainder, int] = {}
    factors: dict[Form | Remainder, int] = {form: 1}
    # Newest first, so that a shared form is opened once, with its whole factor.
    pending: list[tuple[int, Form | Remainder]] = [(0, form)]
    while pending:
        _, outer = heapq.heappop(pending)
        scale = small(factors[outer] % modulus if modulus else factors[outer])
        if not scale:
            continue
        if isinstance(outer, Form):
            constant += outer.constant * scale
            terms = outer.terms
        elif modulus and outer.modulus * scale % modulus == 0:
            terms = {outer.dividend: 1}
        else:
            remainders[outer] = scale
            continue
        work += len(terms)
        for term, factor in terms.items():
            factor *= scale
            if isinstance(term, Table):
                pairs = zip(
                    tables.get(term.position, [0] * 10), term.values, strict=True
                )
                tables[term.position] = [old + new * factor for old, new in pairs]
            else:
                if term not in factors:
                    heapq.heappush(pending, (-term.serial, term))
                factors[term] = factors.get(term, 0) + factor
    return FlatForm(constant, tables, remainders, work)


def small(value: int) -> int:
    if not is_foldable(value):
        raise NoClosedForm("its numbers grow too large to write down")
    return value

"""Values as polynomials, so that two spellings of one value cancel.

An unknown is a given value, a quotient or a flag. A remainder is its dividend less a
multiple of the quotient.
"""

from collections.abc import Hashable, Iterable
from functools import reduce
from math import gcd

from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.rules.matching import is_foldable
from alucc.ir.graph import Node
from alucc.ir.ranges import EVERYTHING, Range

# The factor of each product of unknowns, which are numbered, and sorted in a product.
Polynomial = dict[tuple[int, ...], int]

# Unknowns in all the products of one polynomial: the square of 14 digits has 210.
_MOST_SIZE = 1000


def constant(value: int) -> Polynomial:
    return {(): value} if value else {}


def total(*weighted: tuple[Polynomial, int]) -> Polynomial:
    return _collected(
        (term, n * weight) for p, weight in weighted for term, n in p.items()
    )


def _collected(terms: Iterable[tuple[tuple[int, ...], int]]) -> Polynomial:
    sums: Polynomial = {}
    for term, factor in terms:
        sums[term] = sums.get(term, 0) + factor
    if sum(map(len, sums)) > _MOST_SIZE or not all(map(is_foldable, sums.values())):
        raise TooHard
    return {term: factor for term, factor in sums.items() if factor}


class Unknowns:
    """Their ranges, and the unknowns that each is made from. Methods raise TooHard."""

    def __init__(self) -> None:
        self.ranges: list[Range] = []
        self.sources: list[set[int]] = []
        # The values that some are assumed to have.
        self.fixed: dict[int, int] = {}
        self._numbers: dict[Hashable, int] = {}
        self._quotients: dict[tuple[int, ...], tuple[Polynomial, int]] = {}

    def unknown(self, name: Hashable, span: Range, *operands: Polynomial) -> Polynomial:
        if span.low == span.high:
            return constant(int(span.low))
        key = name, *(frozenset(operand.items()) for operand in operands)
        number = self._numbers.setdefault(key, len(self.ranges))
        if number == len(self.ranges):
            self.ranges.append(span)
            self.sources.append(self.within(*operands))
        return constant(self.fixed[number]) if number in self.fixed else {(number,): 1}

    def within(self, *polynomials: Polynomial) -> set[int]:
        direct = {number for p in polynomials for term in p for number in term}
        return direct.union(*(self.sources[number] for number in direct))

    def apply(self, node: Node, a: Polynomial, b: Polynomial) -> Polynomial:
        """The node's value, from those of its operands."""
        op = node.op
        if op is ops.ADD:
            return total((a, 1), (b, 1))
        if op is ops.MUL:
            return self._product(a, b)
        if op in (ops.EQ, ops.NE):
            flag = self._is_zero(total((a, 1), (b, -1)))
            return flag if op is ops.EQ else total((constant(1), 1), (flag, -1))
        divisor = b[()] if b.keys() == {()} else 0
        if op is ops.MOD:
            return total((a, 1), (self._product(self._floor(a, b), b), -1))
        is_exact = divisor and not any(factor % divisor for factor in a.values())
        is_positive = self._range(a).low >= 0 or node.args[0].range.low >= 0
        if op is ops.FLOOR_DIV or is_exact or (is_positive and self._range(b).low > 0):
            return self._floor(a, b)
        if divisor and a.keys() == {()}:
            return constant(ops.EVALUATE[op](a[()], divisor))
        return self.unknown(op, EVERYTHING, a, b)

    def _product(self, a: Polynomial, b: Polynomial) -> Polynomial:
        def merged(unknowns: tuple[int, ...]) -> tuple[int, ...]:
            # A flag is its own square.
            flags = {number for number in unknowns if self.ranges[number] == ops.FLAG}
            return tuple(sorted([*flags, *(n for n in unknowns if n not in flags)]))

        return _collected((merged(s + t), a[s] * b[t]) for s in a for t in b)

    def _is_zero(self, p: Polynomial) -> Polynomial:
        if not p or not self._range(p).holds(0):
            return constant(0 if p else 1)
        return self.unknown(ops.EQ, ops.FLAG, total((p, 1 if p[max(p)] > 0 else -1)))

    def _floor(self, a: Polynomial, b: Polynomial) -> Polynomial:
        if b.keys() != {()}:
            return self.unknown(ops.FLOOR_DIV, EVERYTHING, a, b)
        if (divisor := b[()]) < 0:
            return self._floor(total((a, -1)), constant(-divisor))
        # Whole multiples come out: first only whole terms, whose ranges then say more.
        rest = {term: factor for term, factor in a.items() if factor % divisor}
        span = self._quotient_range(rest, divisor)
        if span.low != span.high:
            rest = {term: factor % divisor for term, factor in rest.items()}
            span = self._quotient_range(rest, divisor)
        whole = {t: n // divisor for t, n in total((a, 1), (rest, -1)).items()}
        return total((whole, 1), (self._reduced_floor(rest, divisor, span), 1))

    def _reduced_floor(self, a: Polynomial, divisor: int, span: Range) -> Polynomial:
        if span.low != span.high:
            if (common := gcd(divisor, *(n for term, n in a.items() if term))) > 1:
                smaller = total(({term: n // common for term, n in a.items()}, 1))
                return self._floor(smaller, constant(divisor // common))
            if inner := [
                term for term in a if a[term] == 1 and term in self._quotients
            ]:
                # (p + s // j) // k = (p * j + s) // (j * k)
                s, j = self._quotients[term := max(inner)]
                dividend = total((a, j), ({term: 1}, -j), (s, 1))
                return self._floor(dividend, constant(j * divisor))
        quotient = self.unknown(ops.FLOOR_DIV, span, a, constant(divisor))
        self._quotients.update({term: (a, divisor) for term in quotient if term})
        return quotient

    def _quotient_range(self, p: Polynomial, divisor: int) -> Range:
        return Range(*(ops.floor_of(end, divisor) for end in self._range(p)))

    def _range(self, p: Polynomial) -> Range:
        terms = (
            reduce(Range.times, map(self.ranges.__getitem__, term), Range(n, n))
            for term, n in p.items()
        )
        return reduce(Range.plus, terms, ops.ZERO)

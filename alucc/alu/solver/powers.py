"""Solves one condition on many digits, of which many add the same values.

The ways to each sum are the coefficients of a product of a few high powers of
polynomials. Each follows from those just before it, so length costs nothing extra.
"""

from collections import Counter
from functools import lru_cache
from math import isqrt, prod

from alucc.alu.closed_form.conditions import Condition
from alucc.alu.closed_form.number_sets import Domains, Part
from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.solver.budget import Budget

_ACTIVITY = "counting sums"
# The coefficients that are not 0, by exponent.
_Polynomial = Counter[int]


def solve_group(
    group: list[Condition], domains: Domains, budget: Budget
) -> Part | None:
    if len(group) > 1:
        raise TooHard
    sums = _Sums(group[0], domains, budget)
    part = Part(list(domains), 0, sums.moves, sums.ways)
    return part if sums.moves(0, 0) else None


class _Sums:
    """A state is the sum so far, less the least that it could be."""

    def __init__(self, condition: Condition, domains: Domains, budget: Budget) -> None:
        self._budget = budget
        self._digits = list(domains.values())
        tables = [[values[d] for d in domains[at]] for at, values in condition.tables]
        self._adds = [tuple(add - min(adds) for add in adds) for adds in tables]
        length, self._most = len(tables), sum(map(max, self._adds))
        degree = sum(map(max, {tuple(sorted(adds)) for adds in self._adds}))
        # A count takes up to half a byte for each digit.
        size = self._most * (40 + length // 2)
        # Tallying would take `length` steps for each sum or remainder.
        if degree * self._most > length * min(self._most, condition.period):
            raise TooHard
        if 2 * size > budget.bytes_left:
            raise TooHard
        # The polynomial is worked out at every so many digits, with sums in between.
        self._stride = isqrt(length)
        kept = int(budget.bytes_left / 4 // (size + 1))
        budget.bytes_kept += size
        self._coefficients = lru_cache(min(kept, self._stride + 1))(self._expand)
        self.ways = lru_cache(length * degree)(self._ways)
        least = sum(map(min, tables))
        self._ends = [
            end for end in range(self._most + 1) if condition.admits(least + end)
        ]
        # For each index, a bit for each state from which an end can be reached.
        self._alive = [sum(1 << end for end in self._ends)]
        for adds in reversed(self._adds):
            budget.tick(_ACTIVITY)
            alive = 0
            for add in adds:
                alive |= self._alive[-1] >> add
            self._alive.append(alive)
        self._alive.reverse()

    def moves(self, index: int, total: int) -> list[tuple[int, int]]:
        alive = self._alive[index + 1] >> total
        pairs = zip(self._digits[index], self._adds[index], strict=True)
        return [(digit, total + add) for digit, add in pairs if alive & 1 << add]

    def _ways(self, index: int, total: int) -> int:
        if index % self._stride and index < len(self._adds):
            return sum(self.ways(index + 1, total + add) for add in self._adds[index])
        self._budget.tick(_ACTIVITY)
        ways = self._coefficients(index)
        return sum(
            ways[end - total] for end in self._ends if 0 <= end - total < len(ways)
        )

    def _expand(self, index: int) -> list[int]:
        """The ways in which the digits from `index` on give each sum.

        They are the coefficients of F, the product of each P to its power n. With Q the
        product of each P once, and R the sum of n P' Q / P, they obey Q F' = R F.
        """
        powers = Counter(tuple(sorted(adds)) for adds in self._adds[index:])
        q, r = Counter({0: 1}), Counter[int]()
        for adds, power in powers.items():
            p = Counter(adds)
            # This is n x P', so that `r` holds x R.
            slope = Counter({add: power * add * ways for add, ways in p.items()})
            q, r = _times(q, p), _times(r, p) + _times(q, slope)
        terms = [(back, r[back] + back * q[back], q[back]) for back in q if back]
        ways = [prod(adds.count(0) ** power for adds, power in powers.items())]
        most = sum(adds[-1] * power for adds, power in powers.items())
        for k in range(1, min(most, self._ends[-1]) + 1):
            self._budget.tick(_ACTIVITY)
            total = sum(
                (a - b * k) * ways[k - back] for back, a, b in terms if back <= k
            )
            ways.append(total // (q[0] * k))
        return ways


def _times(a: _Polynomial, b: _Polynomial) -> _Polynomial:
    product: _Polynomial = Counter()
    for first, one in a.items():
        for second, other in b.items():
            product[first + second] += one * other
    return product

"""Solves equations and inequalities by taking the weightiest digits first.

In that order few partial sums stay undecided. Comparing two numbers of seven digits
needs three states at a time, where reading order needs five million.
"""

from collections import Counter
from functools import lru_cache
from typing import Any

from alucc.alu.closed_form.conditions import Condition
from alucc.alu.closed_form.number_sets import Domains, Part
from alucc.alu.closed_form.partial_sums import Allowance, TooHard, follow_sums
from alucc.alu.solver.budget import Budget

_ACTIVITY = "following partial sums"
# Two numbers of 70 digits, with a small factor on one, stay within this.
_EFFORT = 4


def solve_group(
    group: list[Condition], domains: Domains, budget: Budget
) -> Part | None:
    weights = dict.fromkeys(domains, 0)
    for condition in group:
        if condition.modulus:
            # No digit decides a remainder sooner than another.
            continue
        for at, values in condition.tables:
            weights[at] = max(weights[at], max(values) - min(values))
    order = sorted(domains, key=weights.__getitem__, reverse=True)
    if order == list(domains):
        raise TooHard
    part = follow_sums(
        group,
        {at: domains[at] for at in order},
        Allowance(len(order), _EFFORT),
        lambda _: budget.tick(_ACTIVITY),
    )
    return part and _in_reading_order(part, budget)


def _in_reading_order(part: Part, budget: Budget) -> Part:
    """Its states are the digits so far, and each step goes through all of `part`."""
    positions = sorted(part.positions)

    @lru_cache(maxsize=len(positions))
    def ways_by_digit(prefix: tuple[int, ...]) -> Counter[int]:
        budget.tick(_ACTIVITY)
        fixed, asked = (
            dict(zip(positions, prefix, strict=False)),
            positions[len(prefix)],
        )
        last = max(map(part.positions.index, [*fixed, asked]))
        # By the digit taken at `asked`, if it has been passed, and by state.
        reached: Counter[tuple[int, Any]] = Counter({(0, part.start): 1})
        for index, position in enumerate(part.positions[: last + 1]):
            before, reached = reached, Counter()
            for (taken, state), ways in before.items():
                for digit, after in part.moves(index, state):
                    if fixed.get(position, digit) == digit:
                        reached[digit if position == asked else taken, after] += ways
        totals: Counter[int] = Counter()
        for (taken, state), ways in reached.items():
            totals[taken] += ways * part.ways(last + 1, state)
        return totals

    def moves(_: int, prefix: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
        return [(digit, (*prefix, digit)) for digit in sorted(ways_by_digit(prefix))]

    def count(_: int, prefix: tuple[int, ...]) -> int:
        if not prefix:
            return part.ways(0, part.start)
        return ways_by_digit(prefix[:-1])[prefix[-1]]

    return Part(positions, (), moves, count)

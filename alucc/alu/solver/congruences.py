"""Brings a group of conditions into the one shape that meeting in the middle takes."""

from math import gcd
from typing import NamedTuple

from alucc.alu.closed_form.conditions import Condition
from alucc.alu.closed_form.number_sets import Domains
from alucc.alu.closed_form.partial_sums import TooHard

# Each multiplies the sums to tell apart, so that with more hardly any would merge.
_MOST_CONDITIONS = 4


class Congruence(NamedTuple):
    """`start`, plus what each digit adds, must come to 0 or to less than `size` below.

    `adds` has a row for each position, with an entry for each of its digits.
    """

    modulus: int
    start: int
    adds: list[list[int]]
    size: int = 1


def congruences_of(group: list[Condition], domains: Domains) -> list[Congruence] | None:
    """Only the last may have a `size`. None shows that they contradict each other."""
    conditions = dict.fromkeys(each._replace(line=0) for each in group)
    if (
        len(conditions) > _MOST_CONDITIONS
        or sum(not c.is_equation for c in conditions) > 1
    ):
        raise TooHard
    congruences: list[Congruence] = []
    for condition in conditions:
        new = _congruence(condition, domains)
        for old in list(congruences):
            common = gcd(old.modulus, new.modulus)
            if old.size == new.size == 1 and _add_alike(old, new, common):
                if (old.start - new.start) % common:
                    return None
                congruences.remove(old)
                new = _joined(old, new, common)
        congruences.append(new)
    return sorted(congruences, key=lambda each: (each.size, -each.modulus))


def _congruence(condition: Condition, domains: Domains) -> Congruence:
    # A sum lies in a range exactly where it does modulo a number beyond its reach.
    modulus = condition.period
    end, size = condition.high, condition.high - condition.low + 1
    if condition.negated:
        end, size = condition.low - 1, modulus - size
    tables = dict(condition.tables)
    rows = [
        [tables[at][digit] if at in tables else 0 for digit in digits]
        for at, digits in domains.items()
    ]
    # Each row begins with 0, so that congruences can be compared row by row.
    adds = [[add - row[0] for add in row] for row in rows]
    return Congruence(modulus, sum(row[0] for row in rows) - end, adds, size)


def _add_alike(a: Congruence, b: Congruence, modulus: int) -> bool:
    rows = zip(a.adds, b.adds, strict=True)
    return not any((x - y) % modulus for row in rows for x, y in zip(*row, strict=True))


def _joined(a: Congruence, b: Congruence, common: int) -> Congruence:
    """By the Chinese remainder theorem, for two that agree modulo their common factor."""
    rest = b.modulus // common
    inverse = pow(a.modulus // common, -1, rest)

    def both(x: int, y: int) -> int:
        return x + a.modulus * ((y - x) // common * inverse % rest)

    adds = [list(map(both, *row)) for row in zip(a.adds, b.adds, strict=True)]
    return Congruence(a.modulus * rest, both(a.start, b.start), adds)

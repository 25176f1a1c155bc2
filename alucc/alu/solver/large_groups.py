"""Brings a group of conditions into a shape that meeting in the middle can take."""

from math import gcd, prod

from alucc.alu.closed_form.conditions import Condition, Values
from alucc.alu.closed_form.number_sets import NumberSet, Part
from alucc.alu.closed_form.systems import Domains, TooHard
from alucc.alu.optimize.rules.matching import is_foldable
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.meeting import meet


def solve_large_group(
    group: list[Condition], domains: Domains, budget: Budget, room: float
) -> Part | None:
    """None shows that nothing meets the conditions. Raises TooHard."""
    condition = group[0] if len(group) == 1 else _one_congruence(group, domains)
    try:
        part = meet(condition, domains, budget, room)
    except TooHard:
        others = meet(condition.opposite(), domains, budget, room)
        part = _all_but(others, condition, domains, budget)
    alone = NumberSet([part._replace(positions=range(len(domains)))])
    return None if next(alone.walk(), None) is None else part


def _one_congruence(group: list[Condition], domains: Domains) -> Condition:
    """Joins equations and congruences by the Chinese remainder theorem."""
    modulus = 1
    moduli = {}
    for each in sorted(set(group), key=lambda each: not each.modulus):
        own = each.period
        # An equation holds modulo any larger number too.
        while not each.modulus and gcd(own, modulus) > 1:
            own += 1
        if not each.is_equation or gcd(own, modulus) > 1 or not is_foldable(modulus):
            raise TooHard
        moduli[each] = own
        modulus *= own
    residue = 0
    tables: dict[int, Values] = dict.fromkeys(domains, (0,) * 10)
    for each, own in moduli.items():
        # 1 modulo its own modulus, and 0 modulo the others.
        unit = modulus // own * pow(modulus // own, -1, own)
        residue = (residue + unit * each.low) % modulus
        for at, values in each.tables:
            pairs = zip(tables[at], values, strict=True)
            tables[at] = tuple((old + unit * new) % modulus for old, new in pairs)
    return Condition(tuple(tables.items()), modulus, residue, residue, False, 0)


def _all_but(
    others: Part, condition: Condition, domains: Domains, budget: Budget
) -> Part:
    """The numbers of a condition that few fail. Only the last digit can tell which."""

    def moves(index: int, total: int) -> list[tuple[int, int]]:
        budget.tick("listing")
        position, values = condition.tables[index]
        steps = [(digit, total + values[digit]) for digit in domains[position]]
        is_last = index + 1 == len(domains)
        return [step for step in steps if not is_last or condition.admits(step[1])]

    everything = prod(map(len, domains.values()))
    return Part(list(domains), 0, moves, lambda: everything - others.size())

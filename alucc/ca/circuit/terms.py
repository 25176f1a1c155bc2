"""Searches for a few gates that make a wanted truth table from those at hand."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from alucc.ca.circuit.netlist import Gate
from alucc.ca.circuit.operations import AND, NOT, OR, XOR
from alucc.ir.graph import Node, Op

# A gate as it is, or a new one: an operation and its operands.
Term = Gate | tuple[Op, tuple["Term", ...]]

# How many of the closest factors of a table are paired with all the others.
_MAX_FACTORS = 24
# About a third of a second for all phases together, which the longest rulestrings use up.
_EFFORT = 500_000
# An operation on an int of so many bits takes twice as long as one on a small int.
_BITS_AN_OPERATION = 4096


class Search:
    """Its effort is counted in operations on tables, so any machine finds the same."""

    def __init__(self) -> None:
        self.effort_left = _EFFORT

    def spend(self, operations: int, table: int) -> None:
        self.effort_left -= operations * (1 + table.bit_length() // _BITS_AN_OPERATION)

    def equivalents(
        self, target: int, care: int, spare: Mapping[Gate, int], most_gates: int
    ) -> Iterator[Term]:
        """Terms that agree with `target` in the cases in `care`, the smallest first."""
        target &= care
        self.spend(4 * len(spare), care)
        old: dict[int, Term] = {t & care: each for each, t in [*spare.items()][::-1]}
        if target in old:
            yield old[target]
        if most_gates < 1:
            return
        if target ^ care in old:
            yield NOT, (old[target ^ care],)
        yield from _pairs(target, old, old)
        if most_gates < 2 or self.effort_left < 0:
            return
        pairs = list(combinations(reversed(old.items()), 2))
        self.spend(3 * len(pairs), care)
        single: dict[int, Term] = {care ^ t: (NOT, (each,)) for t, each in old.items()}
        single |= {a & b: (AND, (first, second)) for (a, first), (b, second) in pairs}
        single |= {a | b: (OR, (first, second)) for (a, first), (b, second) in pairs}
        single |= {a ^ b: (XOR, (first, second)) for (a, first), (b, second) in pairs}
        if target ^ care in single:
            yield NOT, (single[target ^ care],)
        yield from _pairs(target, old, single)
        if most_gates >= 3:
            yield from _pairs(target, single, single)


def built(term: Term, origin: Node, made: dict[Term, Gate]) -> Gate:
    """`made` gains the new gates, and saves making one twice."""
    if isinstance(term, Gate):
        return term
    op, operands = term
    gate = Gate(op, [built(each, origin, made) for each in operands], origin)
    return made.setdefault(term, gate)


def _pairs(
    target: int, firsts: dict[int, Term], seconds: dict[int, Term]
) -> Iterator[Term]:
    for table in [table for table in firsts if table ^ target in seconds]:
        yield XOR, (firsts[table], seconds[table ^ target])
    for op in AND, OR:
        # What each operand gets wrong, the other must get right.
        errors, others = (
            (
                [table ^ target for table in side if table & target == target]
                if op is AND
                else [table ^ target for table in side if table | target == target]
            )
            for side in (firsts, seconds)
        )
        for a in sorted(errors, key=int.bit_count)[:_MAX_FACTORS]:
            for b in [b for b in others if not a & b]:
                yield op, (firsts[a ^ target], seconds[b ^ target])

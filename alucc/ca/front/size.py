"""Estimates the operations in a step from the rules alone, before any are built."""

from alucc.ca.front.automaton import Offset, Phase, Rule, counts_in

# A cell of a pattern is a shift, and a gate that joins it to the others.
_A_CELL = 2
# A count finds the cells in its states, and then adds up the neighbors.
_A_COUNT = 10
_A_NEIGHBOR = 2.5


def first_rule_past(
    limit: int, phases: list[Phase], neighborhood: tuple[Offset, ...]
) -> Rule | None:
    operations, a_count = 0.0, _A_COUNT + _A_NEIGHBOR * len(neighborhood)
    for phase in phases:
        counted: set[frozenset[int]] = set()
        for rule in phase.rules:
            counts = list(counts_in(rule.condition))
            operations += _A_CELL * (len(rule.reads) + len(rule.writes)) + len(counts)
            operations += a_count * len({*counts} - counted)
            counted.update(counts)
            if operations > limit:
                return rule
    return None

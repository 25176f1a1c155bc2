"""What the blanks in a pattern file stand for, which under `B0` is not always state 0.

Golly never shows a live background. It lists the cells that differ from it instead, and
so do its files. A file of ours swaps state 0 with the background in the same way.
"""

from alucc.ca.catalog.rulestring import Rulestring


def fills_emptiness(rulestring: Rulestring | None) -> bool:
    return bool(rulestring and rulestring.states == 2 and rulestring.is_born_alone)


def golly_background(rulestring: Rulestring | None, generation: int) -> int:
    walls = golly_walls(rulestring)
    return generation % 2 if walls is None else walls


def golly_walls(rulestring: Rulestring | None) -> int | None:
    """Golly surrounds a bounded plane with background. None if that flips every step."""
    if not rulestring or not fills_emptiness(rulestring):
        return 0
    return 1 if rulestring.survives_when_full else None


def swapped(state_count: int, background: int) -> list[int]:
    """From a file's states to the rules', and back."""
    states = list(range(state_count))
    states[0], states[background] = background, 0
    return states

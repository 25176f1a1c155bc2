"""Finds the rulestring that rules are equal to, however they are written."""

from alucc.ca.catalog.arrangements import Arrangement, images
from alucc.ca.catalog.rulestring import NEIGHBORHOODS, Case, Rulestring
from alucc.ca.front.automaton import Automaton
from alucc.ca.front.interpreter import outcome
from alucc.ca.front.neighborhoods import offsets_of

_DEAD, _ALIVE = 0, 1


def rulestring_of(automaton: Automaton) -> Rulestring | None:
    states, phase = len(automaton.states), automaton.phases[0]
    if states < 2 or len(automaton.phases) > 1 or phase.until_still:
        return None
    if not _sees_only_live_neighbors(automaton):
        return None
    has_patterns = any(len(rule.reads | rule.writes) > 1 for rule in phase.rules)
    suffixes = {size: suffix for suffix, (_, size) in NEIGHBORHOODS.items()}
    suffix = "" if has_patterns else suffixes[len(automaton.neighborhood)]
    rule = Rulestring(frozenset(), frozenset(), states, suffix)
    lives: list[set[Case]] = [set() for _ in range(states)]
    for count in rule.counts:
        letters = rule.letters(count)
        # Rules that only count treat all the letters of a count alike.
        for alike in [[each] for each in letters] if has_patterns else [letters]:
            one = [frozenset(offsets_of(NEIGHBORHOODS[suffix][0])[:count])]
            tried = images(count, alike[0]) if has_patterns and alike[0] else one
            for state in range(states):
                results = {_outcome(automaton, state, live) for live in tried}
                if state in (_DEAD, _ALIVE) and results == {_ALIVE}:
                    lives[state].update((count, letter) for letter in alike)
                elif results != {state and (state + 1) % states}:
                    return None
    return rule._replace(
        birth=frozenset(lives[_DEAD]), survival=frozenset(lives[_ALIVE])
    )


def _sees_only_live_neighbors(automaton: Automaton) -> bool:
    """Whether all that matters is the cell, and which of the eight around are alive."""
    seen = automaton.phases[0].counted
    for rule in automaton.phases[0].rules:
        for i, j in rule.writes:
            if any(max(abs(x - i), abs(y - j)) > 1 for x, y in rule.reads):
                return False
            seen += [states for at, states in rule.reads.items() if at != (i, j)]
    others = set(range(len(automaton.states))) - {_ALIVE}
    return len(automaton.neighborhood) <= 8 and all(
        states & others in (set(), others) for states in set(seen)
    )


def _outcome(automaton: Automaton, state: int, live: Arrangement) -> int:
    def cell(x: int, y: int) -> int:
        return int((x, y) in live) if x or y else state

    return outcome(automaton, automaton.phases[0], cell, 0, 0)

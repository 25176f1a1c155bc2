"""What an RLE header calls a set of rules, and whether it means the ones given."""

import re
from functools import cache
from pathlib import PurePath
from typing import Protocol

from alucc.ca.catalog.lookup import bundled_names, find_rules
from alucc.ca.catalog.rulestring import Rulestring, parse_rulestring
from alucc.ca.compiler import check_automaton
from alucc.ca.front import interpreter
from alucc.ca.front.automaton import Automaton, Condition, Count, Rule
from alucc.ca.front.syntax import Word
from alucc.diagnostics import CompileError, Source, quoted

_DEAD, _ALIVE = 0, 1
_ONLY_ITSELF = {(0, 0)}
_IN_GOLLY = {"wireworld": "WireWorld"}


class Rules(Protocol):
    @property
    def source(self) -> Source: ...

    @property
    def automaton(self) -> Automaton: ...


def header_name(rules: Rules) -> str:
    """Spelled as Golly does where it has the rules, so that it can run the file too."""
    rulestring = rulestring_of(rules.automaton)
    if rulestring and rulestring.states > 2:
        return re.sub(r"B(.*)/S(.*)/C", r"\2/\1/", str(rulestring))
    name = _name(rules)
    return _IN_GOLLY.get(name, name)


def check_rule(rule: Word, pattern: Source, rules: Rules) -> None:
    named, given = rule.text, _name(rules)
    if known := _known_name(named):
        if known == given:
            return
    elif _letters(named) in (_letters(given), _letters(_file_name(rules))):
        return
    remedy = f"give {known} as the rules" if known else "alucc does not have them"
    raise CompileError(
        f"the pattern is for the rules {quoted(named)}, not {given}",
        pattern,
        rule.span,
        help=f"{remedy}; --ignore-rule runs it under {given} anyway",
    )


def rulestring_of(automaton: Automaton) -> Rulestring | None:
    """The rulestring that these rules are equal to, however they are written."""
    states, neighbors = len(automaton.states), len(automaton.neighborhood)
    if states < 2 or neighbors > 8 or len(automaton.phases) != 1:
        return None
    if not all(_is_totalistic(rule, states) for rule in automaton.phases[0].rules):
        return None
    counts = range(neighbors + 1)
    table = [[_outcome(automaton, state, n) for n in counts] for state in range(states)]
    birth = frozenset(n for n in counts if table[_DEAD][n] == _ALIVE)
    survival = frozenset(n for n in counts if table[_ALIVE][n] == _ALIVE)
    generations = [
        [_ALIVE if n in birth else _DEAD for n in counts],
        [_ALIVE if n in survival else 2 % states for n in counts],
        *([(state + 1) % states] * len(counts) for state in range(2, states)),
    ]
    if table != generations:
        return None
    return Rulestring(birth, survival, states, von_neumann=neighbors == 4)


def _is_totalistic(rule: Rule, states: int) -> bool:
    """Whether all that matters is the cell, and how many neighbors are in state 1."""
    if not rule.reads.keys() | rule.writes.keys() <= _ONLY_ITSELF:
        return False
    others = set(range(states)) - {_ALIVE}
    pending: list[Condition] = [rule.condition] if rule.condition else []
    while pending:
        condition = pending.pop()
        if not isinstance(condition, Count):
            pending += condition.operands
        elif condition.states & others not in (set(), others):
            return False
    return True


def _outcome(automaton: Automaton, state: int, live_neighbors: int) -> int:
    rows = [[_DEAD] * 3, [_DEAD, state, _DEAD], [_DEAD] * 3]
    for across, down in automaton.neighborhood[:live_neighbors]:
        rows[1 + down][1 + across] = _ALIVE
    return interpreter.step(automaton, rows)[1][1]


def _name(rules: Rules) -> str:
    """A rulestring, a bundled name, or else the file's own name."""
    if rulestring := rulestring_of(rules.automaton):
        return str(rulestring)
    for name in bundled_names():
        if _essence(_bundled(name)) == _essence(rules.automaton):
            return name
    return _file_name(rules)


def _known_name(text: str) -> str | None:
    """What `_name` gives for the rules that go by this name everywhere, if any do."""
    for name in bundled_names():
        if _letters(name) == _letters(text):
            return str(rulestring_of(_bundled(name)) or name)
    rulestring = parse_rulestring(text)
    return str(rulestring) if rulestring else None


def _file_name(rules: Rules) -> str:
    name = re.sub(r"[^\w.-]+", "_", PurePath(rules.source.name).stem)
    # A file called life.ca need not hold Life.
    return f"{name}.ca" if _known_name(name) else name


@cache
def _bundled(name: str) -> Automaton:
    source = find_rules(name)
    assert source
    return check_automaton(source)


def _essence(automaton: Automaton) -> object:
    """Without names, glyphs and colors, and without edges, which the header gives."""
    phases = [
        [(rule.reads, rule.writes, rule.condition) for rule in phase.rules]
        for phase in automaton.phases
    ]
    return len(automaton.states), automaton.neighborhood, phases


def _letters(name: str) -> str:
    """Golly's `BriansBrain` is `brians_brain`."""
    return "".join(filter(str.isalnum, name.casefold()))

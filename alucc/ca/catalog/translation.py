"""Writes rulestrings and Wolfram's numbers in the automaton language."""

from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

from alucc.ca.catalog.arrangements import letters_of
from alucc.ca.catalog.rulestring import NEIGHBORHOODS, Case, Rulestring
from alucc.ca.front.limits import MAX_STATES
from alucc.diagnostics import CompileError

_DYING_GLYPHS = ascii_uppercase + "abcd"


def translate(rule: Rulestring) -> str:
    if rule.states > MAX_STATES:
        message = f"{rule} has {rule.states} states; the limit is {MAX_STATES}"
        raise CompileError(message)
    dying = [f"dying{age}" for age in range(1, rule.states - 1)]
    lines = [f"# {rule}", 'state dead "."', 'state alive "#"']
    if dying:
        lines[-1] += ' color "#ffe066"'
    for age, name in enumerate(dying):
        color = _ember(age / len(dying))
        lines.append(f'state {name} "{_DYING_GLYPHS[age]}" color "{color}"')
    if rule.neighborhood:
        lines.append(f"neighborhood {NEIGHBORHOODS[rule.neighborhood][0]}")
    lines.append("")
    decline, not_alive = [*dying, "dead"], "|".join(["dead", *dying])
    lines += _exceptions(rule, rule.birth, "dead", "dead", not_alive)
    if counts := _usual_counts(rule, rule.birth):
        lines.append(f"dead -> alive if count(alive) in {counts}")
    lines += _exceptions(rule, rule.survival, "alive", decline[0], not_alive)
    lines.append(f"alive -> {decline[0]}")
    if counts := _usual_counts(rule, rule.survival):
        lines[-1] += f" if count(alive) not in {counts}"
    lines += map("{} -> {}".format, dying, decline[1:])
    return "\n".join(lines) + "\n"


def translate_elementary(number: int) -> str:
    """Bit n of the number is the next state of a cell where the three spell n."""
    lines = [f"# Rule {number}. Each row is a world of its own."]
    lines += ['state off "."', 'state on "#"', ""]
    for place, cells in enumerate(product(["off", "on"], repeat=3)):
        if (after := "on" if number >> place & 1 else "off") != cells[1]:
            lines.append(f"{' '.join(cells)} -> _ {after} _")
    return "\n".join(lines) + "\n"


def _usual_counts(rule: Rulestring, cases: frozenset[Case]) -> str:
    return ", ".join(str(count) for count in rule.counts if rule.split(cases, count)[0])


def _exceptions(
    rule: Rulestring, cases: frozenset[Case], before: str, fate: str, not_alive: str
) -> Iterator[str]:
    """A pattern for each letter that goes against its count. Coming first, it wins.

    Outside the `cases`, a cell in the state `before` meets its `fate`.
    """
    for count in rule.counts:
        is_most, letters = rule.split(cases, count)
        for letter in letters:
            cells = dict.fromkeys(letters_of(count)[letter], "alive") | {(0, 0): before}
            rows = [
                " ".join(cells.get((x, y), not_alive) for x in (-1, 0, 1))
                for y in (-1, 0, 1)
            ]
            after = f"_ _ _ / _ {fate if is_most else 'alive'} _ / _ _ _"
            yield f"{' / '.join(rows)} -> {after} [rotated, mirrored]  # {count}{letter}"


def _ember(age: float) -> str:
    """From orange at age 0 to a dark violet at age 1."""
    channels = zip((240, 110, 50), (60, 30, 110), strict=True)
    return "#" + bytes(round(a + (b - a) * age) for a, b in channels).hex()

"""Life-like and Generations rulestrings, and their translation into the language."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from alucc.ca.front.limits import MAX_STATES
from alucc.diagnostics import CompileError

_STATES = r"(?:/?[CG](?=[0-9])|/(?=[0-9])|$)(?P<states>[0-9]{1,3})?"
_FORMS = (
    rf"B(?P<birth>[0-8]*)[/_]?S(?P<survival>[0-8]*){_STATES}",
    rf"S(?P<survival>[0-8]*)[/_]?B(?P<birth>[0-8]*){_STATES}",
    rf"(?P<survival>[0-8]*)/(?P<birth>[0-8]*){_STATES}",
)
_DYING_GLYPHS = ascii_uppercase + "abcd"


class Rulestring(NamedTuple):
    """Equal for every spelling of one rule. State 0 is dead, 1 alive, the rest dying."""

    birth: frozenset[int]
    survival: frozenset[int]
    states: int = 2
    von_neumann: bool = False

    def __str__(self) -> str:
        text = f"B{_listed(self.birth, '')}/S{_listed(self.survival, '')}"
        if self.states > 2:
            text += f"/C{self.states}"
        return text + "V" * self.von_neumann

    def translate(self) -> str:
        """The same rule in the automaton language."""
        if self.states > MAX_STATES:
            message = f"{self} has {self.states} states; the limit is {MAX_STATES}"
            raise CompileError(message)
        dying = [f"dying{age}" for age in range(1, self.states - 1)]
        lines = [f"# {self}", 'state dead "."', 'state alive "#"']
        if dying:
            lines[-1] += ' color "#ffe066"'
        for age, name in enumerate(dying):
            color = _ember(age / len(dying))
            lines.append(f'state {name} "{_DYING_GLYPHS[age]}" color "{color}"')
        if self.von_neumann:
            lines.append("neighborhood von_neumann")
        lines.append("")
        if self.birth:
            lines.append(f"dead -> alive if count(alive) in {_listed(self.birth)}")
        decline = [*dying, "dead"]
        lines.append(f"alive -> {decline[0]}")
        if self.survival:
            lines[-1] += f" if count(alive) not in {_listed(self.survival)}"
        lines += map("{} -> {}".format, dying, decline[1:])
        return "\n".join(lines) + "\n"


def parse_rulestring(text: str) -> Rulestring | None:
    text = text.strip().upper()
    von_neumann = text.endswith("V")
    for form in _FORMS:
        match = re.fullmatch(form, text.removesuffix("V"))
        if match and text != "/":
            birth = frozenset(map(int, match["birth"]))
            survival = frozenset(map(int, match["survival"]))
            states = int(match["states"] or 2)
            if states >= 2 and not (von_neumann and max({0, *birth, *survival}) > 4):
                return Rulestring(birth, survival, states, von_neumann)
    return None


def _listed(counts: frozenset[int], separator: str = ", ") -> str:
    return separator.join(map(str, sorted(counts)))


def _ember(age: float) -> str:
    """From orange at age 0 to a dark violet at age 1."""
    channels = zip((240, 110, 50), (60, 30, 110), strict=True)
    return "#" + bytes(round(a + (b - a) * age) for a, b in channels).hex()

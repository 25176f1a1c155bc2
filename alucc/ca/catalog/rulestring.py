"""Life-like and Generations rulestrings: their spellings, and what they say."""

import re
from contextlib import suppress
from typing import NamedTuple

from alucc.ca.catalog.arrangements import letters_of
from alucc.diagnostics import CompileError, quoted

# A number of live neighbors and, where the rule can tell them apart, Hensel's letter
# for their arrangement. Otherwise the letter is empty.
Case = tuple[int, str]

# By suffix: the language's word for the neighborhood, and its size.
NEIGHBORHOODS = {"": ("moore", 8), "V": ("von_neumann", 4), "H": ("hex", 6)}

_CASES = r"(?:[0-9]-?(?:(?![bghsv])[a-z])*+)*+"
_BIRTH, _SURVIVAL = f"(?P<birth>{_CASES})", f"(?P<survival>{_CASES})"
_ENDING = r"(?:(?:/?[cg]|/)(?P<states>[0-9]{1,9}))?(?P<neighborhood>[vh]?)"
_FORMS = (
    rf"b{_BIRTH}[/_]?s{_SURVIVAL}",
    rf"s{_SURVIVAL}[/_]?b{_BIRTH}",
    rf"b(?=[0-9]){_BIRTH}(?:/(?=[0-9]|$){_SURVIVAL})?",
    rf"(?!/$){_SURVIVAL}/{_BIRTH}",
)
# After a digit, `c` is Hensel's letter. Only a lone capital counts the states there.
_STATES_WITHOUT_SLASH = r"^([0-9BSbs/_]*[0-9])(?=C[0-9]+[VHvh]?$)"
# Other notations: how each starts, what it is called, and a way on.
_UNSUPPORTED = [
    (
        r"[Rr][0-9]+,|[0-9]+(,[0-9]+){4}$",
        "Larger than Life rulestrings",
        "up to radius 3 they can be written as rules, as in: count(alive) in 34..45",
    ),
    (r"MAP[A-Za-z0-9+/]{6,}=*$", "MAP rulestrings", "write the rules as 3x3 patterns"),
    (r"3D[0-9,.]*/[0-9,.]*[A-Z]?$", "three dimensions", "a grid has rows and columns"),
    (
        r"W[0-9]{1,3}$",
        "Golly's W rules, which draw their past down the grid,",
        "Wolfram's automata of one row are rule0 to rule255",
    ),
]


class Rulestring(NamedTuple):
    """Equal for every spelling of one rule. State 0 is dead, 1 alive, the rest dying."""

    birth: frozenset[Case]
    survival: frozenset[Case]
    states: int = 2
    neighborhood: str = ""

    def __str__(self) -> str:
        text = f"B{self._spelled(self.birth)}/S{self._spelled(self.survival)}"
        return text + f"/C{self.states}" * (self.states > 2) + self.neighborhood

    @property
    def counts(self) -> range:
        return range(NEIGHBORHOODS[self.neighborhood][1] + 1)

    @property
    def is_born_alone(self) -> bool:
        return (0, "") in self.birth

    @property
    def survives_when_full(self) -> bool:
        return (self.counts[-1], "") in self.survival

    def letters(self, count: int) -> list[str]:
        return [""] if self.neighborhood else [*letters_of(count)] or [""]

    def split(self, cases: frozenset[Case], count: int) -> tuple[bool, list[str]]:
        """Whether most arrangements of a count are among the cases, and the exceptions."""
        among = [each for each in self.letters(count) if (count, each) in cases]
        others = [each for each in self.letters(count) if each not in among]
        is_most = not others or len(among) > len(others) + 1
        return is_most, others if is_most else among

    def _spelled(self, cases: frozenset[Case]) -> str:
        text = ""
        for count in self.counts:
            is_most, exceptions = self.split(cases, count)
            if is_most or exceptions:
                sign = "-" if is_most and exceptions else ""
                text += f"{count}{sign}{''.join(exceptions)}"
        return text


def parse_rulestring(text: str) -> Rulestring | None:
    """None unless it is a rulestring that is supported."""
    with suppress(CompileError):
        return read_rulestring(text)
    return None


def read_rulestring(text: str) -> Rulestring | None:
    """None if it does not look like one. One that does, and is wrong, is an error."""
    plain = "".join(text.split())
    for start, name, help in _UNSUPPORTED:
        if re.match(start, plain):
            raise CompileError(f"{name} are not supported", help=help)
    plain = re.sub(_STATES_WITHOUT_SLASH, r"\1/", plain).lower()
    for form in _FORMS:
        if match := re.fullmatch(form + _ENDING, plain):
            return _from_parts(text, **match.groupdict(""))
    if re.fullmatch(r"b[0-9][\w-]*[/,]s[\w/-]*", plain):
        help = "rulestrings are like B36/S23, B2-a/S12, B2/S34H and B2/S345/C4"
        raise CompileError(f"cannot read the rulestring {quoted(text)}", help=help)
    return None


def _from_parts(
    text: str, birth: str, survival: str, states: str, neighborhood: str
) -> Rulestring:
    rule = Rulestring(frozenset(), frozenset(), int(states or 2), neighborhood.upper())

    def refusal(cause: str) -> CompileError:
        return CompileError(f"in the rulestring {quoted(text)}, {cause}")

    def cases(part: str) -> frozenset[Case]:
        found: set[Case] = set()
        for digit, minus, letters in re.findall("([0-9])(-?)([a-z]*)", part):
            count, known = int(digit), rule.letters(int(digit))
            if count not in rule.counts:
                raise refusal(f"{count} is more than the {rule.counts[-1]} neighbors")
            if letters and rule.neighborhood:
                raise refusal(f"letters are not supported with {rule.neighborhood}")
            if unknown := sorted({*letters} - {*known}):
                has = f"only {', '.join(known)}" if any(known) else "none"
                raise refusal(f"{count} has no letter '{unknown[0]}': it has {has}")
            chosen = {*known} - {*letters} if minus or not letters else {*letters}
            found.update((count, letter) for letter in chosen)
        return frozenset(found)

    if rule.states < 2:
        raise refusal("there must be at least 2 states")
    return rule._replace(birth=cases(birth), survival=cases(survival))

"""Names for planes. Every pass keeps them true: a node computes what its label says."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Self

States = frozenset[int]

# Where the name of a count's test would be longer, a note says what it tests.
_LONGEST_NAME = 40


class Label(str):
    """A node's name, and what else a reader of the kernel is told about it.

    `topic` is the states whose count the plane tells of, or the line of the rule whose
    matches it marks. `opposite` is the name of its complement. One that `is_notable` is
    worth a statement even if it is used once.
    """

    __slots__ = ("is_notable", "note", "opposite", "topic")

    topic: States | int | None
    note: str
    opposite: str
    is_notable: bool

    def __new__(
        cls,
        name: str,
        topic: States | int | None = None,
        note: str = "",
        opposite: str = "",
        is_notable: bool = False,
    ) -> Self:
        label = super().__new__(cls, name)
        label.topic, label.note, label.is_notable = topic, note, is_notable
        label.opposite = opposite or f"not_{name}"
        return label

    def negated(self) -> "Label":
        note = self.note and f"not {self.note}"
        return Label(self.opposite, self.topic, note, opposite=str(self))


# For a plane that is only a step on the way, and means nothing by itself.
PART = Label("part", opposite="part")
ANY = Label("any", opposite="nothing")


def label_of(name: str) -> Label:
    """A node's name as a label."""
    return name if isinstance(name, Label) else Label(name) if name else PART


def states_label(names: list[str], states: Collection[int]) -> Label:
    """For the cells that are in one of the states."""
    among = [name for state, name in enumerate(names) if state in states]
    others = [name for state, name in enumerate(names) if state not in states]
    if not others:
        return ANY
    note = "|".join(among) if min(len(among), len(others)) > 2 else ""
    name, opposite = _either(among, others), _either(others, among)
    return Label(name, None, note, opposite, is_notable=len(among) == 1 < len(others))


def _either(some: list[str], rest: list[str]) -> str:
    if 1 <= len(some) <= 2:
        return "_or_".join(some)
    if 1 <= len(rest) <= 2:
        return _neither(rest)
    return "some_states" if some else "nothing"


def _neither(words: Sequence[object]) -> str:
    return "neither_{}_nor_{}".format(*words) if words[1:] else f"not_{words[0]}"


def count_label(
    stem: str, counted: States, allowed: Collection[int], most: int
) -> Label:
    """For the cells whose count, of at most `most`, is one of those allowed."""
    others = [n for n in range(most + 1) if n not in allowed]
    name, opposite = (
        f"{stem}_{_numbers(some, rest)}"
        for some, rest in [(sorted(allowed), others), (others, sorted(allowed))]
    )
    if len(name) - len(stem) > _LONGEST_NAME:
        note = ", ".join(map(str, sorted(allowed)))
        return Label(f"{stem}_listed", counted, note, f"{stem}_not_listed")
    return Label(name, counted, "", opposite)


def _numbers(some: list[int], rest: list[int]) -> str:
    """As in `2_or_3`, `odd` and `0_or_4_to_6`. `rest` is the numbers that are left."""
    most = len(some) + len(rest) - 1
    for first, word in enumerate(["even", "odd"]):
        if some == list(range(first, most + 1, 2)):
            return word
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(some), lambda pair: pair[1] - pair[0])
    ]
    if len(runs) > 1 and 1 <= len(rest) <= 2:
        return _neither(rest)
    words: list[object] = []
    for run in runs:
        if len(run) < 3:
            words += run
        elif run[-1] == most:
            words.append(f"{run[0]}_or_more")
        else:
            words.append(f"{run[0]}_to_{run[-1]}")
    return "_or_".join(map(str, words)) or "impossible"

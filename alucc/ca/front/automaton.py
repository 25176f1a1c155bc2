"""A checked automaton, in which states are numbers and patterns are sets of them."""

import operator
from collections.abc import Iterator
from typing import NamedTuple

# Columns to the right, and rows down.
Offset = tuple[int, int]

COMPARATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class State(NamedTuple):
    name: str
    glyph: str
    color: str | None


class Count(NamedTuple):
    """True where the number of neighbors in `states` is one of `allowed`."""

    states: frozenset[int]
    allowed: frozenset[int]


class Comparison(NamedTuple):
    """Compares the number of neighbors in the states `left` with that in `right`."""

    left: frozenset[int]
    comparator: str
    right: frozenset[int]


class Connective(NamedTuple):
    """`and`, `or` or `not`."""

    word: str
    operands: tuple["Condition", ...]


Condition = Count | Comparison | Connective


class Rule(NamedTuple):
    """Offsets count from the top left. Cells written as `_` are left out.

    A rule's copies follow it, with its line and text. `copy` says how each was made.
    """

    line: int
    text: str
    reads: dict[Offset, frozenset[int]]
    writes: dict[Offset, int]
    condition: Condition | None
    size: Offset = (1, 1)
    copy: str = ""


class Phase(NamedTuple):
    """`line` is 0 for the one phase of a file that has no `phase` line."""

    name: str | None
    line: int
    rules: list[Rule]
    until_still: bool = False

    @property
    def counted(self) -> list[frozenset[int]]:
        """The sets of states that its conditions count, each once."""
        counts = (each for rule in self.rules for each in counts_in(rule.condition))
        return list(dict.fromkeys(counts))

    @property
    def title(self) -> str:
        """What a message calls it."""
        name = f"phase '{self.name}'" if self.name else "the phase"
        return f"{name} on line {self.line}"


class Automaton(NamedTuple):
    """`edge` is the state that surrounds the grid, or None on a torus."""

    states: tuple[State, ...]
    edge: int | None
    neighborhood: tuple[Offset, ...]
    phases: tuple[Phase, ...]

    def without_lines(self) -> "Automaton":
        """Equal for files that differ only in comments and spacing."""
        phases = (
            phase._replace(
                line=0, rules=[r._replace(line=0, text="") for r in phase.rules]
            )
            for phase in self.phases
        )
        return self._replace(phases=tuple(phases))


def counts_in(condition: Condition | None) -> Iterator[frozenset[int]]:
    """The states of each `count` in it."""
    if isinstance(condition, Count):
        yield condition.states
    elif isinstance(condition, Comparison):
        yield from (condition.left, condition.right)
    elif condition:
        for operand in condition.operands:
            yield from counts_in(operand)

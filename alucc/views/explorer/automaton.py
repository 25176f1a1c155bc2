"""The drawings of an automaton: its states, and each rule as two small grids."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from alucc.ca.front.automaton import Automaton, Offset, Rule
from alucc.diagnostics import printable
from alucc.grids.pictures.palette import Color, palette

# A cell has room for this many states side by side.
_MOST_STRIPES = 3

# Rows of cells, each with the states that it may be in. `_` has none.
Cells = list[list[list[int]]]


class Swatch(NamedTuple):
    name: str
    glyph: str
    color: str
    ink: str


class RuleDrawing(NamedTuple):
    """`copies` are the name and the two grids of the rule and of each of its copies."""

    line: int
    text: str
    # Its condition and its symmetries, as written.
    suffix: str
    copies: list[tuple[str, Cells, Cells]]


def automaton_header(automaton: Automaton) -> dict[str, Any]:
    colors = palette([state.color for state in automaton.states])
    states = [
        Swatch(
            state.name, printable(state.glyph), f"#{bytes(color).hex()}", _ink(color)
        )
        for state, color in zip(automaton.states, colors, strict=True)
    ]
    counts = any(rule.condition for phase in automaton.phases for rule in phase.rules)
    radius = max(abs(each) for offset in automaton.neighborhood for each in offset)
    return {
        "states": states,
        "edge": None if automaton.edge is None else states[automaton.edge].name,
        "neighborhood": automaton.neighborhood if counts else (),
        "around": range(-radius, radius + 1),
        "most_stripes": _MOST_STRIPES,
        "phases": [
            (phase, [_drawn([*same]) for _, same in groupby(phase.rules, _line)])
            for phase in automaton.phases
        ],
    }


def _line(rule: Rule) -> int:
    return rule.line


def _drawn(copies: list[Rule]) -> RuleDrawing:
    rule = copies[0]
    suffix = re.search(r"(\bif\b|\[).*", rule.text)
    grids = [
        (
            copy.copy,
            _cells(copy.size, copy.reads),
            _cells(copy.size, {at: [state] for at, state in copy.writes.items()}),
        )
        for copy in copies
    ]
    return RuleDrawing(rule.line, rule.text, suffix[0] if suffix else "", grids)


def _cells(size: Offset, states: Mapping[Offset, Iterable[int]]) -> Cells:
    width, height = size
    return [
        [sorted(states.get((x, y), ())) for x in range(width)] for y in range(height)
    ]


def _ink(color: Color) -> str:
    """Black or white, whichever stands out more by WCAG's measure of luminance."""
    red, green, blue = (((level / 255 + 0.055) / 1.055) ** 2.4 for level in color)
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#fff"

"""The drawings of an automaton: its states, and each rule as two small grids."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from alucc.ca.front.automaton import Automaton, Offset, Rule
from alucc.diagnostics import printable
from alucc.grids.pictures.palette import Color, palette

# Rows of cells, each with the states that it may be in. `_` has none.
Cells = list[list[list[int]]]


class Swatch(NamedTuple):
    name: str
    glyph: str
    color: str
    ink: str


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
        "phases": [(phase, _drawn(phase.rules)) for phase in automaton.phases],
    }


def _drawn(
    rules: list[Rule],
) -> Iterator[tuple[Rule, str, list[tuple[str, Cells, Cells]]]]:
    """Each rule, what follows its patterns, and the name and the grids of each copy."""
    for _, (rule, *copies) in groupby(rules, lambda each: each.line):
        suffix = re.search(r"(\bif\b|\[).*", rule.text)
        grids = [
            (
                copy.copy,
                _cells(copy.size, copy.reads),
                _cells(copy.size, {at: [state] for at, state in copy.writes.items()}),
            )
            for copy in [rule, *copies]
        ]
        yield rule, suffix[0] if suffix else "", grids


def _cells(size: Offset, states: Mapping[Offset, Iterable[int]]) -> Cells:
    width, height = size
    return [
        [sorted(states.get((x, y), ())) for x in range(width)] for y in range(height)
    ]


def _ink(color: Color) -> str:
    """Black or white, whichever stands out more by WCAG's measure of luminance."""
    red, green, blue = (((level / 255 + 0.055) / 1.055) ** 2.4 for level in color)
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#fff"

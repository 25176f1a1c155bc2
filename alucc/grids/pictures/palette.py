"""A color for every state: its own, or one that stands out from the others."""

from collections.abc import Sequence
from itertools import product
from math import dist

Color = tuple[int, int, int]

_BACKGROUNDS = ["#10151f", "#f7f4ec"]
_FAVORITES = [
    "#f5c451",
    "#4cb8e8",
    "#ef5d60",
    "#5fd08a",
    "#b18cf2",
    "#f2f2f2",
    "#f08a3c",
    "#f58fc6",
]
_TOO_CLOSE = 70
_LEVELS = (255, 185, 115, 45)
_LATTICE: list[Color] = list(product(_LEVELS, _LEVELS, _LEVELS))


def palette(declared: Sequence[str | None]) -> list[Color]:
    taken = [_parsed(color) for color in declared if color]
    spare = [*map(_parsed, _FAVORITES), *_LATTICE]
    colors = []
    for state, color in enumerate(declared):
        if not color:
            choices = spare if state else list(map(_parsed, _BACKGROUNDS))
            taken.append(_distinct(choices, taken))
        colors.append(_parsed(color) if color else taken[-1])
    return colors


def _distinct(choices: list[Color], taken: list[Color]) -> Color:
    """The first choice that is far enough from the rest, or else the farthest."""

    def clearance(choice: Color) -> float:
        return min([_TOO_CLOSE, *(dist(choice, other) for other in taken)])

    return max(choices, key=clearance)


def _parsed(color: str) -> Color:
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    return red, green, blue

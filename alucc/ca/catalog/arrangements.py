"""Hensel's letters, which name the ways that live neighbors can lie around a cell."""

from functools import cache

from alucc.ca.front.automaton import Offset
from alucc.ca.front.neighborhoods import offsets_of

Arrangement = frozenset[Offset]

_COMPASS = dict(
    zip(["NW", "N", "NE", "W", "E", "SW", "S", "SE"], offsets_of("moore"), strict=True)
)
# Each stands for its turns and mirror images too. Above 4, a letter places the dead.
_EXAMPLES = {
    1: "c=NW e=N",
    2: "a=NW,N c=NW,NE e=N,W i=W,E k=NW,E n=NE,SW",
    3: "a=NW,N,W c=NW,NE,SW e=N,W,E i=NW,N,NE j=N,NE,W k=N,E,SW n=NW,NE,W q=N,NE,SW"
    " r=NW,W,E y=NW,E,SW",
    4: "a=NW,N,NE,W c=NW,NE,SW,SE e=N,W,E,S i=NW,NE,W,E j=N,W,E,SW k=NW,N,E,SW"
    " n=NW,N,NE,SW q=N,NE,E,SW r=NW,N,W,E t=NW,W,E,SW w=N,NE,W,SW y=NW,NE,E,SW"
    " z=NE,W,E,SW",
}


@cache
def letters_of(count: int) -> dict[str, Arrangement]:
    """An example of each, in alphabetical order. There are none for 0 and 8."""
    if count > 4:
        full = frozenset(_COMPASS.values())
        return {letter: full - dead for letter, dead in letters_of(8 - count).items()}
    return {
        each[0]: frozenset(_COMPASS[point] for point in each[2:].split(","))
        for each in _EXAMPLES.get(count, "").split()
    }


def images(count: int, letter: str) -> frozenset[Arrangement]:
    """All the arrangements that a letter names."""
    cells = letters_of(count)[letter]
    return frozenset(
        frozenset((x * across, y * down) for x, y in side)
        for side in (cells, [(y, x) for x, y in cells])
        for across in (1, -1)
        for down in (1, -1)
    )

"""The cells that `count` looks at."""

from collections.abc import Callable

from alucc.ca.front.automaton import Offset

_DISTANCES: dict[str, Callable[[int, int], int]] = {
    "moore": lambda x, y: max(abs(x), abs(y)),
    "von_neumann": lambda x, y: abs(x) + abs(y),
    # Hexagons, slanted as Golly has them: up-right and down-left are two steps away.
    "hex": lambda x, y: max(abs(x), abs(y), abs(x - y)),
}


def offsets_of(shape: str, radius: int = 1) -> tuple[Offset, ...]:
    """In reading order."""
    side, distance = range(-radius, radius + 1), _DISTANCES[shape]
    return tuple((x, y) for y in side for x in side if 0 < distance(x, y) <= radius)

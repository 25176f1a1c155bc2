"""Gives the tiles of an endless plane their neighbors.

Numba compiles this for its back end, and the other runs it as it is.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

# A tile's place is its band times this, plus its strip.
BAND = 1 << 32

Link = Callable[..., int]


def link_in_python(arrays: tuple[Any, ...], *numbers: int) -> int:
    """A memoryview gives its items several times faster than an array."""
    return _link(tuple(map(memoryview, arrays)), *numbers)


@cache
def link_in_machine_code() -> Link:
    import numba

    from alucc.emit.jit import _compiled

    types: Any = numba.types
    kinds = [types.uint64] * 2 + [types.int64] * 2 + [types.uint32] * 2
    arguments = types.Tuple([kind[::1] for kind in kinds]), *[types.intp] * 4
    return cast(
        Link, _compiled(numba.njit, _link, arguments, _nrt=False, no_cfunc_wrapper=True)
    )


def _link(
    arrays: tuple[Any, ...], linked: int, count: int, since: int, clock: int
) -> int:
    """Link the tiles from `linked` to `count`, and surround the occupied ones.

    Only those stamped `since` may lack neighbors. The arrays are flat, and `table` finds
    a tile by the hash of its place. Returns the new count, or 0 if room has run out.
    """
    words, spare, places, stamps, links, table = arrays
    size, last_slot, given = len(words) // len(places), len(table) - 1, count
    for tile in range(1, given + 1):
        for new in range(linked, count):
            for side in range(9):
                place = places[new] + (side // 3 - 1) * BAND + side % 3 - 1
                slot = (place * 7 + (place >> 32) * 40503) & last_slot
                while table[slot] and places[table[slot]] != place:
                    slot = (slot + 1) & last_slot
                if side == 4:
                    table[slot] = new
                other = table[slot]
                if other:
                    links[9 * new + side], links[9 * other + 8 - side] = other, new
        linked = count
        if tile == given or stamps[tile] < since:
            continue
        is_open = is_occupied = False
        for side in range(9):
            is_open |= not links[9 * tile + side]
        if is_open:
            for index in range(size):
                is_occupied |= words[size * tile + index] != words[index]
        for side in range(9):
            if is_occupied and not links[9 * tile + side]:
                if count == len(places):
                    return 0
                places[count] = places[tile] + (side // 3 - 1) * BAND + side % 3 - 1
                for index in range(size):
                    words[size * count + index] = words[index]
                    spare[size * count + index] = words[index]
                stamps[count], count = clock, count + 1
    return count

"""The loop that Numba compiles: it loads tiles, runs a kernel, and stores them."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from alucc.ca.backend.numba.runtime.tiles import MARGIN, Numbers, Words
from alucc.emit.jit import _compiled

RunGroup = Callable[[int, int, Words, Words, np.uint16], None]
# The board's arrays, the job, the tiles that are awake, their queues, and `_room`.
Work = tuple[tuple[Any, ...], tuple[int, ...], Numbers, Numbers, Words, Words]

# Spare rows at each end of the loaded tiles, for a kernel to read past them.
_PADDING = 8
_ONES = ~np.uint64(0)


@cache
def compiled_loop(loop: Any, *leading_types: Any) -> Any:
    """A function whose last argument is `Work`."""
    if vars(numba.config)["DISABLE_JIT"]:
        return loop
    types: Any = numba.types
    numbers, words = types.intp[::1], types.uint64[:, :, ::1]
    links = types.uint32[:, :, ::1]
    board = types.Tuple([words, words, numbers, links, numbers, numbers])
    job, queues = types.UniTuple(types.intp, 5), types.intp[:, ::1]
    work = types.Tuple([board, job, numbers, queues, words, types.uint64[::1]])
    arguments = *leading_types, work
    # With no counting of references, and no wrapper that only costs time to compile.
    options = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
    # The entry point itself: finding the arguments' types would take longer than a round.
    return _compiled(numba.njit, loop, arguments, **options).get_overload(arguments)


@register_jitable(forceinline=True, no_cfunc_wrapper=True)
def _loop(
    run_group: RunGroup, planes: int, margin: int, needs_inside: bool, work: Work
) -> tuple[int, bool]:
    """A round adds 1 to the `clock`, and takes its tiles from the `budget`."""
    board, job, awake, queues, stacks, inside = work
    old, new, stamps, links, widths, heights = board
    group, repeats, clock, most_rounds, budget = job
    span = heights[1] + 2 * margin
    batch = (len(inside) - 2 * _PADDING) // span
    target = stacks[0], planes, inside[: len(inside) * needs_inside]
    results = stacks[repeats % 2], stacks[1 - repeats % 2], planes
    for now in range(clock + 1, clock + most_rounds + 1):
        woken, waking, moved = queues[now % 2], 0, False
        for start in range(0, len(awake), batch):
            some, at = awake[start : start + batch], _PADDING + margin
            for tile in some:
                near, height = links[tile], heights[tile]
                _load(old, widths, near[1], 0, height, target, at)
                if margin:
                    above = max(0, heights[near[0, 1]] - MARGIN)
                    _load(old, widths, near[0], above, MARGIN, target, at - MARGIN)
                    _load(old, widths, near[2], 0, MARGIN, target, at + height)
                at += span
            run_group(group, repeats, stacks, inside, np.uint16(at - margin + 7 & -8))
            at = _PADDING + margin
            for tile in some:
                beyond = _ONES >> np.uint64(widths[tile])
                cells, height = ~beyond >> MARGIN, heights[tile]
                changes, last_step = _store(
                    results, at, height, margin, cells, old[tile], new[tile]
                )
                at, moved = at + span, moved | (last_step != 0)
                # The columns that the neighbors on each side have in their margins.
                sides = ~(_ONES >> 2 * MARGIN), cells, beyond
                for down in range(3):
                    for across in range(3):
                        other = links[tile, down, across]
                        is_touched = changes[down] & sides[across]
                        if is_touched and stamps[other] < now and widths[other]:
                            stamps[other], woken[waking] = now, other
                            waking += 1
        old, new, awake, budget = new, old, woken[:waking], budget - len(awake)
        # If tile 0 has woken, an endless plane has to grow.
        if not moved or not waking or stamps[0] == now or budget < 0:
            break
    return now - clock, moved


@register_jitable(forceinline=True, no_cfunc_wrapper=True)
def _load(
    old: Words,
    widths: Numbers,
    three: Numbers,
    first: int,
    rows: int,
    target: tuple[Words, int, Words],
    at: int,
) -> None:
    """Some rows of the middle one of three tiles, with the others in its margins."""
    stack, planes, inside = target
    left, middle, right = three[0], three[1], three[2]
    to_left, to_right = np.uint64(widths[left]), np.uint64(widths[middle])
    for plane in range(planes):
        for row in range(rows):
            # Unsigned, since a check for negative indices would spoil the vectors.
            y = np.uint64(first + row)
            beside = old[left, plane, y] << to_left | old[right, plane, y] >> to_right
            stack[plane, np.uint64(at + row)] = old[middle, plane, y] | beside
    if len(inside):
        # A wall has no width, and any other neighbor fills the margin.
        mask = _ONES >> (0 if to_left else MARGIN)
        mask &= _ONES if widths[right] else ~(_ONES >> MARGIN >> to_right)
        for row in range(rows):
            inside[np.uint64(at + row)] = mask if to_right else np.uint64(0)


@register_jitable(forceinline=True, no_cfunc_wrapper=True)
def _store(
    results: tuple[Words, Words, int],
    at: int,
    rows: int,
    margin: int,
    cells: Any,
    old: Words,
    new: Words,
) -> tuple[tuple[Any, Any, Any], Any]:
    """Returns the columns that changed: by part of the tile, and in the last step."""
    after, before, planes = results
    top = anywhere = bottom = last_step = np.uint64(0)
    for plane in range(planes):
        for row in range(rows):
            y, here = np.uint64(row), np.uint64(at + row)
            new[plane, y] = word = after[plane, here] & cells
            anywhere |= word ^ old[plane, y]
            last_step |= word ^ before[plane, here]
        if margin:
            for row in range(MARGIN):
                y, low = np.uint64(row), np.uint64(max(0, rows - MARGIN) + row)
                top |= new[plane, y] ^ old[plane, y]
                bottom |= new[plane, low] ^ old[plane, low]
    return (top, anywhere, bottom), last_step & cells

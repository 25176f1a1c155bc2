"""Rounds of steps on the tiles that are awake, in machine code.

Nothing here depends on the rules, so Numba compiles it once for all of them.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from threading import Thread, get_ident
from typing import Any, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from alucc.ca.backend.numba.runtime.tiles import (
    MARGIN,
    TILE_ROWS,
    Numbers,
    Rounds,
    Tiles,
    Words,
)
from alucc.emit.jit import _compiled

RunGroup = Callable[[int, int, Words, np.uint16], None]

# Spare rows at each end of a loaded tile, for a kernel to read past it.
_PADDING = 8
_FIRST = _PADDING + MARGIN
_ONES = ~np.uint64(0)
# So many steps cost much more than a digest.
PATIENCE = 1024
_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]
# In words times operations: what pays for a thread, and takes a fiftieth of a second.
_THREAD_WORK = 60_000_000
_CALL_WORK = 2_000_000_000


def run_rounds(
    run_group: RunGroup, operations: int, tiles: Tiles, rounds: Rounds
) -> tuple[int, bool]:
    """Where there is enough to do, threads share the tiles of a single round."""
    _, planes, rows = tiles.words.shape
    tile_work = (rows + 2 * MARGIN) * (operations * rounds.repeats + 32 * planes)
    threads = max(1, min(_CORES, len(rounds.awake) * tile_work // _THREAD_WORK))
    loop, kernel = machine_code(run_group)
    common = kernel, tiles.words, tiles.spare, *tiles.layout, tiles.stamps, tiles.clock
    job = (
        int(not tiles.kernels.wraps),
        rounds.group,
        rounds.repeats,
        rounds.most if threads == 1 else 1,
    )
    results: list[tuple[int, bool]] = []

    def run(share: int) -> None:
        count = len(rounds.awake)
        awake = rounds.awake[count * share // threads : count * (share + 1) // threads]
        queues = np.empty((2, len(tiles.words)), np.uint32)
        queues[0, : len(awake)] = awake
        work = (
            queues,
            len(awake),
            _CALL_WORK // tile_work,
            _aligned(planes, get_ident()),
        )
        results.append(loop(*common, *job, *work))

    helpers = [Thread(target=run, args=[share]) for share in range(1, threads)]
    for helper in helpers:
        helper.start()
    run(0)
    for helper in helpers:
        helper.join()
    if len(results) < threads:
        raise MemoryError
    return max(results)


@cache
def machine_code(run_group: RunGroup) -> tuple[Any, Any]:
    words, numbers = numba.uint64[:, :, ::1], numba.uint32[::1]
    signature = numba.void(numba.intp, numba.intp, words, numba.uint16)
    kernel = _compiled(numba.cfunc, run_group, signature)
    board = words, words, numba.uint32[:, :, ::1], numbers, numbers, numba.int64[::1]
    work = numba.uint32[:, ::1], numba.intp, numba.intp, words
    types = cast(Any, numba).typeof(kernel), *board, *[numba.intp] * 5, *work
    loop = _compiled(numba.njit, _loop, types, nogil=True, _nrt=False)
    # The entry point itself: finding the arguments' types would take longer than a round.
    return loop.get_overload(types), kernel


@lru_cache(maxsize=64)
def _aligned(planes: int, thread: int) -> Words:
    """Three tiles and a mask of the cells inside the grid, on cache lines, for a thread."""
    size = 4 * planes * (TILE_ROWS + 2 * MARGIN + 2 * _PADDING)
    room = np.empty(size + 8, np.uint64)
    skip = -room.__array_interface__["data"][0] // 8 % 8
    return room[skip : skip + size].reshape(4, planes, -1)


def _loop(
    run_group: RunGroup,
    old: Words,
    new: Words,
    links: Numbers,
    widths: Numbers,
    heights: Numbers,
    stamps: NDArray[np.int64],
    clock: int,
    walls: bool,
    group: int,
    repeats: int,
    most: int,
    queues: Numbers,
    count: int,
    budget: int,
    loaded: Words,
) -> tuple[int, bool]:
    """Indices are unsigned, since a check for negative ones would spoil the vectors."""
    for now in range(clock + 1, clock + most + 1):
        awake, woken = queues[(now - clock - 1) % 2], queues[(now - clock) % 2]
        budget, waking, moved = budget - count, 0, False
        for tile in awake[:count]:
            near, width, height = links[tile], widths[tile], int(np.intp(heights[tile]))
            above = max(0, int(np.intp(heights[near[0, 1]])) - MARGIN)
            _load(old, widths, near[0], above, MARGIN, loaded, _PADDING, walls)
            _load(old, widths, near[1], 0, height, loaded, _FIRST, walls)
            _load(old, widths, near[2], 0, MARGIN, loaded, _FIRST + height, walls)
            run_group(
                group, repeats, loaded, np.uint16((_FIRST + height + MARGIN + 7) & -8)
            )
            after, before, cells = (
                loaded[repeats % 2],
                loaded[1 - repeats % 2],
                _cells(width),
            )
            anywhere = last_step = np.uint64(0)
            for plane in range(old.shape[1]):
                for row in range(height):
                    y, at = np.uint64(row), np.uint64(_FIRST + row)
                    new[tile, plane, y] = word = after[plane, at] & cells
                    anywhere |= word ^ old[tile, plane, y]
                    last_step |= word ^ before[plane, at]
            moved |= last_step & cells != 0
            if anywhere:
                top = _changes(old[tile], new[tile], 0)
                bottom = _changes(old[tile], new[tile], max(0, height - MARGIN))
                sides = ~(_ONES >> 2 * MARGIN), cells, _ONES >> width
                for down in range(3):
                    for across in range(3):
                        other = near[down, across]
                        is_touched = (top, anywhere, bottom)[down] & sides[across]
                        if is_touched and widths[other] and stamps[other] < now:
                            stamps[other], woken[waking] = now, other
                            waking += 1
        old, new, count = new, old, waking
        # If tile 0 has woken, an endless plane has to grow.
        if not moved or not count or stamps[0] == now or budget < 0:
            break
    return now - clock, moved


@register_jitable(forceinline=True)
def _load(
    old: Words,
    widths: Numbers,
    three: Numbers,
    first: int,
    rows: int,
    loaded: Words,
    at: int,
    walls: bool,
) -> None:
    """Some rows of the middle one of three tiles, with the others in its margins."""
    left, middle, right = three[0], three[1], three[2]
    up, down = widths[left], widths[middle]
    for plane in range(old.shape[1]):
        for row in range(rows):
            y = np.uint64(first + row)
            beside = old[left, plane, y] << up | old[right, plane, y] >> down
            loaded[0, plane, np.uint64(at + row)] = old[middle, plane, y] | beside
    if walls:
        beside = _cells(up) << up | _cells(widths[right]) >> down
        for row in range(rows):
            loaded[3, 0, np.uint64(at + row)] = _cells(down) | beside


@register_jitable(forceinline=True)
def _changes(old: Words, new: Words, first: int) -> np.uint64:
    """The columns that have changed, in a margin's worth of rows."""
    changes = np.uint64(0)
    for plane in range(len(old)):
        for row in range(MARGIN):
            changes |= (
                old[plane, np.uint64(first + row)] ^ new[plane, np.uint64(first + row)]
            )
    return changes


@register_jitable(forceinline=True)
def _cells(width: int) -> np.uint64:
    return ~(_ONES >> width) >> MARGIN

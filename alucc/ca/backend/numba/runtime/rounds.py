"""Rounds of steps on the tiles that are awake, in machine code.

Nothing here depends on the rules, so Numba compiles it once for all of them.
"""

from collections.abc import Callable
from functools import cache
from threading import Thread
from typing import Any, cast

import numba
import numpy as np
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
# So many steps cost much more than a digest.
PATIENCE = 1024
_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]
# In words times operations: what pays for a thread, and takes a fiftieth of a second.
_THREAD_WORK = 20_000_000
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
        work = queues, len(awake), _CALL_WORK // tile_work, _aligned(planes)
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
    return _compiled(numba.njit, _loop, types, nogil=True, _nrt=False), kernel


def _aligned(planes: int) -> Words:
    """Three tiles and a mask of the cells inside the grid, on cache lines."""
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
    planes, ones, nothing = old.shape[1], ~np.uint64(0), np.uint64(0)
    rounds = 0
    while True:
        awake, woken, moved = queues[rounds % 2], queues[1 - rounds % 2], nothing
        rounds, budget, waking = rounds + 1, budget - count, 0
        for index in range(count):
            tile = awake[index]
            width, height = widths[tile], int(np.intp(heights[tile]))
            left_width = widths[links[tile, 1, 0]]
            cells = ~(ones >> width) >> MARGIN

            # Load the last rows of the tiles above, this row of tiles, and the first below.
            end = _PADDING
            for down in range(3):
                left, middle, right = (
                    links[tile, down, 0],
                    links[tile, down, 1],
                    links[tile, down, 2],
                )
                first = (
                    max(0, int(np.intp(heights[middle])) - MARGIN) if down == 0 else 0
                )
                rows = height if down == 1 else MARGIN
                for plane in range(planes):
                    for row in range(rows):
                        y = np.uint64(first + row)
                        beside = (
                            old[left, plane, y] << left_width
                            | old[right, plane, y] >> width
                        )
                        loaded[0, plane, np.uint64(end + row)] = (
                            old[middle, plane, y] | beside
                        )
                if walls:
                    inside = ~(ones >> widths[left]) >> MARGIN << left_width
                    inside |= ~(ones >> widths[middle]) >> MARGIN
                    inside |= ~(ones >> widths[right]) >> MARGIN >> width
                    for row in range(rows):
                        loaded[3, 0, np.uint64(end + row)] = inside
                end += rows
            run_group(group, repeats, loaded, np.uint16(-(-end // 8) * 8))

            # Store it, and note the columns that changed: at the top, anywhere, and below.
            top = anywhere = bottom = nothing
            for plane in range(planes):
                for row in range(height):
                    y, at = np.uint64(row), np.uint64(row + _PADDING + MARGIN)
                    word = new[tile, plane, y] = loaded[repeats % 2, plane, at] & cells
                    moved |= word ^ loaded[1 - repeats % 2, plane, at] & cells
                    changed = word ^ old[tile, plane, y]
                    anywhere |= changed
                    top |= changed if row < MARGIN else nothing
                    bottom |= changed if row >= height - MARGIN else nothing

            sides = ~(ones >> 2 * MARGIN), cells, ones >> width
            for down in range(3 if anywhere else 0):
                for across in range(3):
                    near = links[tile, down, across]
                    is_touched = (top, anywhere, bottom)[down] & sides[across]
                    if is_touched and widths[near] and stamps[near] < clock + rounds:
                        stamps[near], woken[waking] = clock + rounds, near
                        waking += 1
        old, new, count = new, old, waking
        is_outgrown = stamps[0] == clock + rounds
        if not moved or not count or is_outgrown or rounds == most or budget < 0:
            return rounds, moved != 0

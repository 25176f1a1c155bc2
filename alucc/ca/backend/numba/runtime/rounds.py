"""Rounds of steps on the tiles that are awake, in machine code.

Nothing here depends on the rules, so Numba compiles it once for all of them.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from threading import Thread, get_ident
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from alucc.ca.backend.numba.runtime.tiles import MARGIN, Numbers, Rounds, Tiles, Words
from alucc.emit.jit import _compiled

RunGroup = Callable[[int, int, Words, np.uint16], None]

# So many steps cost much more than a digest.
PATIENCE = 1024
# In words times operations: what pays for a thread, and takes a fiftieth of a second.
_THREAD_WORK = 40_000_000
_CALL_WORK = 2_000_000_000
_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]
# Spare rows at each end of the loaded tiles, for a kernel to read past them.
_PADDING = 8
_ONES = ~np.uint64(0)


def run_rounds(
    run_group: RunGroup, operations: int, tiles: Tiles, rounds: Rounds
) -> tuple[int, bool]:
    """Where there is enough to do, threads share the tiles of a single round."""
    loop, kernel = machine_code(run_group)
    awake, group, repeats, most = rounds
    _, planes, rows = tiles.words.shape
    tile_work = (rows + 2 * MARGIN) * (operations * repeats + 32 * planes)
    threads = max(1, min(_CORES, len(awake) * tile_work // _THREAD_WORK))
    board = tiles.words, tiles.spare, tiles.stamps, *tiles.layout
    clocks = tiles.clock, most if threads == 1 else 1, _CALL_WORK // tile_work
    job = group, repeats, int(not tiles.kernels.wraps), *clocks
    results: list[tuple[int, bool]] = []

    def run(n: int) -> None:
        share = awake[len(awake) * n // threads : len(awake) * (n + 1) // threads]
        queues = np.empty((2, len(tiles.words)), np.intp)
        stacks = _room(planes, get_ident())
        results.append(loop(kernel, board, job, share, queues, stacks))

    helpers = [Thread(target=run, args=[n]) for n in range(1, threads)]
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
    types: Any = numba.types
    number, words = types.intp, types.uint64[:, :, ::1]
    signature = types.void(number, number, words, types.uint16)
    links = types.uint32[:, :, ::1]
    board = types.Tuple([words, words, number[::1], links, number[::1], number[::1]])
    rest = types.UniTuple(number, 6), number[::1], number[:, ::1], words
    arguments = types.FunctionType(signature), board, *rest
    # With no counting of references, and no wrapper that only costs time to compile.
    options = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
    loop = _compiled(numba.njit, _loop, arguments, **options)
    # The entry point itself: finding the arguments' types would take longer than a round.
    return loop.get_overload(arguments), _compiled(numba.cfunc, run_group, signature)


@lru_cache(maxsize=64)
def _room(planes: int, thread: int) -> Words:
    """For three stacks of tiles and a mask of the grid's inside, on whole cache lines."""
    # Planes start evenly spread over a page, or the processor confuses their addresses.
    size = 4 * planes * (512 + (256 // planes & -8))
    room = np.empty(size + 8, np.uint64)
    return room[-room.ctypes.data // 8 % 8 :][:size].reshape(4, planes, -1)


def _loop(
    run_group: RunGroup,
    board: tuple[Words, Words, Numbers, Numbers, Numbers, Numbers],
    job: tuple[int, ...],
    awake: Numbers,
    queues: Numbers,
    stacks: Words,
) -> tuple[int, bool]:
    """Indices are unsigned, since a check for negative ones would spoil the vectors."""
    old, new, stamps, links, widths, heights = board
    group, repeats, walls, clock, most, budget = job
    span = old.shape[2] + 2 * MARGIN
    batch = (stacks.shape[2] - 2 * _PADDING) // span
    after, before = stacks[repeats % 2], stacks[1 - repeats % 2]
    for now in range(clock + 1, clock + most + 1):
        woken, waking, moved = queues[now % 2], 0, np.uint64(0)
        for start in range(0, len(awake), batch):
            some, at = awake[start : start + batch], _PADDING + MARGIN
            for tile in some:
                near, height = links[tile], heights[tile]
                above = max(0, heights[near[0, 1]] - MARGIN)
                _load(old, widths, near[0], above, MARGIN, stacks, at - MARGIN, walls)
                _load(old, widths, near[1], 0, height, stacks, at, walls)
                _load(old, widths, near[2], 0, MARGIN, stacks, at + height, walls)
                at += span
            run_group(group, repeats, stacks, np.uint16(at - MARGIN + 7 & -8))
            at = _PADDING + MARGIN
            for tile in some:
                width, height = np.uint64(widths[tile]), heights[tile]
                cells, last = ~(_ONES >> width) >> MARGIN, max(0, height - MARGIN)
                # The columns that have changed: in the first rows, in any, and in the last.
                top = anywhere = bottom = np.uint64(0)
                for plane in range(old.shape[1]):
                    for row in range(height):
                        y, here = np.uint64(row), np.uint64(at + row)
                        new[tile, plane, y] = word = after[plane, here] & cells
                        anywhere |= word ^ old[tile, plane, y]
                        moved |= word ^ before[plane, here] & cells
                    for row in range(MARGIN):
                        y, z = np.uint64(row), np.uint64(last + row)
                        top |= new[tile, plane, y] ^ old[tile, plane, y]
                        bottom |= new[tile, plane, z] ^ old[tile, plane, z]
                sides = ~(_ONES >> 2 * MARGIN), cells, _ONES >> width
                for down in range(3):
                    for across in range(3):
                        other = links[tile, down, across]
                        is_touched = (top, anywhere, bottom)[down] & sides[across]
                        if is_touched and stamps[other] < now and widths[other]:
                            stamps[other], woken[waking] = now, other
                            waking += 1
                at += span
        old, new, awake, budget = new, old, woken[:waking], budget - len(awake)
        # If tile 0 has woken, an endless plane has to grow.
        if not moved or not waking or stamps[0] == now or budget < 0:
            break
    return now - clock, moved != 0


@register_jitable(forceinline=True, no_cfunc_wrapper=True)
def _load(
    old: Words,
    widths: Numbers,
    three: Numbers,
    first: int,
    rows: int,
    stacks: Words,
    at: int,
    walls: int,
) -> None:
    """Some rows of the middle one of three tiles, with the others in its margins."""
    left, middle, right = three[0], three[1], three[2]
    to_left, to_right = np.uint64(widths[left]), np.uint64(widths[middle])
    for plane in range(old.shape[1]):
        for row in range(rows):
            y = np.uint64(first + row)
            beside = old[left, plane, y] << to_left | old[right, plane, y] >> to_right
            stacks[0, plane, np.uint64(at + row)] = old[middle, plane, y] | beside
    if walls:
        # A wall has no width, and any other neighbor fills the margin.
        inside = _ONES >> (0 if to_left else MARGIN)
        inside &= _ONES if widths[right] else ~(_ONES >> MARGIN >> to_right)
        for row in range(rows):
            stacks[3, 0, np.uint64(at + row)] = inside if to_right else np.uint64(0)

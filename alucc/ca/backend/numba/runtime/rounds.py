"""Rounds of steps on the tiles that are awake, in machine code.

Nothing here depends on the rules, so Numba compiles it once for all of them.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from threading import Thread, get_ident
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable

from alucc.ca.backend.numba.runtime.tiles import MARGIN, Numbers, Rounds, Tiles, Words
from alucc.emit.jit import _compiled

RunGroup = Callable[[int, int, Words, Words, np.uint16], None]

# So many steps cost much more than a digest.
PATIENCE = 1024
# In words times operations: what pays for a thread, and takes a fiftieth of a second.
_THREAD_WORK = 40_000_000
_CALL_WORK = 2_000_000_000
_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]
# Spare rows at each end of the loaded tiles, for a kernel to read past them.
_PADDING = 8
_ONES = ~np.uint64(0)


class _Job(NamedTuple):
    """A round adds 1 to the `clock`, and takes its tiles from the `budget`."""

    group: int
    repeats: int
    has_walls: int
    clock: int
    most_rounds: int
    budget: int


def run_rounds(
    run_group: RunGroup, operations: int, tiles: Tiles, rounds: Rounds
) -> tuple[int, bool]:
    """Where there is enough to do, threads share the tiles of a single round."""
    loop, kernel = machine_code(run_group)
    awake, group, repeats, most = rounds
    _, planes, rows = tiles.words.shape
    tile_work = (rows + 2 * MARGIN) * (operations * repeats + 32 * planes)
    threads = max(1, min(_CORES, len(awake) * tile_work // _THREAD_WORK))
    most, budget = most if threads == 1 else 1, _CALL_WORK // tile_work
    job = _Job(group, repeats, int(not tiles.kernels.wraps), tiles.clock, most, budget)
    board = tiles.words, tiles.spare, tiles.stamps, *tiles.layout
    results: list[tuple[int, bool]] = []

    def run(n: int) -> None:
        share = awake[len(awake) * n // threads : len(awake) * (n + 1) // threads]
        queues = np.empty((2, len(tiles.words)), np.intp)
        room = _room(planes, get_ident())
        results.append(loop(kernel, board, job, share, queues, *room))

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
    if vars(numba.config)["DISABLE_JIT"]:
        return _loop, run_group
    types: Any = numba.types
    numbers, words = types.intp[::1], types.uint64[:, :, ::1]
    room = words, types.uint64[::1]
    signature = types.void(types.intp, types.intp, *room, types.uint16)
    links = types.uint32[:, :, ::1]
    board = types.Tuple([words, words, numbers, links, numbers, numbers])
    job, queues = types.UniTuple(types.intp, len(_Job._fields)), types.intp[:, ::1]
    arguments = types.FunctionType(signature), board, job, numbers, queues, *room
    # With no counting of references, and no wrapper that only costs time to compile.
    options = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
    loop = _compiled(numba.njit, _loop, arguments, **options)
    # The entry point itself: finding the arguments' types would take longer than a round.
    return loop.get_overload(arguments), _compiled(numba.cfunc, run_group, signature)


@lru_cache(maxsize=64)
def _room(planes: int, thread: int) -> tuple[Words, Words]:
    """Three stacks of loaded tiles, and a mask of their cells that are inside the grid."""
    # On cache lines, and spread over a page lest the processor confuse their addresses.
    size = 4 * planes * (512 + (256 // planes & -8))
    words = np.empty(size + 8, np.uint64)
    stacks = words[-words.ctypes.data // 8 % 8 :][:size].reshape(4, planes, -1)
    return stacks[:3], stacks[3, 0]


def _loop(
    run_group: RunGroup,
    board: tuple[Words, Words, Numbers, Numbers, Numbers, Numbers],
    job: _Job,
    awake: Numbers,
    queues: Numbers,
    stacks: Words,
    inside: Words,
) -> tuple[int, bool]:
    old, new, stamps, links, widths, heights = board
    group, repeats, has_walls, clock, most_rounds, budget = job
    span = old.shape[2] + 2 * MARGIN
    batch = (len(inside) - 2 * _PADDING) // span
    target = stacks[0], inside[: len(inside) * has_walls]
    results = stacks[repeats % 2], stacks[1 - repeats % 2]
    for now in range(clock + 1, clock + most_rounds + 1):
        woken, waking, moved = queues[now % 2], 0, False
        for start in range(0, len(awake), batch):
            some, at = awake[start : start + batch], _PADDING + MARGIN
            for tile in some:
                near, height = links[tile], heights[tile]
                above = max(0, heights[near[0, 1]] - MARGIN)
                _load(old, widths, near[0], above, MARGIN, target, at - MARGIN)
                _load(old, widths, near[1], 0, height, target, at)
                _load(old, widths, near[2], 0, MARGIN, target, at + height)
                at += span
            run_group(group, repeats, stacks, inside, np.uint16(at - MARGIN + 7 & -8))
            at = _PADDING + MARGIN
            for tile in some:
                beyond = _ONES >> np.uint64(widths[tile])
                cells, height = ~beyond >> MARGIN, heights[tile]
                changes, last_step = _store(
                    results, at, height, cells, old[tile], new[tile]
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
    target: tuple[Words, Words],
    at: int,
) -> None:
    """Some rows of the middle one of three tiles, with the others in its margins."""
    stack, inside = target
    left, middle, right = three[0], three[1], three[2]
    to_left, to_right = np.uint64(widths[left]), np.uint64(widths[middle])
    for plane in range(len(stack)):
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
    results: tuple[Words, Words], at: int, rows: int, cells: Any, old: Words, new: Words
) -> tuple[tuple[Any, Any, Any], Any]:
    """Returns the columns that changed: by part of the tile, and in the last step."""
    after, before = results
    top = anywhere = bottom = last_step = np.uint64(0)
    for plane in range(len(new)):
        for row in range(rows):
            y, here = np.uint64(row), np.uint64(at + row)
            new[plane, y] = word = after[plane, here] & cells
            anywhere |= word ^ old[plane, y]
            last_step |= word ^ before[plane, here]
        for row in range(MARGIN):
            y, low = np.uint64(row), np.uint64(max(0, rows - MARGIN) + row)
            top |= new[plane, y] ^ old[plane, y]
            bottom |= new[plane, low] ^ old[plane, low]
    return (top, anywhere, bottom), last_step & cells

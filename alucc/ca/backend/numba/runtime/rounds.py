"""Rounds of steps on the tiles that are awake, in machine code."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from threading import Thread, get_ident
from typing import Any

import numba
import numpy as np

from alucc.ca.backend.numba.runtime.loop import RunGroup, Work, _loop, compiled_loop
from alucc.ca.backend.numba.runtime.tiles import MARGIN, Numbers, Rounds, Tiles, Words
from alucc.emit.jit import _compiled

# So many steps cost much more than a digest.
PATIENCE = 1024
# In words times operations: what pays for a thread.
_THREAD_WORK = 40_000_000
# What takes about a fiftieth of a second.
_CALL_WORK = 2_000_000_000
_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]


def run_loop(
    loop: Callable[[Work], tuple[int, bool]],
    operations: int,
    tiles: Tiles,
    rounds: Rounds,
) -> tuple[int, bool]:
    """Where there is enough to do, threads share the tiles of a single round."""
    awake, group, repeats, most = rounds
    count, planes, rows = tiles.words.shape
    tile_work = (rows + 2 * MARGIN) * (operations * repeats + 32 * planes)
    threads = min(_CORES, len(awake) * tile_work // _THREAD_WORK)
    most, budget = 1 if threads > 1 else most, _CALL_WORK // tile_work
    job = group, repeats, tiles.clock, most, budget
    board = tiles.words, tiles.spare, tiles.stamps, *tiles.layout
    results: list[tuple[int, bool]] = []

    def run(share: Numbers) -> None:
        queues = np.empty((2, count), np.intp)
        room = _room(planes, get_ident())
        results.append(loop((board, job, share, queues, *room)))

    if threads < 2:
        run(awake)
        return results[0]
    own, *shares = np.array_split(awake, threads)
    helpers = [Thread(target=run, args=[share]) for share in shares]
    for helper in helpers:
        helper.start()
    run(own)
    for helper in helpers:
        helper.join()
    if len(results) < threads:
        raise MemoryError
    return max(results)


@lru_cache(maxsize=64)
def _room(planes: int, thread: int) -> tuple[Words, Words]:
    """Three stacks of loaded tiles, and a mask of their cells that are inside the grid."""
    # On cache lines, and spread over a page lest the processor confuse their addresses.
    size = 4 * planes * (512 + (256 // planes & -8))
    words = np.empty(size + 8, np.uint64)
    stacks = words[-words.ctypes.data // 8 % 8 :][:size].reshape(4, planes, -1)
    return stacks[:3], stacks[3, 0]


def run_rounds(
    run_group: RunGroup, operations: int, tiles: Tiles, rounds: Rounds
) -> tuple[int, bool]:
    """For worlds: the rules are arguments, so Numba compiles one loop for all of them."""
    loop, kernel = machine_code(run_group)
    planes, has_walls = tiles.words.shape[1], not tiles.kernels.wraps
    for_rules = partial(loop, kernel, planes, MARGIN, has_walls)
    return run_loop(for_rules, operations, tiles, rounds)


@cache
def machine_code(run_group: RunGroup) -> tuple[Any, Any]:
    if vars(numba.config)["DISABLE_JIT"]:
        return _loop, run_group
    types: Any = numba.types
    room = types.uint64[:, :, ::1], types.uint64[::1]
    signature = types.void(types.intp, types.intp, *room, types.uint16)
    # A margin that could vary would slow sparse patterns.
    kernel_type, margin = types.FunctionType(signature), types.literal(MARGIN)
    loop = compiled_loop(_loop, kernel_type, types.intp, margin, types.boolean)
    return loop, _compiled(numba.cfunc, run_group, signature)

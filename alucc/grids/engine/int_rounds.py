"""Rounds of steps on the tiles that are awake, with the python back end's kernels.

NumPy loads the tiles and stacks them in one tall grid, 64 cells wide. A kernel runs on
that as it does on any grid, with an int for each plane.
"""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import NamedTuple

import numpy as np

from alucc.ca.backend.numba.runtime.tiles import MARGIN, Numbers, Rounds, Tiles, Words

# So many steps cost much more than a digest.
PATIENCE = 64
# Ints of so many words stay in cache, and are quick to allocate.
_BATCH_WORDS = 8192
# Often enough to report progress, and to change to Numba.
_CALL_SECONDS = 0.03

_ONES = ~np.uint64(0)
_MARGIN_ROWS = np.arange(MARGIN)
# By a tile's width: its cells, and the columns that its three sides' neighbors see.
_CELLS = ~(_ONES >> np.arange(64, dtype=np.uint64)) >> MARGIN
_SIDES = np.array([[~(_ONES >> 2 * MARGIN), _CELLS[w], _ONES >> w] for w in range(64)])


class _Stack(NamedTuple):
    """What a kernel reads of a `Frame`."""

    ones: int
    inside: int
    row: int = 64


Kernel = Callable[[tuple[int, ...], _Stack], tuple[int, ...]]


def run_rounds(
    groups: Sequence[Kernel], tiles: Tiles, rounds: Rounds
) -> tuple[int, bool]:
    assert tiles.spare is not None
    old, new, awake, taken = tiles.words, tiles.spare, rounds.awake, 0
    batch = _BATCH_WORDS // (old.shape[2] + 2 * MARGIN)
    deadline = perf_counter() + _CALL_SECONDS
    while True:
        taken, moved = taken + 1, False
        for start in range(0, len(awake), batch):
            some = awake[start : start + batch]
            words, own = _loaded(tiles, old, some)
            after, has_moved = _stepped(
                groups[rounds.group], rounds.repeats, words, own, tiles.kernels.wraps
            )
            new[some] = after
            _wake(tiles, some, after ^ old[some], tiles.clock + taken)
            moved |= has_moved
        old, new = new, old
        awake = (tiles.stamps == tiles.clock + taken).nonzero()[0]
        # As in machine code, this stops if tile 0 wakes, for a plane to grow.
        is_over = not moved or not len(awake) or not awake[0] or taken == rounds.most
        if is_over or perf_counter() > deadline:
            return taken, moved


def _loaded(tiles: Tiles, old: Words, some: Numbers) -> tuple[Words, Words]:
    """Tiles with their margins, and a mask of their own cells. Walls add a plane."""
    near = tiles.layout.links[some]
    widths, heights = tiles.layout.widths[near], tiles.layout.heights[near[:, :2, 1:2]]
    words, rows = old[near], old.shape[2]
    if not tiles.kernels.wraps:
        inside = _CELLS[widths][..., None, None].repeat(rows, axis=4)
        words = np.concatenate([words, inside], axis=3)
    left, middle = widths[:, 1, :2].astype(np.uint64).T[..., None, None, None]
    wide = words[:, :, 0] << left | words[:, :, 1] | words[:, :, 2] >> middle
    each, above, height = np.arange(len(some))[:, None], heights[:, 0], heights[:, 1]
    stack = np.zeros((len(some), wide.shape[2], rows + 2 * MARGIN), np.uint64)
    stack[:, :, MARGIN:-MARGIN] = wide[:, 1]
    stack[each, :, _MARGIN_ROWS] = wide[each, 0, :, _MARGIN_ROWS - MARGIN + above]
    stack[each, :, _MARGIN_ROWS + MARGIN + height] = wide[each, 2, :, _MARGIN_ROWS]
    own = np.zeros(stack.shape[::2], np.uint64)
    own[:, MARGIN:-MARGIN] = (np.arange(rows) < height) * _CELLS[widths[:, 1, 1:2]]
    return stack, own


def _stepped(
    kernel: Kernel, repeats: int, stack: Words, own: Words, wraps: bool
) -> tuple[Words, bool]:
    """The tiles without their margins, and whether the last step changed them."""
    planes = tuple(_as_int(stack[:, plane]) for plane in range(stack.shape[1]))
    frame = _Stack(ones=(1 << 64 * own.size) - 1, inside=planes[-1])
    before = planes = planes if wraps else planes[:-1]
    for _ in range(repeats):
        before, planes = planes, kernel(planes, frame)
    cells = _as_int(own)
    moved = any((old ^ new) & cells for old, new in zip(before, planes, strict=True))
    data = b"".join([(bits & cells).to_bytes(own.nbytes) for bits in planes])
    words = np.frombuffer(data, ">u8").reshape(-1, *own.shape)
    return words[:, :, MARGIN:-MARGIN].swapaxes(0, 1).astype(np.uint64), moved


def _as_int(words: Words) -> int:
    return int.from_bytes(words.astype(">u8").tobytes())


def _wake(tiles: Tiles, some: Numbers, changes: Words, now: int) -> None:
    links, widths, heights = tiles.layout
    rows = np.bitwise_or.reduce(changes, 1)
    last = rows[
        np.arange(len(some))[:, None], _MARGIN_ROWS - MARGIN + heights[some, None]
    ]
    bands = np.empty((len(some), 3, 1), np.uint64)
    for down, part in enumerate([rows[:, :MARGIN], rows, last]):
        np.bitwise_or.reduce(part, 1, out=bands[:, down, 0])
    touched = links[some][bands & _SIDES[widths[some], None] != 0]
    tiles.stamps[touched[widths[touched] != 0]] = now

"""One round: moves the grid through cache-sized tiles, and runs the kernels on each."""

import numpy as np

from alucc.ca.backend.runtime.kernel import (
    _MARGIN_COLUMNS,
    _MARGIN_ROWS,
    _PHASES,
    _PLANES,
    _TILE_ROWS,
    _WRAPS,
    _run_phase,
)
from alucc.ca.backend.runtime.word_types import _Words
from alucc.emit.jit import _inline, _jit

# Spare rows at each end of a tile, for a kernel to read past it.
_PADDING = 8

# The grid's width, whether to watch for an end, the first phase, and how many to run.
_Job = tuple[int, bool, int, int]
# The strips, the columns of a narrow one, and how many have one more; the height, the
# bands that it is cut into, and the rows that a band of one strip takes up in a tile.
_Layout = tuple[int, int, int, int, int, int]
# A piece's strip, top row and rows, its row in the tile, and the bits that are cells.
_Piece = tuple[int, int, int, int, np.uint64]


@_jit
def _new_tiles() -> _Words:
    """Three tiles and a mask of the cells inside the grid, aligned to cache lines."""
    length = _TILE_ROWS + 2 * _PADDING
    room = np.empty(4 * _PLANES * length + 8, np.uint64)
    skip = -np.int64(room.ctypes.data // np.uint64(8)) % 8
    return room[skip : skip + 4 * _PLANES * length].reshape(4, _PLANES, length)


@_jit
def _round(
    source: _Words,
    target: _Words,
    mark: _Words,
    job: _Job,
    share: tuple[int, int],
    tiles: _Words,
) -> int:
    """Run a few phases on one share of the grid, a cache-sized tile at a time.

    A tile holds pieces of strips, each with margins that let it run on its own. If
    the job is to watch, the result has bit n set if step n reached the mark, and bit
    0 if the last step changed nothing.
    """
    width, watch, first, phases = job
    _, strips, height = source.shape
    bands = -(-height // (_TILE_ROWS - 2 * _MARGIN_ROWS))
    span = -(-height // bands) + 2 * _MARGIN_ROWS
    layout = strips, width // strips, width % strips, height, bands, span
    ends = (2 << phases // _PHASES) - 1 if watch and phases else 0
    number, shares = share
    stop = strips * bands * (number + 1) // shares
    for start in range(strips * bands * number // shares, stop, _TILE_ROWS // span):
        pieces = min(_TILE_ROWS // span, stop - start)
        for index in range(pieces):
            _load(source, tiles, layout, _piece(layout, start, index))
        # Whole vectors are faster than odd rows, and an unsigned end needs no checks.
        end = np.uint16(_PADDING + -(-pieces * span // 8) * 8)
        strip, top, _, at, cells = _piece(layout, start, 0)
        before, old, new = 0, 0, 1
        for done in range(1, phases + 1):
            phase = (first + done - 1) % _PHASES
            if ends & 1 and done == phases - _PHASES + 2:
                # The tile that the last step began with is wanted at its end.
                before, new = new, 2
            _run_phase(phase, tiles[old], tiles[new], tiles[3, 0], end)
            old, new = new, old
            bit = 1 << done // _PHASES if phase == _PHASES - 1 else 0
            # One word is nearly always enough to tell a grid from the mark.
            if ends & bit and (
                (tiles[old, 0, at] ^ mark[0, strip, top]) & cells
                or _differs(tiles[old], mark, True, layout, start, pieces)
            ):
                ends ^= bit
        before = new if _PHASES == 1 else before
        if ends & 1 and _differs(
            tiles[old], tiles[before:], False, layout, start, pieces
        ):
            ends ^= 1
        for index in range(pieces):
            _store(tiles[old], target, _piece(layout, start, index))
    return ends


@_inline
def _piece(layout: _Layout, start: int, index: int) -> _Piece:
    _, _, _, height, bands, span = layout
    strip, band = divmod(start + index, bands)
    rows = span - 2 * _MARGIN_ROWS
    top, at = band * rows, _PADDING + index * span + _MARGIN_ROWS
    return strip, top, min(rows, height - top), at, _cell_bits(_columns(layout, strip))


@_inline
def _load(source: _Words, tiles: _Words, layout: _Layout, piece: _Piece) -> None:
    """Copy a piece into the first tile, with margins from the cells around it."""
    strips, _, _, height, bands, span = layout
    strip, top, _, at, cells = piece
    left, right = (strip or strips) - 1, strip + 1 if strip + 1 < strips else 0
    columns, left_columns = _columns(layout, strip), _columns(layout, left)
    nothing, everything = np.uint64(0), ~np.uint64(0)
    left_mask = everything if _MARGIN_COLUMNS and (_WRAPS or strip) else nothing
    right_mask = everything if _MARGIN_COLUMNS and (_WRAPS or right) else nothing
    inside = (
        cells
        | (_cell_bits(left_columns) & left_mask) >> left_columns
        | (_cell_bits(_columns(layout, right)) & right_mask) << columns
    )
    # A whole strip of a torus has its own far ends for margins: they are copied below.
    copied = _MARGIN_ROWS if _WRAPS and bands == 1 else 0
    y, start = top - _MARGIN_ROWS + copied, at - _MARGIN_ROWS + copied
    end = start + span - 2 * copied
    while start < end:
        if _WRAPS and not 0 <= y < height:
            y %= height
        is_outside = not 0 <= y < height
        count = min(end - start, -y if y < 0 else span if is_outside else height - y)
        for row in range(0 if _WRAPS else count):
            tiles[3, 0, np.uint64(start + row)] = nothing if is_outside else inside
        for plane in range(_PLANES):
            for row in range(count):
                here, there = np.uint64(start + row), np.uint64(max(0, y) + row)
                tiles[0, plane, here] = (
                    nothing
                    if is_outside
                    else source[plane, strip, there]
                    | (source[plane, left, there] & left_mask) >> left_columns
                    | (source[plane, right, there] & right_mask) << columns
                )
        y, start = y + count, start + count
    for plane in range(_PLANES if copied else 0):
        for row in range(_MARGIN_ROWS):
            above, below = np.uint64(at - 1 - row), np.uint64(end + row)
            tiles[0, plane, above] = tiles[0, plane, np.uint64(end - 1 - row)]
            tiles[0, plane, below] = tiles[0, plane, np.uint64(at + row)]
    # A torus that is narrower than its margins appears in them several times.
    far = 2 * columns
    while _WRAPS and far < _MARGIN_COLUMNS + columns:
        for plane in range(_PLANES):
            for row in range(at - _MARGIN_ROWS, at - _MARGIN_ROWS + span):
                word = tiles[0, plane, row]
                tiles[0, plane, row] = word | word << far | word >> far
        far *= 2


@_inline
def _store(tile: _Words, target: _Words, piece: _Piece) -> None:
    strip, top, rows, at, cells = piece
    for plane in range(_PLANES):
        for row in range(rows):
            here, there = np.uint64(at + row), np.uint64(top + row)
            target[plane, strip, there] = tile[plane, here] & cells


@_inline
def _differs(
    tile: _Words, other: _Words, is_grid: bool, layout: _Layout, start: int, pieces: int
) -> bool:
    """Compare a tile's cells with a whole grid's, or with the first of some tiles."""
    for index in range(pieces):
        strip, top, rows, at, cells = _piece(layout, start, index)
        for plane in range(_PLANES):
            words = tile[plane, at:]
            others = other[plane, strip, top:] if is_grid else other[0, plane, at:]
            changes = np.uint64(0)
            for row in range(rows):
                changes |= words[row] ^ others[row]
            if changes & cells:
                return True
    return False


@_inline
def _columns(layout: _Layout, strip: int) -> int:
    _, narrow_columns, wide_strips, _, _, _ = layout
    return narrow_columns + (strip < wide_strips)


@_inline
def _cell_bits(columns: int) -> np.uint64:
    return ~np.uint64(0) >> (64 - columns) << _MARGIN_COLUMNS

"""An endless plane, which holds tiles only where its pattern is.

Tile 0 stands for all the others. It is its own neighbor on every side, so the background
follows the rules like any other cell. Between runs, each tile that differs from it has
eight neighbors of its own. A run stops as soon as a change comes near to tile 0.
"""

from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from alucc.ca.backend.numba.runtime.tiles import (
    MARGIN,
    TILE_COLUMNS,
    Kernels,
    Layout,
    Tiles,
    Words,
)
from alucc.diagnostics import CompileError
from alucc.grids.box import NOWHERE, Box
from alucc.grids.engine.linking import BAND, Link, link_in_python
from alucc.grids.engine.painting import fill, paint, strokes
from alucc.grids.pattern import Integers, Pattern

# Square tiles follow a pattern's outline best.
SIDE = TILE_COLUMNS
MAX_TILES = 1 << 20
# Empty tiles are freed when room runs out, and otherwise after so many rounds.
_TIDY_ROUNDS = 4096
_NEIGHBORS = np.add.outer([-BAND, 0, BAND], [-1, 0, 1]).ravel()
_COLUMNS = np.uint64(1 << 63 - MARGIN) >> np.arange(SIDE, dtype=np.uint64)


class Plane(Tiles):
    """So many tiles are `used`. The one at place 0 has its corner at `left` and `top`."""

    places: Integers
    _table: NDArray[np.uint32]

    def __init__(
        self, kernels: Kernels, pattern: Pattern, link: Link = link_in_python
    ) -> None:
        super().__init__(kernels, _unlinked(2))
        self.left, self.top = pattern.box.left, pattern.box.top
        self.background, self.link = pattern.background, link
        fill(self, self.background)
        places, words = self._painted(pattern)
        self._hold(places, words, np.zeros(len(places), np.int64))

    @property
    def patience(self) -> int:
        """A digest costs more here, since it has to move the pattern into a corner."""
        return 8 * self.kernels.patience

    def run(self, group: int, times: int) -> int:
        before = self.clock
        taken = super().run(group, times)
        if self.clock > before:
            self._grow(since=before + 1)
        return taken

    def _own_arrays(self) -> None:
        super()._own_arrays()
        self.layout = self.layout._replace(links=self.layout.links.copy())
        self.places, self._table = self.places.copy(), self._table.copy()

    def _painted(self, pattern: Pattern) -> tuple[Integers, Words]:
        """The places of the tiles that a pattern occupies, and their words."""
        # Sorted, and closed by a place beyond all others, which is that of tile 0.
        places, tiles, words = np.array([BAND * BAND // 4]), np.array([0]), self.words
        for runs in pattern.pieces:
            spans = runs.lengths // SIDE
            _check_tiles(max(3 * int(spans.max(initial=0)), int(spans.sum()) // SIDE))
            new = strokes(runs, 0, 0, SIDE, SIDE)
            wanted = new.bands * BAND + new.strips
            fresh = np.unique(wanted[places[places.searchsorted(wanted)] != wanted])
            _check_tiles(count := len(places) + len(fresh))
            at = places.searchsorted(fresh)
            tiles = np.insert(tiles, at, np.arange(len(places), count))
            places = np.insert(places, at, fresh)
            if count > len(words):
                words = np.concatenate([words, words[:1].repeat(count, axis=0)])
            painted = tiles[places.searchsorted(wanted)]
            paint(words, painted, new, self.kernels.codes, self.background)
        return places[:-1], words[tiles[:-1]]

    def _grow(self, since: int) -> None:
        if (background := self._state_in(0, 0, 0)) != self.background:
            self.background = background
            self.stamps[: self.used] = self.clock
        is_due = self.clock > self._held_at + _TIDY_ROUNDS
        if is_due or not self._link(self.used, since):
            kept = self.occupied()
            self._hold(self.places[kept], self.words[kept], self.stamps[kept])

    def _hold(self, places: Integers, words: Words, stamps: Integers) -> None:
        """Start again with only these tiles, their neighbors, and some room to grow."""
        outside, given = self.words[0], slice(1, 1 + len(places))
        self._held_at, self.spare = self.clock, None
        near = np.sort((places[:, None] + _NEIGHBORS).ravel())
        _check_tiles(needed := 1 + int(np.count_nonzero(np.diff(near))))
        room = min(needed * 3 // 2 + 64, MAX_TILES + 1)
        self.layout = _unlinked(room)
        self.words = np.zeros((room, *outside.shape), np.uint64)
        self.places, self.stamps = np.zeros(room, np.int64), np.full(room, -1)
        self._table = np.zeros(2 << room.bit_length(), np.uint32)
        self.words[0], self.words[given] = outside, words
        self.stamps[0], self.stamps[given] = self.clock, stamps
        self.places[given], self.used = places, given.stop
        self._link(linked=1, since=0)

    def _link(self, linked: int, since: int) -> bool:
        """False if there is no room for the tiles that are needed."""
        words, links = self.words.reshape(-1), self.layout.links.reshape(-1)
        spare = words if self.spare is None else self.spare.reshape(-1)
        arrays = words, spare, self.places, self.stamps, links, self._table
        count = self.link(arrays, linked, self.used, since, self.clock)
        self.used = count or self.used
        return bool(count)

    def occupied(self) -> Integers:
        """The tiles that differ from the background, in reading order."""
        tiles = np.flatnonzero((self.words[: self.used] != self.words[0]).any((1, 2)))
        return np.asarray(tiles[self.places[tiles].argsort()])

    def bands_and_strips(self, tiles: Integers) -> tuple[Integers, Integers]:
        bands, strips = np.divmod(self.places[tiles] + BAND // 2, BAND)
        return bands, strips - BAND // 2

    def box(self) -> Box:
        """Around the cells that differ from the background."""
        if not len(tiles := self.occupied()):
            return NOWHERE
        bands, strips = self.bands_and_strips(tiles)

        def extent(numbers: Integers, end: int, is_across: bool) -> Integers:
            """The rows or columns that are marked, in the tiles of one band or strip."""
            marks = self.words[tiles[numbers == end]] ^ self.words[0]
            rows = np.bitwise_or.reduce(marks, (0, 1))
            marked = np.bitwise_or.reduce(rows) & _COLUMNS if is_across else rows
            return np.flatnonzero(marked) + end * SIDE

        left = int(extent(strips, strips.min(), True)[0])
        right = int(extent(strips, strips.max(), True)[-1]) + 1
        top = int(extent(bands, bands[0], False)[0])
        bottom = int(extent(bands, bands[-1], False)[-1]) + 1
        return Box(self.left + left, self.top + top, right - left, bottom - top)

    def state_at(self, x: int, y: int) -> int:
        band, row = divmod(y - self.top, SIDE)
        strip, column = divmod(x - self.left, SIDE)
        tiles = 1 + np.flatnonzero(self.places[1 : self.used] == band * BAND + strip)
        is_held = len(tiles) and abs(strip) < BAND // 2
        return self._state_in(tiles[0], row, column) if is_held else self.background

    def _state_in(self, tile: int, row: int, column: int) -> int:
        """A plane has no edges, so its codes are the states' numbers."""
        words = enumerate(self.words[tile, :, row].tolist())
        return sum((word >> 63 - MARGIN - column & 1) << bit for bit, word in words)

    def count(self, state: int) -> int:
        """Not for the background."""
        words = self.words[: self.used]
        return self.count_code(words, self.kernels.codes[state], len(words) * SIDE**2)

    def digest(self) -> bytes:
        """The same wherever the pattern lies: of tiles that start at its corner."""
        box = self.box().moved(-self.left, -self.top)
        band, down = divmod(box.top, SIDE)
        strip, across = divmod(box.left, SIDE)
        order = 1 + self.places[1 : self.used].argsort()
        marks = self.words[self.layout.links[order, 1:, 1:]] ^ self.words[0]
        tall = np.concatenate([marks[:, 0], marks[:, 1]], -1)[..., down : down + SIDE]
        words = tall[:, 0] << across | tall[:, 1] >> SIDE - across
        words &= (1 << SIDE) - 1 << MARGIN
        is_marked = words.any((1, 2))
        places = self.places[order[is_marked]]
        if box.area:
            places -= band * BAND + strip
        data = bytes([self.background]) + places.tobytes() + words[is_marked].tobytes()
        return sha256(data).digest()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Plane)
            and self.box() == other.box()
            and self.digest() == other.digest()
        )


def _unlinked(tiles: int) -> Layout:
    sides = np.full(tiles, SIDE)
    return Layout(np.zeros((tiles, 3, 3), np.uint32), sides, sides)


def _check_tiles(count: int) -> None:
    if count > MAX_TILES:
        limit = f"{MAX_TILES:,} tiles of {SIDE}x{SIDE} cells"
        raise CompileError(f"the pattern needs more than the limit of {limit}")

"""An endless plane, which holds tiles only where its pattern is.

Tile 0 stands for all the others. It is its own neighbor on every side, so the background
follows the rules like any other cell. Between runs, each tile that differs from it has
eight neighbors of its own. A run stops as soon as a change comes near to tile 0.
"""

from hashlib import sha256
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from alucc.ca.backend.numba.runtime.tiles import (
    MARGIN,
    TILE_COLUMNS,
    Kernels,
    Layout,
    Tiles,
)
from alucc.diagnostics import CompileError
from alucc.grids.box import NOWHERE, Box
from alucc.grids.engine.painting import fill, paint, strokes
from alucc.grids.pattern import Integers, Pattern

# Square tiles follow a pattern's outline best.
SIDE = TILE_COLUMNS
MAX_TILES = 1 << 20
# A tile's place is its band times `_BAND` plus its strip, which leaves room for this.
MAX_PATTERN_SIDE = 50_000_000_000
_BAND = 1 << 32
_AROUND = np.array(
    [down * _BAND + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
)
_OPPOSITE = np.arange(8, -1, -1)
# The place of tile 0, which sorts after all others.
_BEYOND = np.iinfo(np.int64).max
# Empty tiles are freed when room runs out, and otherwise after so many rounds.
_TIDY_ROUNDS = 4096

_Number = TypeVar("_Number", bound=np.integer)


class Plane(Tiles):
    """Place 0 has its corner at `left` and `top`. `order` sorts the tiles by place."""

    def __init__(self, kernels: Kernels, pattern: Pattern) -> None:
        if max(pattern.box.width, pattern.box.height) > MAX_PATTERN_SIDE:
            limit = f"the limit of {MAX_PATTERN_SIDE:,} cells a side"
            raise CompileError(f"the pattern is {pattern.box}, over {limit}")
        super().__init__(kernels, _unlinked(2))
        self.left, self.top = pattern.box.left, pattern.box.top
        self.background = pattern.background
        self.places, self.order = np.array([_BEYOND, _BEYOND]), np.array([0])
        self._tidied_at = 0
        self.stamps[:] = 0, -1
        fill(self, self.background)
        for runs in pattern.pieces:
            new = strokes(runs, 0, 0, SIDE, SIDE)
            places = new.bands * _BAND + new.strips
            self._add(places[self._tiles_at(places) == 0])
            paint(self, self._tiles_at(places), new, self.background)
        self._grow(since=0)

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
        self.places = self.places.copy()

    def _grow(self, since: int) -> None:
        bits = self.words[0, :, 0].tolist()
        code = sum(bool(word) << plane for plane, word in enumerate(bits))
        if self.kernels.codes[self.background] != code:
            self.background = self.kernels.codes.index(code)
            self.stamps[: len(self.order)] = self.clock
        if self.clock >= self._tidied_at + _TIDY_ROUNDS:
            self._tidy(more=0)
        stirred = (self.stamps >= since).nonzero()[0]
        lacks = self.layout.links.reshape(-1, 9)[stirred] == 0
        is_open = lacks.any(1)
        tiles, lacks = stirred[is_open], lacks[is_open]
        lacks &= self.is_occupied(tiles)[:, None]
        self._add((self.places[tiles, None] + _AROUND)[lacks])

    def _add(self, places: Integers) -> None:
        """Tiles of background at places that have none, which may be listed twice."""
        if not len(places):
            return
        places = np.unique(places)
        if len(self.order) + len(places) > len(self.words):
            self._tidy(more=len(places))
        count = len(self.order)
        new = slice(count, count + len(places))
        self.words[new] = self.words[0]
        if self.spare is not None:
            self.spare[new] = self.words[0]
        self.places[new], self.stamps[new] = places, self.clock
        numbers = np.arange(new.start, new.stop)
        order = np.concatenate([self.order, numbers])
        self.order = order[self.places[order].argsort(kind="stable")]
        links = self.layout.links.reshape(-1, 9)
        links[new] = near = self._tiles_at(places[:, None] + _AROUND)
        links[near, _OPPOSITE] = numbers[:, None]
        links[0] = 0

    def _tiles_at(self, places: Integers) -> Integers:
        known = self.places[self.order]
        found = known.searchsorted(places)
        return np.asarray(self.order[found] * (known[found] == places))

    def _tidy(self, more: int) -> None:
        """Free the tiles that nothing is near, and leave room for more than `more`."""
        is_kept = np.zeros(len(self.words), np.bool)
        is_kept[self.layout.links[self.occupied()]] = is_kept[0] = True
        kept = np.roll(self.order[is_kept[self.order]], 1)
        if len(kept) + more > MAX_TILES:
            raise CompileError(
                f"the pattern needs more than the limit of {MAX_TILES:,} tiles,"
                f" of {SIDE}x{SIDE} cells each"
            )
        size = (len(kept) + more) * 3 // 2 + 256
        numbers = np.zeros(len(self.words), np.uint32)
        numbers[kept] = np.arange(len(kept))
        links, self.layout = numbers[self.layout.links[kept]], _unlinked(size)
        self.layout.links[: len(kept)] = links
        self.words = _resized(self.words[kept], size, 0)
        self.spare = None if self.spare is None else self.words.copy()
        self.stamps = _resized(self.stamps[kept], size, -1)
        self.places = _resized(self.places[kept], size, _BEYOND)
        self.order, self._tidied_at = np.roll(np.arange(len(kept)), -1), self.clock

    def is_occupied(self, tiles: Integers) -> NDArray[np.bool]:
        return np.asarray((self.words[tiles] != self.words[0]).any((1, 2)))

    def occupied(self) -> Integers:
        """The tiles that differ from the background, in reading order."""
        return self.order[self.is_occupied(self.order)]

    def bands_and_strips(self, tiles: Integers) -> tuple[Integers, Integers]:
        bands, strips = np.divmod(self.places[tiles] + _BAND // 2, _BAND)
        return bands, strips - _BAND // 2

    def box(self) -> Box:
        """Around the cells that differ from the background."""
        if not len(tiles := self.occupied()):
            return NOWHERE
        bands, strips = self.bands_and_strips(tiles)

        def marks(chosen: NDArray[np.bool], axes: tuple[int, ...]) -> Integers:
            words = self.words[tiles[chosen]] ^ self.words[0]
            return np.asarray(np.bitwise_or.reduce(words, axes))

        top = int(bands[0] * SIDE + marks(bands == bands[0], (0, 1)).nonzero()[0][0])
        last = int(
            bands[-1] * SIDE + marks(bands == bands[-1], (0, 1)).nonzero()[0][-1]
        )
        first, final = int(strips.min()), int(strips.max())
        bits = int(marks(strips == first, (0, 1, 2)))
        left = first * SIDE + 64 - MARGIN - bits.bit_length()
        bits = int(marks(strips == final, (0, 1, 2)))
        right = final * SIDE + 65 - MARGIN - (bits & -bits).bit_length()
        return Box(left, top, right - left, last + 1 - top).moved(self.left, self.top)

    def state_at(self, x: int, y: int) -> int:
        (band, row), (strip, column) = divmod(y - self.top, SIDE), divmod(
            x - self.left, SIDE
        )
        is_near = max(abs(band), abs(strip)) < _BAND // 2
        tile = self._tiles_at(np.array([band * _BAND + strip]))[0] if is_near else 0
        words = enumerate(self.words[tile, :, row].tolist())
        return sum((word >> 63 - MARGIN - column & 1) << plane for plane, word in words)

    def count(self, state: int) -> int:
        """Not for the background."""
        words = self.words[: len(self.order)]
        return self.count_code(words, self.kernels.codes[state], len(words) * SIDE**2)

    def digest(self) -> bytes:
        """The same wherever the pattern lies: of tiles that start at its corner."""
        box = self.box().moved(-self.left, -self.top)
        digest = sha256(bytes([self.background]))
        if box.area:
            (band, down), (strip, across) = divmod(box.top, SIDE), divmod(
                box.left, SIDE
            )
            marks = self.words[self.layout.links[self.order, 1:, 1:]] ^ self.words[0]
            tall = np.concatenate(
                [marks[:, 0, ..., down:], marks[:, 1, ..., :down]], -1
            )
            words = tall[:, 0] << across | tall[:, 1] >> SIDE - across
            words &= (1 << SIDE) - 1 << MARGIN
            is_marked = words.any((1, 2))
            digest.update(words[is_marked].data)
            digest.update(
                (self.places[self.order[is_marked]] - band * _BAND - strip).data
            )
        return digest.digest()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Plane)
            and self.box() == other.box()
            and self.digest() == other.digest()
        )


def _unlinked(tiles: int) -> Layout:
    sides = np.full(tiles, SIDE, np.uint32)
    return Layout(np.zeros((tiles, 3, 3), np.uint32), sides, sides)


def _resized(array: NDArray[_Number], size: int, filler: int) -> NDArray[_Number]:
    larger = np.full((size, *array.shape[1:]), filler, array.dtype)
    larger[: len(array)] = array
    return larger

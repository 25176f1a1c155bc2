"""A torus, or a grid with walls, cut into tiles."""

from functools import lru_cache
from hashlib import sha256
from typing import Self

import numpy as np
from numpy.typing import NDArray

from alucc.ca.backend.numba.runtime.tiles import (
    MARGIN,
    TILE_COLUMNS,
    TILE_ROWS,
    Kernels,
    Layout,
    Numbers,
    Tiles,
    Words,
)


class Board(Tiles):
    """A bounded grid. A torus that is smaller than a margin is held in `copies`."""

    def __init__(self, kernels: Kernels, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.copies = (1, 1)
        if kernels.wraps:
            self.copies = -(-kernels.margin_rows // height) or 1, -(-MARGIN // width)
        layout = _layout(width * self.copies[1], height * self.copies[0], kernels.wraps)
        super().__init__(kernels, layout)
        self.columns, self.rows = int(layout.widths[1]), int(layout.heights[1])
        self.strips = -(-width // self.columns)

    @classmethod
    def pack(cls, kernels: Kernels, cells: bytes | bytearray, width: int) -> Self:
        board = cls(kernels, width, len(cells) // width)
        if kernels.codes[0]:
            cells = cells.translate(bytes(kernels.codes).ljust(256))
        codes = np.frombuffer(cells, np.uint8).reshape(-1, width)
        if board.copies != (1, 1):
            codes = np.tile(codes, board.copies)
        whole, rest = divmod(codes.shape[1], board.columns)
        for band, top in enumerate(range(0, len(codes), board.rows)):
            part, tiles = codes[top : top + board.rows], board.band(band)
            spread = np.zeros((len(part), board.strips, 64), np.uint8)
            strips = part[:, : whole * board.columns].reshape(len(part), whole, -1)
            spread[:, :whole, MARGIN : MARGIN + board.columns] = strips
            spread[:, -1, MARGIN : MARGIN + rest] = part[:, whole * board.columns :]
            for plane, words in enumerate(tiles[:, : len(part)]):
                bits = np.packbits(spread & 1 << plane)
                words[:] = bits.view(">u8").reshape(words.shape)
        return board

    def unpack(self) -> bytearray:
        cells = bytearray(self.width * self.height)
        codes = np.frombuffer(cells, np.uint8).reshape(-1, self.width)
        for band, top in enumerate(range(0, self.height, self.rows)):
            part = codes[top : top + self.rows]
            spread = spread_codes(self.band(band)[:, : len(part)])[..., : self.columns]
            part[:] = spread.reshape(len(part), -1)[:, : self.width]
        swap = bytes(self.kernels.codes).ljust(256)
        return cells.translate(swap) if swap[0] else cells

    def band(self, number: int) -> Words:
        """A row of tiles, as `[plane, row, strip]`."""
        return self.words[1 + number * self.strips :][: self.strips].transpose(1, 2, 0)

    def count(self, state: int) -> int:
        copies = self.copies[0] * self.copies[1]
        cells = copies * self.width * self.height
        return self.count_code(self.words, self.kernels.codes[state], cells) // copies

    def digest(self) -> bytes:
        return sha256(self.words.data).digest()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and (self.width, self.height) == (other.width, other.height)
            and np.array_equal(self.words, other.words)
        )


def spread_codes(planes: Words) -> NDArray[np.uint8]:
    """From `[plane, ...]` to `[..., column]`, with a byte for each cell."""
    bits = np.unpackbits(planes.astype(">u8", order="C").view(np.uint8))
    codes, *higher = bits.reshape(*planes.shape, 64)
    for plane, more in enumerate(higher, 1):
        codes |= more * (1 << plane)
    return np.asarray(codes[..., MARGIN:-MARGIN])


@lru_cache(maxsize=4)
def _layout(width: int, height: int, wraps: bool) -> Layout:
    widths, heights = _cut(width, TILE_COLUMNS), _cut(height, TILE_ROWS)
    tiles = np.arange(1, len(heights) * len(widths) + 1, dtype=np.uint32)
    padded = np.pad(tiles.reshape(len(heights), -1), 1, "wrap" if wraps else "constant")
    links = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).reshape(-1, 3, 3)
    parts = links, np.tile(widths, len(heights)), np.repeat(heights, len(widths))
    return Layout(*(np.insert(part, 0, 0, axis=0) for part in parts))


def _cut(length: int, most: int) -> Numbers:
    """Equal parts, but for a shorter last one that can still fill a margin."""
    part = -(-length // -(-length // most))
    while 0 < length % part < MARGIN:
        part -= 1
    return np.minimum(np.arange(length, 0, -part), part)

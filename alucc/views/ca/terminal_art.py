"""Draws cells with characters, as large as a terminal has room for."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from PIL import Image
from rich.cells import set_cell_size
from rich.color import Color as TerminalColor
from rich.segment import Segment
from rich.style import Style

from alucc.grids.pattern import Cells
from alucc.grids.pictures.drawing import draw
from alucc.grids.pictures.palette import Color

Line = list[Segment]

_UPPER_HALF = "\N{UPPER HALF BLOCK}"
# Cells are averaged as light, so that a lone glider does not fade into the dark.
_TO_LIGHT = [round(level**2 / 255) for level in range(256)] * 3
_FROM_LIGHT = [round((light * 255) ** 0.5) for light in range(256)] * 3


class Room(NamedTuple):
    """How many cells a screen can show, across and down."""

    width: int
    height: int

    @classmethod
    def for_glyphs(cls, columns: int, lines: int) -> "Room":
        """Two columns a cell, which is about square."""
        return cls(max(1, columns // 2), lines)

    @classmethod
    def for_blocks(cls, columns: int, lines: int) -> "Room":
        return cls(columns, 2 * lines)

    def shrinkage(self, width: int, height: int) -> int:
        """How many cells must share a place, along each side, for a grid to fit."""
        return max(1, -(-width // self.width), -(-height // self.height))


def glyph_lines(
    cells: Cells, glyphs: Sequence[str], colors: Sequence[Color]
) -> list[Line]:
    tiles = [
        set_cell_size(glyph if glyph.isprintable() else "?", 2) for glyph in glyphs
    ]
    styles = [_style(_ink(color), color) for color in colors]
    return [
        [
            Segment(tiles[state] * len([*run]), styles[state])
            for state, run in groupby(row)
        ]
        for row in cells.tolist()
    ]


def block_lines(cells: Cells, colors: Sequence[Color], blend: int = 1) -> list[Line]:
    """Two colors a character, each the blend of a square of cells."""
    image = draw(cells, colors, scale=1).convert("RGB")
    if blend > 1:
        image = image.point(_TO_LIGHT).reduce(blend).point(_FROM_LIGHT)
    rows = _rows(image)
    if len(rows) % 2:
        rows.append([colors[0]] * image.width)
    return [
        [
            Segment(_UPPER_HALF * len([*run]), _style(*pair))
            for pair, run in groupby(zip(upper, lower, strict=True))
        ]
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


def _rows(image: Image.Image) -> list[list[Color]]:
    return [list(map(tuple, row)) for row in np.asarray(image).tolist()]


def _ink(color: Color) -> Color:
    """A shade that can just be read on a color."""
    red, green, blue = (
        level // 2 if sum(color) > 300 else level + (255 - level) // 6
        for level in color
    )
    return red, green, blue


@lru_cache(maxsize=1 << 14)
def _style(ink: Color, paper: Color) -> Style:
    return Style.from_color(
        TerminalColor.from_rgb(*ink), TerminalColor.from_rgb(*paper)
    )

"""Grids as images, a square of color for each cell."""

from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image

from alucc.grids.box import MAX_CELLS
from alucc.grids.grid import Grid
from alucc.grids.patch import Cells
from alucc.views.ca.palette import Color, palette

MAX_PIXELS = MAX_CELLS
_GOOD_SIDE = 720
_LARGEST_DEFAULT_SCALE = 24


class PictureTooLarge(ValueError):
    pass


def picture(grid: Grid | Iterable[Grid], *, scale: int | None = None) -> Image.Image:
    """Draw a grid in its states' colors, with cells that are `scale` pixels wide.

    Several grids are drawn one below the other, so the successive steps of a
    one-row automaton make a space-time diagram.
    """
    grids = list(grid) if isinstance(grid, Iterable) else [grid]
    if not grids or not all(hasattr(each, "colors") for each in grids):
        raise TypeError("picture() takes a generated module's Grid, or a list of them")
    if len({(type(each), each.width) for each in grids}) > 1:
        raise ValueError("grids in one picture must have the same rules and width")
    if scale is not None and scale < 1:
        raise ValueError(f"scale must be at least 1, not {scale}")
    scale = choose_scale(grids[0].width, sum(each.height for each in grids), scale)
    cells = np.concatenate([np.asarray(each, np.uint8) for each in grids])
    return draw(cells, palette(grids[0].colors), scale)


def choose_scale(width: int, height: int, wanted: int | None) -> int:
    """The wanted scale, or one that suits a screen, if the picture is within limits."""
    fitting = min(_LARGEST_DEFAULT_SCALE, round(_GOOD_SIDE / max(width, height)))
    scale = wanted or max(1, fitting)
    if width * height * scale**2 > MAX_PIXELS:
        raise PictureTooLarge(
            f"the picture would be {width * scale}x{height * scale}, "
            f"over the limit of {MAX_PIXELS:,} pixels"
        )
    return scale


def draw(cells: Cells, colors: Sequence[Color], scale: int) -> Image.Image:
    """An image whose palette indices are the state numbers."""
    image = Image.fromarray(np.ascontiguousarray(cells))
    if scale > 1:
        size = image.width * scale, image.height * scale
        image = image.resize(size, Image.Resampling.NEAREST)
    image.putpalette([channel for color in colors for channel in color])
    return image

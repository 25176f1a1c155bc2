"""Cells as an image, with a square of color for each."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from alucc.diagnostics import CompileError
from alucc.grids.box import MAX_CELLS
from alucc.grids.pattern import Cells
from alucc.grids.pictures.palette import Color, palette
from alucc.grids.world import World

MAX_PIXELS = MAX_CELLS
_GOOD_SIDE = 720
_LARGEST_DEFAULT_SCALE = 24


class PictureTooLarge(CompileError, ValueError):
    def __init__(self, message: str) -> None:
        super().__init__(
            message,
            help="draw it smaller, or save the grid as .rle",
            command_help="make it smaller with --scale, --size, --steps or --every, "
            "or write the grid as .rle",
        )


def colors_of(world: World) -> list[Color]:
    return palette([state.color for state in world.rules.automaton.states])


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

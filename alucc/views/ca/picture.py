"""`alucc.picture`: grids and worlds as Pillow images."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import numpy as np
from PIL import Image

from alucc.grids.box import Box
from alucc.grids.pictures.drawing import choose_scale, colors_of, draw
from alucc.grids.pictures.palette import palette
from alucc.grids.world import World


def picture(grid: Any, *, scale: int | None = None) -> Image.Image:
    """Draw a `Grid` or a `World` in its states' colors, with cells `scale` pixels wide.

    Several are drawn one below the other, so the successive steps of a one-row
    automaton make a space-time diagram.
    """
    grids = list(grid) if isinstance(grid, Iterable) else [grid]
    if scale is not None and scale < 1:
        raise ValueError(f"scale must be at least 1, not {scale}")
    kinds: set[object]
    if grids and all(isinstance(each, World) for each in grids):
        # All through one window, so that a pattern on a plane keeps its place.
        box = reduce(Box.union, [each.box for each in grids]).or_one_cell()
        kinds = {(each.rules.automaton.states, each.size) for each in grids}
        size, colors = (box.width, box.height * len(grids)), colors_of(grids[0])
        parts = (each.cells(box) for each in grids)
    elif grids and all(hasattr(each, "colors") for each in grids):
        kinds = {(type(each), each.width) for each in grids}
        size = grids[0].width, sum(each.height for each in grids)
        colors, parts = palette(grids[0].colors), (np.asarray(each) for each in grids)
    else:
        raise TypeError("picture() takes a World or a Grid, or a list of either")
    if len(kinds) > 1:
        raise ValueError("grids in one picture must have the same rules and width")
    scale = choose_scale(*size, scale)
    return draw(np.concatenate(list(parts)), colors, scale)

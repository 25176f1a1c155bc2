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
from alucc.views.ca.grid import Grid


def picture(
    grid: Grid | World | Iterable[Grid] | Iterable[World], *, scale: int | None = None
) -> Image.Image:
    """Draw a grid or a world in its states' colors, with cells `scale` pixels wide.

    Several are drawn one below the other, so the successive steps of a one-row
    automaton make a space-time diagram.
    """
    given: list[Any] = list(grid) if isinstance(grid, Iterable) else [grid]
    if scale is not None and scale < 1:
        raise ValueError(f"scale must be at least 1, not {scale}")
    worlds = [each for each in given if isinstance(each, World)]
    grids = [each for each in given if not isinstance(each, World)]
    if worlds and not grids:
        return _of_worlds(worlds, scale)
    if worlds or not grids or not all(hasattr(each, "colors") for each in grids):
        raise TypeError("picture() takes a World or a Grid, or a list of either")
    _check_alike({(type(each), each.width) for each in grids})
    scale = choose_scale(grids[0].width, sum(each.height for each in grids), scale)
    cells = np.concatenate([np.asarray(each, np.uint8) for each in grids])
    return draw(cells, palette(grids[0].colors), scale)


def _of_worlds(worlds: list[World], scale: int | None) -> Image.Image:
    """All through one window, so that a pattern on a plane keeps its place."""
    _check_alike({(each.rules.automaton.states, each.size) for each in worlds})
    box = reduce(Box.union, [each.box for each in worlds]).or_one_cell()
    scale = choose_scale(box.width, box.height * len(worlds), scale)
    cells = np.concatenate([each.cells(box) for each in worlds])
    return draw(cells, colors_of(worlds[0]), scale)


def _check_alike(kinds: set[object]) -> None:
    if len(kinds) > 1:
        raise ValueError("grids in one picture must have the same rules and width")

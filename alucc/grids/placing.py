"""Puts cells on a bounded grid, or on an endless plane."""

from typing import Any

import numpy as np

from alucc.diagnostics import CompileError, Source
from alucc.grids.box import Box, centered, check_limits
from alucc.grids.formats.gathering import gathered, runs_of_cells
from alucc.grids.pattern import Pattern
from alucc.grids.space import Space
from alucc.grids.start import Start


def place_array(array: Any, space: Space, source: Source | None = None) -> Start:
    # As an array, a World would silently lose its edges or its endless plane.
    if hasattr(array, "generation"):
        raise TypeError("for a World's cells as a new grid, give numpy.asarray(world)")
    cells = np.asarray(array)
    if cells.size and cells.dtype.kind not in "biu":
        raise TypeError(
            "a grid is rows of glyphs in one str, a Path, or an array of integers, "
            f"not {type(array).__name__} with items of {cells.dtype}"
        )
    if cells.ndim != 2 or not cells.size:
        raise ValueError(f"a grid has rows and columns, not shape {cells.shape}")
    height, width = cells.shape
    frame = Box(0, 0, width, height)
    check_limits(frame, "the grid is")
    if cells.min() < 0 or cells.max() >= len(space.rules.names):
        raise ValueError(f"state numbers are from 0 to {len(space.rules.names) - 1}")
    cells = cells.astype(np.uint8)
    if space.size in (None, (width, height)):
        return Start(cells, (width, height), space.edges_or_declared)
    return place(gathered(runs_of_cells(cells)), frame, space, source)


def place(pattern: Pattern, frame: Box, space: Space, source: Source | None) -> Start:
    """Center the frame or, if that would cut cells off, the cells themselves."""
    if space.size is None:
        if space.edges not in (None, space.rules.names[pattern.background]):
            raise CompileError(
                f"the pattern has no grid size, and the edges '{space.edges}' need one",
                source,
                help="give one, such as size=(64, 64)",
                command_help="give one with --size, such as --size 64x64",
            )
        return Start(pattern, None)
    bounds = centered(*space.size)
    for guide in frame, pattern.box:
        home = centered(guide.width, guide.height)
        box = pattern.box.moved(home.left - guide.left, home.top - guide.top)
        if bounds.holds(box):
            box = box.moved(-bounds.left, -bounds.top) if box.area else pattern.box
            return Start(pattern._replace(box=box), space.size, space.edges_or_declared)
    raise CompileError(
        f"the pattern is {pattern.box}, and does not fit on a {bounds} grid",
        source,
        help="give a larger size",
        command_help="give a larger --size",
    )

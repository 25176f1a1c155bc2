"""Cells at a place on a plane that is background everywhere else."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from alucc.grids.box import NOWHERE, Box

# State numbers, indexed by row and then column.
Cells = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Patch:
    cells: Cells
    left: int = 0
    top: int = 0

    @property
    def box(self) -> Box:
        height, width = self.cells.shape
        return Box(self.left, self.top, width, height)

    def moved(self, across: int, down: int) -> "Patch":
        return Patch(self.cells, self.left + across, self.top + down)

    def cropped(self) -> "Patch":
        """Without the rows and columns of background around it."""
        top, bottom = _extent(self.cells.any(axis=1))
        if top == bottom:
            return pasted([], NOWHERE)
        left, right = _extent(self.cells[top:bottom].any(axis=0))
        cells = self.cells[top:bottom, left:right]
        return Patch(cells, self.left + left, self.top + top)

    def seen_through(self, box: Box) -> Cells:
        """The cells in a box, which may reach beyond the patch or miss part of it."""
        return self.cells if box == self.box else pasted([self], box).cells


def pasted(patches: Iterable[Patch], box: Box) -> Patch:
    """What lies in `box` of patches that overlap only where all but one are empty."""
    canvas = np.zeros((box.height, box.width), np.uint8)
    for patch in patches:
        shared = _overlap(patch.box, box)
        if shared.area:
            canvas[_slices(shared, box)] |= patch.cells[_slices(shared, patch.box)]
    return Patch(canvas, box.left, box.top)


def _extent(occupied: NDArray[np.bool_] | np.bool_) -> tuple[int, int]:
    flags = occupied.tobytes()
    return max(0, flags.find(1)), flags.rfind(1) + 1


def _overlap(one: Box, other: Box) -> Box:
    left, top = max(one.left, other.left), max(one.top, other.top)
    right, bottom = min(one.right, other.right), min(one.bottom, other.bottom)
    return Box(left, top, max(0, right - left), max(0, bottom - top))


def _slices(part: Box, whole: Box) -> tuple[slice, slice]:
    part = part.moved(-whole.left, -whole.top)
    return slice(part.top, part.bottom), slice(part.left, part.right)

"""The history of a one-row automaton as a grid, with time running down."""

import numpy as np

from alucc.grids.pattern import Cells


class Scroll:
    """A window on the latest rows. It fills from the top, and then scrolls."""

    def __init__(self, width: int, height: int) -> None:
        self._window = np.zeros((height, width), np.uint8)
        self._count = 0

    def add(self, row: Cells) -> Cells:
        """The window with one more row in it. Earlier windows stay as they were."""
        if self._count < len(self._window):
            self._window = self._window.copy()
            self._window[self._count] = row[0]
        else:
            self._window = np.concatenate([self._window[1:], row])
        self._count += 1
        return self._window

"""Where a grid's cells lie in an int. Rules get the frame for their edges."""

from math import isqrt

from alucc.ca.backend.runtime.written import _REACHES


class Frame:
    """Where a grid's cells lie in an int, with an empty margin all around them.

    Each step spoils some of the margin, which `lasts` for a few before it is renewed.
    """

    # What a renewal and its check cost, in steps. A wide margin costs room instead.
    renewal = 0.4

    def __init__(self, width: int, height: int) -> None:
        across, down = (max(reach[axis] for reach in _REACHES) for axis in (0, 1))
        room = across / width + down / height
        self.lasts = max(1, isqrt(int(self.renewal / room))) if room else 1024
        self.side, self.top = across * self.lasts, down * self.lasts
        self.height = height
        self.row = width + 2 * self.side
        self.last_cell = self.top * self.row + self.side
        self.ones = (1 << (height + 2 * self.top) * self.row) - 1
        self.inside = self.columns(self.side, self.side + width)

    def columns(self, start: int, stop: int) -> int:
        bits, rows = (1 << stop) - (1 << start), 1
        while rows < self.height:
            more = min(rows, self.height - rows)
            bits, rows = bits | bits << more * self.row, rows + more
        return bits << self.top * self.row

    def crop(self, planes: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([bits & self.inside for bits in planes])

    def renew(self, planes: tuple[int, ...]) -> tuple[int, ...]:
        """Fill the margins of cropped planes."""
        return planes


class Torus(Frame):
    """The margin holds copies of the far side: several, if the grid is that small."""

    renewal = 0.7

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.sideways = []
        for far in range(width, self.side + width, width):
            left = self.columns(self.side + far, min(self.row, self.side + far + width))
            right = self.columns(max(0, self.side - far), self.side - far + width)
            self.sideways.append((far, left, right))
        heights = range(height, self.top + height, height)
        self.upright = [(h * self.row, self.ones >> h * self.row) for h in heights]

    def renew(self, planes: tuple[int, ...]) -> tuple[int, ...]:
        renewed = []
        for cells in planes:
            wide = cells
            for far, left, right in self.sideways:
                wide |= (cells << far) & left | (cells >> far) & right
            whole = wide
            for far, low in self.upright:
                whole |= (wide & low) << far | wide >> far
            renewed.append(whole)
        return tuple(renewed)

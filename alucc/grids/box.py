"""Rectangles of cells, and how large they may be."""

from typing import Any, NamedTuple

from alucc.diagnostics import CompileError, Source

MAX_CELLS = 1 << 30
# However narrow a row is, it can take a whole 64-bit word.
MAX_ROWS = MAX_CELLS // 64
MAX_FILE_BYTES = 2 << 30


class Box(NamedTuple):
    """In Golly's coordinates: x grows to the right, and y downward."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.left + across, self.top + down, self.width, self.height)

    def grown(self, across: int, down: int) -> "Box":
        """With a margin on every side."""
        width, height = self.width + 2 * across, self.height + 2 * down
        return Box(self.left - across, self.top - down, width, height)

    def resized(self, width: int, height: int) -> "Box":
        """About the same center."""
        left = self.left + (self.width - width) // 2
        return Box(left, self.top + (self.height - height) // 2, width, height)

    def union(self, other: "Box") -> "Box":
        if not self.area or not other.area:
            return self if self.area else other
        left, top = min(self.left, other.left), min(self.top, other.top)
        right, bottom = max(self.right, other.right), max(self.bottom, other.bottom)
        return Box(left, top, right - left, bottom - top)

    def or_one_cell(self) -> "Box":
        """An empty plane is shown as one cell of background."""
        return self if self.area else Box(0, 0, 1, 1)

    def holds(self, other: "Box") -> bool:
        return self.union(other) == self

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


NOWHERE = Box(0, 0, 0, 0)


def centered(width: int, height: int) -> Box:
    """Where Golly puts a bounded grid of this size."""
    return Box(-(width // 2), -(height // 2), width, height)


def check_limits(
    box: Box, what: str, source: Source | None = None, **helps: Any
) -> None:
    if box.area > MAX_CELLS or box.height > MAX_ROWS:
        limit = f"{MAX_CELLS:,} cells" if box.area > MAX_CELLS else f"{MAX_ROWS:,} rows"
        raise CompileError(f"{what} {box}, over the limit of {limit}", source, **helps)

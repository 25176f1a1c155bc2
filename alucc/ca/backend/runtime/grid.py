"""The Grid class. Either back end's `Board` can hold its cells."""

from typing import Any

from alucc.ca.backend.interface import Board
from alucc.ca.backend.runtime.grid_text import _check_size, _read_rows, _write_rows
from alucc.ca.backend.runtime.written import _COLORS, _GLYPHS, _NAMES, _pack


class Grid:
    """An immutable rectangle of cells, from `parse`, `from_array` or `from_bytes`."""

    names: tuple[str, ...] = _NAMES
    glyphs: tuple[str, ...] = tuple(_GLYPHS)
    colors: tuple[str | None, ...] = _COLORS

    def __init__(self, board: "Board") -> None:
        self._board = board

    @classmethod
    def parse(cls, text: str) -> "Grid":
        """Read rows of glyphs. Space around them, and around the grid, is ignored."""
        return cls(_pack(*_read_rows(text)))

    @classmethod
    def from_bytes(cls, cells: bytes, width: int) -> "Grid":
        """Read a state number for each cell, in reading order."""
        if width < 1 or len(cells) % width or not len(cells):
            raise ValueError(f"{len(cells)} cells do not make rows of {width}")
        _check_size(len(cells))
        if bytes(cells).translate(None, bytes(range(len(_NAMES)))):
            raise ValueError(f"state numbers are from 0 to {len(_NAMES) - 1}")
        return cls(_pack(bytes(cells), width))

    @classmethod
    def from_array(cls, array: Any) -> "Grid":
        """Read rows of state numbers, from anything that NumPy takes as an array."""
        import numpy as np

        cells = np.asarray(array)
        if cells.ndim != 2 or not cells.size:
            raise ValueError(f"a grid has rows and columns, not shape {cells.shape}")
        if cells.dtype.kind not in "biu":
            raise TypeError(f"state numbers are integers, not {cells.dtype}")
        _check_size(cells.size)
        if cells.min() < 0 or cells.max() >= len(_NAMES):
            raise ValueError(f"state numbers are from 0 to {len(_NAMES) - 1}")
        return cls(_pack(cells.astype(np.uint8, copy=False).tobytes(), cells.shape[1]))

    @property
    def width(self) -> int:
        return self._board.width

    @property
    def height(self) -> int:
        return self._board.height

    def population(self, state: str) -> int:
        if state not in _NAMES:
            raise ValueError(f"{state!r} is not one of the states {', '.join(_NAMES)}")
        return self._board.count(_NAMES.index(state))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        if copy is False:
            raise ValueError("a grid's cells are packed, so an array must be a copy")
        return np.asarray(self._board.unpack(), dtype).reshape(self.height, self.width)

    def __bytes__(self) -> bytes:
        return bytes(self._board.unpack())

    def __str__(self) -> str:
        return _write_rows(self._board.unpack(), self.width)

    def __repr__(self) -> str:
        if self.width * self.height > 400:
            return f"<Grid of {self.width}x{self.height} cells>"
        return f"Grid.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._board == other._board

    def __hash__(self) -> int:
        return hash(self._board.digest())

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid.from_bytes, (bytes(self), self.width)

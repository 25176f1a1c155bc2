"""The Grid class, and its text. Either back end's `_Planes` can hold its cells."""

from typing import Any

from alucc.ca.backend.runtime.grid_text import _check_size, _read_rows, _write_rows
from alucc.ca.backend.runtime.int_planes import _Planes
from alucc.ca.backend.runtime.kernel import _COLORS, _GLYPHS, _NAMES


class Grid:
    """An immutable rectangle of cells, from `parse`, `from_array` or `from_bytes`."""

    __slots__ = ("_planes",)

    names: tuple[str, ...] = _NAMES
    glyphs: tuple[str, ...] = _GLYPHS
    colors: tuple[str | None, ...] = _COLORS

    def __init__(self, planes: "_Planes") -> None:
        self._planes = planes

    @classmethod
    def parse(cls, text: str) -> "Grid":
        """Read rows of glyphs. Space around them, and around the grid, is ignored."""
        return cls(_read_rows(text))

    @classmethod
    def from_bytes(cls, cells: bytes, width: int) -> "Grid":
        """Read a state number for each cell, in reading order."""
        height, extra = divmod(len(cells), max(1, width))
        if width < 1 or extra or not height:
            raise ValueError(f"{len(cells)} cells do not make rows of {width}")
        _check_size(len(cells))
        planes = _Planes.pack(bytes(cells), _NUMBERS, width, height)
        if not planes:
            raise ValueError(_NOT_A_STATE)
        return cls(planes)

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
        if cells.itemsize > 1 and (cells.min() < 0 or cells.max() > 255):
            raise ValueError(_NOT_A_STATE)
        data = cells.astype(np.uint8, copy=False).tobytes()
        return cls.from_bytes(data, cells.shape[1])

    @property
    def width(self) -> int:
        return self._planes.width

    @property
    def height(self) -> int:
        return self._planes.height

    def population(self, state: str) -> int:
        """The number of cells in the state of that name."""
        if state not in _NAMES:
            raise ValueError(f"{state!r} is not one of the states {', '.join(_NAMES)}")
        return self._planes.count(_NAMES.index(state))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        if copy is False:
            raise ValueError("a grid's cells are packed, so an array must be a copy")
        cells = np.frombuffer(self._planes.unpack(_NUMBERS, b""), np.uint8)
        return np.asarray(cells.reshape(self.height, self.width), dtype)

    def __bytes__(self) -> bytes:
        return bytes(self._planes.unpack(_NUMBERS, b""))

    def __str__(self) -> str:
        return _write_rows(self._planes)

    def __repr__(self) -> str:
        if self.width * self.height > 400:
            return f"<Grid of {self.width}x{self.height} cells>"
        return f"Grid.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return self._planes == other._planes

    def __hash__(self) -> int:
        return hash(self._planes)


_NUMBERS = bytes(range(len(_NAMES)))
_NOT_A_STATE = f"state numbers are from 0 to {len(_NAMES) - 1}"

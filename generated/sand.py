"""The cellular automaton sand.ca, compiled by alucc.

    grid = Grid.parse(text)
    print(step(grid, 10))
    print(settle(grid))

The glyphs are `.` air, `o` sand, `#` wall. The grid is surrounded by wall.

The grid is held as bit planes. A plane is one int with a bit for each cell, in reading
order from the top bit down, so each operator below works on every cell at once.
`plane << 1` gives each cell the bit on its right, and `plane << frame.row` the bit
below it. `plane ^ frame.ones` is a complement.
"""

import operator
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from hashlib import sha256
from io import StringIO
from math import isqrt
from typing import Any

__all__ = ["Grid", "LimitReached", "NeverSettles", "settle", "step"]


def phase_fall(planes: tuple[int, ...], frame: "Frame") -> tuple[int, ...]:
    """The phase at line 7."""
    sand, air = planes

    # Line 8: sand / air -> air / sand
    sand_to_air = sand & (air << frame.row)
    changed = sand_to_air ^ (sand_to_air >> frame.row)
    new_sand = sand ^ changed
    new_air = air ^ changed
    return new_sand, new_air


def phase_slide_left(planes: tuple[int, ...], frame: "Frame") -> tuple[int, ...]:
    """The phase at line 9."""
    sand, air = planes

    # Line 10: air sand / air sand|wall -> _ air / sand _
    sand_to_air = (
        (air >> 1) & sand & (air << (frame.row - 1)) & ((air << frame.row) ^ frame.ones)
    )
    changed = sand_to_air ^ (sand_to_air >> (frame.row - 1))
    new_sand = sand ^ changed
    new_air = air ^ changed
    return new_sand, new_air


def phase_slide_right(planes: tuple[int, ...], frame: "Frame") -> tuple[int, ...]:
    """The phase at line 11."""
    sand, air = planes

    # Line 12: sand air / sand|wall air -> air _ / _ sand
    sand_to_air = (
        sand & (air << 1) & ((air << frame.row) ^ frame.ones) & (air << (frame.row + 1))
    )
    changed = sand_to_air ^ (sand_to_air >> (frame.row + 1))
    new_sand = sand ^ changed
    new_air = air ^ changed
    return new_sand, new_air


def _phases_in_order(planes: tuple[int, ...], frame: "Frame") -> tuple[int, ...]:
    planes = phase_fall(planes, frame)
    planes = phase_slide_left(planes, frame)
    return phase_slide_right(planes, frame)


def step(
    grid: "Grid", n: int = 1, progress: Callable[[int], object] | None = None
) -> "Grid":
    """The grid after `n` steps. A long run tells `progress` how many are done."""
    if operator.index(n) < 0:
        raise ValueError("steps cannot be taken back")
    board = _board_of(grid)
    Run(board, _take_steps, int(n), progress).advance(int(n))
    return Grid(copy(board))


def settle(
    grid: "Grid",
    limit: int = 1_000_000,
    progress: Callable[[int], object] | None = None,
) -> int:
    """The first step that changes nothing. Raises NeverSettles or LimitReached."""
    run = Run(_board_of(grid), _take_steps, operator.index(limit), progress)
    # Most grids that settle do so within several hundred steps, before the first look.
    if lap := run.find_lap(run.limit // 64, stride=12):
        raise NeverSettles(Run(run.board, _take_steps, 4 * lap).look(isqrt(lap) + 1))
    if not run.is_still:
        raise LimitReached(limit)
    return run.done + 1


# --------------------------------------------------------------------------------------
# The runtime. From here on, only the constants depend on the rules.
# --------------------------------------------------------------------------------------

# The states, by number. Plane i holds bit i of each cell's code.
_NAMES = ("air", "sand", "wall")
_GLYPHS = ".o#"
_COLORS = (None, "#e0b15c", "#7d8590")
_CODES = (2, 1, 0)
# How far each group of phases reaches, across and down, and what they cost.
_REACHES = ((2, 3),)
_OPERATIONS = 34


class NeverSettles(Exception):
    def __init__(self, period: int) -> None:
        self.period = period

    def __str__(self) -> str:
        return f"the grid never settles: it repeats every {self.period:,} steps"


class LimitReached(Exception):
    def __init__(self, limit: int) -> None:
        self.limit = limit

    def __str__(self) -> str:
        return f"the grid is still changing at step {self.limit:,}"


def _board_of(grid: "Grid") -> "Board":
    if not isinstance(grid, Grid):
        raise TypeError("expected this module's Grid, as from Grid.parse(text)")
    return copy(grid._board)


def _take_steps(board: "Board", steps: int) -> int:
    return board.run(0, steps)


class Run:
    """Steps a board in place, up to a limit. `take` steps it some, or 0 if it is still."""

    def __init__(
        self,
        board: "Board",
        take: Callable[["Board", int], int],
        limit: int,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        self.board, self.limit = board, limit
        self._take, self.progress = take, progress
        self.done = 0
        self.is_still = False

    def take(self, steps: int) -> int:
        return self._take(self.board, steps)

    def advance(self, steps: int) -> bool:
        """False once the board is still, or the limit is reached."""
        goal = min(self.done + steps, self.limit)
        while self.done < goal and not self.is_still:
            taken = self.take(goal - self.done)
            self.done += taken
            self.is_still = not taken
            if self.progress and taken and self.done < self.limit:
                self.progress(self.done)
        return self.done < self.limit and not self.is_still

    def find_lap(self, longest_pause: int, stride: int = 2) -> int:
        """Some multiple of the period, or 0 if the run ends before one shows."""
        while self.advance(min(stride * self.board.patience, longest_pause)):
            if lap := self.look(stride):
                return lap
            stride += 1 + stride // 2
        return 0

    def look(self, stride: int) -> int:
        """Baby steps and giant steps: within a cycle, any period up to stride²."""
        seen = {self.board.digest(): self.done}
        for gap in [1] * stride + [stride] * stride:
            if not self.advance(gap):
                break
            if lap := self.done - seen.setdefault(self.board.digest(), self.done):
                return lap
        return 0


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


# From a glyph to its state's number, and from any other ASCII character to "?".
_NUMBERS = dict.fromkeys(range(128), "?") | {ord(g): n for n, g in enumerate(_GLYPHS)}

_ASCII_NUMBERS = bytes(range(128)).decode().translate(_NUMBERS).encode().ljust(256)


class GridError(ValueError):
    def __init__(self, reason: str, line: int, column: int) -> None:
        self.reason, self.line, self.column = reason, line, column

    def __str__(self) -> str:
        return f"row {self.line}, column {self.column}: {self.reason}"


def _read_rows(text: str) -> tuple[bytearray, int]:
    """The state numbers, and the width."""
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    rows = text.strip()
    width = rows.find("\n") if "\n" in rows else len(rows)
    _check_size(len(rows) * width // (width + 1))
    # Most text is just rows of glyphs, and needs no look at each row.
    is_even = len(rows) % (width + 1) == width
    if width and is_even and not rows[width :: width + 1].strip("\n"):
        if rows.isascii():
            cells = bytearray(rows, "ascii").translate(_ASCII_NUMBERS)
        else:
            cells = bytearray(rows.translate(_NUMBERS), "ascii", "replace")
        del cells[width :: width + 1]
        if b"?" not in cells:
            return cells, width
    return _read_rows(_tidied(text))


def _tidied(text: str) -> str:
    """The rows without the space around them. Raises GridError at the first fault."""
    rows, width = StringIO(), 0
    for number, line in enumerate(StringIO(text.rstrip()), 1):
        row, start = line.strip(), len(line) - len(line.lstrip()) + 1
        width = width or len(row)
        if rest := row.lstrip(_GLYPHS):
            reason = f"{rest[0]!r} is not one of the glyphs {' '.join(_GLYPHS)}"
            raise GridError(reason, number, start + len(row) - len(rest))
        if width and not row:
            raise GridError("there is a blank line between rows", number, 1)
        if len(row) != width:
            reason = f"this row is {len(row)} wide, but the first is {width} wide"
            raise GridError(reason, number, start + min(len(row), width))
        rows.write(f"{row}\n")
    if not width:
        raise GridError("the grid is empty", 1, 1)
    return rows.getvalue()


def _write_rows(cells: bytearray, width: int) -> str:
    lines = _respaced(cells, width, width, width + 1, gap=len(_GLYPHS))
    return lines.decode().translate(_GLYPHS + "\n")


def _respaced(
    cells: bytes | bytearray, width: int, old: int, new: int, gap: int = 0
) -> bytearray:
    """Rows that started `old` bytes apart, moved to start `new` bytes apart."""
    height = -(-len(cells) // old)
    spaced = bytearray([gap]) * (new * (height - 1) + width)
    if width < min(height, 32):
        for x in range(width):
            spaced[x::new] = cells[x::old]
    else:
        for y in range(height):
            spaced[y * new : y * new + width] = cells[y * old : y * old + width]
    return spaced


def _check_size(cells: int) -> None:
    if cells > 2**30:
        raise ValueError("a grid has at most 2**30 cells")


class Board:
    """Cells that change in place: an int for each plane, laid out by a `Frame`."""

    # So many steps cost much more than a digest.
    patience = 64

    def __init__(self, cells: bytes | bytearray, width: int) -> None:
        self.width, self.height = width, len(cells) // width
        frame = _frame(self.width, self.height)
        spaced = _respaced(cells, width, width, frame.row, gap=_CODES.index(0))
        self.planes: tuple[int, ...] = ()
        for plane in range(max(1, *_CODES).bit_length()):
            digits = bytes(b"01"[code >> plane & 1] for code in _CODES).ljust(256)
            self.planes += (int(spaced.translate(digits), 2) << frame.last_cell,)

    def unpack(self) -> bytearray:
        frame = _frame(self.width, self.height)
        length = (self.height - 1) * frame.row + self.width
        size = length // 8 + 1
        packed = [(bits >> frame.last_cell).to_bytes(size) for bits in self.planes]
        spaced = bytearray(8 * size)
        # Each pass fills in every eighth cell, from one bit of each byte.
        for bit in range(8):
            zeros = bytes(1 << bit)
            codes, *higher = (
                data.translate(
                    (zeros + bytes([1 << plane]) * len(zeros)) * (128 >> bit)
                )
                for plane, data in enumerate(packed)
            )
            if higher:
                codes = sum(
                    map(int.from_bytes, higher), int.from_bytes(codes)
                ).to_bytes(size)
            spaced[7 - bit :: 8] = codes
        del spaced[:-length]
        cells = _respaced(spaced, self.width, frame.row, self.width)
        return cells.translate(bytes(_CODES).ljust(256)) if _CODES[0] else cells

    def run(self, group: int, times: int) -> int:
        """Up to so many times, and never a run that changes nothing. Returns how many."""
        frame, kernel = _frame(self.width, self.height), _GROUPS[group]
        # A fraction of a second's worth, so that progress can be reported.
        work = _OPERATIONS * frame.lasts * (frame.ones.bit_length() + 2000)
        times = min(times, frame.lasts * (1 + 2**31 // work))
        done = 0
        # Only a batch's last run is checked. The first batch is one run, so 0 is exact.
        while done < times:
            batch = min(frame.lasts, times - done, 1 + done)
            planes = frame.renew(self.planes)
            for _ in range(batch - 1):
                planes = kernel(planes, frame)
            after = frame.crop(kernel(planes, frame))
            if after[0] == planes[0] & frame.inside and after == frame.crop(planes):
                break
            self.planes, done = after, done + batch
        return done

    def count(self, state: int) -> int:
        cells = _frame(self.width, self.height).inside
        for plane, bits in enumerate(self.planes):
            cells &= bits if _CODES[state] >> plane & 1 else cells ^ bits
        return cells.bit_count()

    def digest(self) -> bytes:
        size = _frame(self.width, self.height).ones.bit_length() // 8 + 1
        return sha256(b"".join(bits.to_bytes(size) for bits in self.planes)).digest()

    def __copy__(self) -> "Board":
        twin = object.__new__(Board)
        twin.width, twin.height, twin.planes = self.width, self.height, self.planes
        return twin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and vars(self) == vars(other)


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


_GROUPS = (_phases_in_order,)
_frame = lru_cache(maxsize=4)(Frame)
_pack = Board

"""The cellular automaton lumber.ca, compiled by alucc.

    grid = Grid.parse(text)
    print(step(grid, 10))
    print(settle(grid))

The glyphs are `.` open, `|` trees, `#` yard. The grid is surrounded by open.

The grid is held as bit planes. A plane is one int with a bit for each cell, in reading
order from the top bit down, so each operator below works on every cell at once.
`plane << 1` gives each cell the bit on its right, and `plane << frame.row` the bit
below it. `plane ^ frame.ones` is a complement.
"""

import operator
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from math import isqrt
from typing import Any


def phase_1(planes: tuple[int, ...], frame: "_Frame") -> tuple[int, ...]:
    """The only phase."""
    trees, yard = planes

    # count(trees) in binary: add up each column, then the columns.
    trees_above = trees >> frame.row
    trees_below = trees << frame.row
    middle_ones = trees_above ^ trees_below
    middle_twos = trees_above & trees_below
    column_ones = middle_ones ^ trees
    column_twos = middle_twos | (middle_ones & trees)
    column_ones_left = column_ones >> 1
    column_twos_left = column_twos >> 1
    column_ones_right = column_ones << 1
    column_twos_right = column_twos << 1
    odd = column_ones_left ^ middle_ones
    trees_count_odd = odd ^ column_ones_right
    carry = (column_ones_left & middle_ones) | (odd & column_ones_right)
    odd = column_twos_left ^ middle_twos
    odd2 = odd ^ column_twos_right
    carry2 = (column_twos_left & middle_twos) | (odd & column_twos_right)
    trees_count_twos = carry ^ odd2
    carry = carry & odd2
    trees_count_fours = carry2 ^ carry

    # count(yard) in binary: add up each column, then the columns.
    yard_above = yard >> frame.row
    yard_below = yard << frame.row
    middle_ones = yard_above ^ yard_below
    middle_twos = yard_above & yard_below
    column_ones = middle_ones ^ yard
    column_twos = middle_twos | (middle_ones & yard)
    column_ones_left = column_ones >> 1
    column_twos_left = column_twos >> 1
    column_ones_right = column_ones << 1
    column_twos_right = column_twos << 1
    odd = column_ones_left ^ middle_ones
    yard_count_odd = odd ^ column_ones_right
    carry2 = (column_ones_left & middle_ones) | (odd & column_ones_right)
    odd = column_twos_left ^ middle_twos
    odd2 = odd ^ column_twos_right
    carry3 = (column_twos_left & middle_twos) | (odd & column_twos_right)
    yard_count_twos = carry2 ^ odd2
    carry2 = carry2 & odd2
    yard_count_fours = carry3 ^ carry2

    # Line 7: open -> trees if count(trees) >= 3
    open = (trees | yard) ^ frame.ones
    open_to_trees = open & (
        trees_count_fours | (trees_count_twos & trees_count_odd) | carry
    )

    # Line 8: trees -> yard if count(yard) >= 3
    trees_to_yard = trees & (
        yard_count_fours | (yard_count_twos & yard_count_odd) | carry2
    )

    # Gather the writes to trees.
    new_trees = (trees ^ trees_to_yard ^ open_to_trees) & frame.inside

    # Line 9: yard -> open if count(yard) == 0 or count(trees) == 0
    kept_yard = (
        (trees_count_odd | trees_count_twos | trees_count_fours)
        & yard
        & (yard_count_odd | yard_count_twos | yard_count_fours)
    )
    new_yard = kept_yard ^ trees_to_yard
    return new_trees, new_yard


def _step(planes: tuple[int, ...], frame: "_Frame") -> tuple[int, ...]:
    return phase_1(planes, frame)


# The states, by number. Plane i holds bit i of each cell's code.
_NAMES = ("open", "trees", "yard")
_GLYPHS = (".", "|", "#")
_COLORS = (None, "#3a9d4f", "#b0703c")
_CODES = (0, 1, 2)
_PLANES = 2
_WRAPS = False

# The margin that a step needs, across and down, and what it costs.
_REACH = (1, 1)
_OPERATIONS = 71
# Whether a step reaches so far that it renews the margin for each phase.
_STEP_RENEWS = False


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


class NeverSettles(Exception):
    """The grid has come back to an earlier state, and will every `period` steps."""

    def __init__(self, period: int) -> None:
        super().__init__(period)
        self.period = period

    def __str__(self) -> str:
        return f"the grid never settles: it repeats every {self.period:,} steps"


class LimitReached(Exception):
    """In `limit` steps the grid did not settle, and was not seen to repeat."""

    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.limit = limit

    def __str__(self) -> str:
        return f"the grid is still changing at step {self.limit:,}"


def step(
    grid: Grid, n: int = 1, progress: Callable[[int], object] | None = None
) -> Grid:
    """The grid after `n` steps. A long run tells `progress` how many are done."""
    n = operator.index(n)
    if n < 0:
        raise ValueError("steps cannot be taken back")
    planes, _ = _planes_of(grid).advance(n, _reporter(progress, 0))
    return Grid(planes)


def settle(
    grid: Grid, limit: int = 1_000_000, progress: Callable[[int], object] | None = None
) -> int:
    """The number of the first step that changes nothing.

    Raises NeverSettles on a cycle, and LimitReached after `limit` steps. A long run
    tells `progress` how many steps are done.
    """
    limit = operator.index(limit)
    # Brent's method: watch for one marked grid, and mark a new one ever more rarely.
    # Small grids step faster than they can be marked, so they start later.
    planes = mark = _planes_of(grid)
    done = marked_at = 0
    next_mark = max(1, min(limit // 8, 1024, 2**24 // (grid.width * grid.height)))
    while done < limit:
        quiet = min(next_mark, limit) - done - 1
        planes, skipped = planes.advance(quiet, _reporter(progress, done), mark)
        after, _ = planes.advance(1, _reporter(progress, done + skipped))
        done += skipped + 1
        if after == planes:
            return done
        if after == mark:
            raise NeverSettles(done - marked_at)
        planes = after
        if done == next_mark:
            mark, marked_at, next_mark = planes, done, 2 * done
    raise LimitReached(limit)


def _planes_of(grid: Grid) -> "_Planes":
    """Another module's grid would follow that module's rules."""
    if not isinstance(grid, Grid):
        raise TypeError("expected this module's Grid, as from Grid.parse(text)")
    return grid._planes


def _reporter(
    progress: Callable[[int], object] | None, before: int
) -> Callable[[int], object]:
    return lambda done: progress and progress(before + done)


class GridError(ValueError):
    """Text that is not a grid. `line` and `column` count from 1."""

    def __init__(self, reason: str, line: int, column: int) -> None:
        super().__init__(reason, line, column)
        self.reason = reason
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"row {self.line}, column {self.column}: {self.reason}"


# A byte for each glyph. Control codes, which no glyph is, stand in beyond ASCII.
_SYMBOLS = bytes(ord(g) if g.isascii() else 128 + n for n, g in enumerate(_GLYPHS))

_STAND_INS = {g: chr(128 + n) for n, g in enumerate(_GLYPHS) if not g.isascii()}


def _write_rows(planes: "_Planes") -> str:
    text = planes.unpack(_SYMBOLS, b"\n").decode("latin-1")
    for glyph, stand_in in _STAND_INS.items():
        text = text.replace(stand_in, glyph)
    return text


def _read_rows(text: str) -> "_Planes":
    text = text.removeprefix("\ufeff")
    planes = _read_tidy_rows(text.strip()) or _read_tidy_rows(_tidied(text))
    if not planes:
        raise GridError("the grid is empty", 1, 1)
    return planes


def _read_tidy_rows(text: str) -> "_Planes | None":
    """None unless the text is just rows of glyphs, all of one length."""
    if any(stand_in in text for stand_in in _STAND_INS.values()):
        return None
    for glyph, stand_in in _STAND_INS.items():
        text = text.replace(glyph, stand_in)
    data = text.encode("latin-1", "ignore")
    width = data.find(b"\n") if b"\n" in data else len(data)
    height, extra = divmod(len(data) + 1, width + 1)
    strays_at_ends = data[width :: width + 1].strip(b"\n")
    if not width or extra or strays_at_ends or len(data) != len(text):
        return None
    _check_size(width * height)
    return _Planes.pack(data, _SYMBOLS, width, height)


def _check_size(cells: int) -> None:
    if cells > 2**30:
        raise ValueError("a grid has at most 2**30 cells")


def _tidied(text: str) -> str:
    """The rows without the space around them. Raises GridError at the first fault."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip().split("\n")
    without_glyphs = dict.fromkeys(map(ord, _GLYPHS))
    rows: list[str] = []
    for number, line in enumerate(lines, 1):
        row = line.strip()
        start = len(line) - len(line.lstrip()) + 1
        if strays := row.translate(without_glyphs):
            reason = f"{strays[0]!r} is not one of the glyphs {' '.join(_GLYPHS)}"
            raise GridError(reason, number, start + row.index(strays[0]))
        if rows and not row:
            raise GridError("there is a blank line between rows", number, 1)
        if rows and len(row) != len(rows[0]):
            reason = (
                f"this row is {len(row)} wide, but the first is {len(rows[0])} wide"
            )
            raise GridError(reason, number, start + min(len(row), len(rows[0])))
        if row:
            rows.append(row)
    return "\n".join(rows)


class _Planes:
    """A grid's cells, in ints that are laid out by a `_Frame` and have empty margins."""

    def __init__(self, ints: tuple[int, ...], width: int, height: int) -> None:
        self.ints = ints
        self.width = width
        self.height = height

    @classmethod
    def pack(
        cls, data: bytes, symbols: bytes, width: int, height: int
    ) -> "_Planes | None":
        """Read each state as its byte in `symbols`. None if a cell has another byte.

        Rows are end to end, or else have a newline between them.
        """
        frame = _frame(width, height)
        stride = width + (len(data) > width * height)
        gap = bytes([symbols[_CODES.index(0)]]) * (frame.row - width)
        spaced = gap.join([data[i : i + width] for i in range(0, len(data), stride)])
        ints = []
        for plane in range(_PLANES):
            digits = bytearray(b"?" * 256)
            for symbol, code in zip(symbols, _CODES, strict=True):
                digits[symbol] = b"01"[code >> plane & 1]
            try:
                ints.append(int(spaced.translate(digits), 2) << frame.last_cell)
            except ValueError:
                return None
        return cls(tuple(ints), width, height)

    def unpack(self, symbols: bytes, between_rows: bytes) -> bytearray:
        frame = _frame(self.width, self.height)
        size = -(-self.height * frame.row // 8)
        planes = [(bits >> frame.last_cell).to_bytes(size) for bits in self.ints]
        spaced = bytearray(8 * size)
        by_code = bytes.maketrans(bytes(_CODES), symbols)
        # Each pass fills in every eighth cell, from one bit of each byte.
        for bit in range(8):
            if _PLANES == 1:
                cells = planes[0].translate(_bit_table(bit, 0).translate(by_code))
            else:
                codes = 0
                for plane, packed in enumerate(planes):
                    codes |= int.from_bytes(packed.translate(_bit_table(bit, plane)))
                cells = codes.to_bytes(size).translate(by_code)
            spaced[7 - bit :: 8] = cells
        first = len(spaced) - (self.height - 1) * frame.row - self.width
        starts = range(first, len(spaced), frame.row)
        return bytearray(between_rows).join(
            [spaced[i : i + self.width] for i in starts]
        )

    def count(self, state: int) -> int:
        cells = _frame(self.width, self.height).inside
        for plane, bits in enumerate(self.ints):
            cells = (
                cells & bits if _CODES[state] >> plane & 1 else cells ^ (cells & bits)
            )
        return cells.bit_count()

    def advance(
        self, steps: int, report: Callable[[int], object], mark: "_Planes | None" = None
    ) -> tuple["_Planes", int]:
        """The planes after so many steps, and how many were taken.

        Given a mark, this stops short of a step that changes nothing or reaches it.
        """
        frame = _frame(self.width, self.height)
        if frame.ones.bit_length() > _LARGE_BITS and not mark and not _STEP_RENEWS:
            ints = _advanced_in_pieces(self.ints, frame, steps, report)
            return _Planes(ints, self.width, self.height), steps
        inside = frame.inside
        report_every = 1 + 2**30 // (_OPERATIONS * (frame.ones.bit_length() + 2000))
        planes = self.ints
        first, marked = planes[0], mark.ints if mark else ()
        for done in range(steps):
            if done % frame.lasts == 0:
                planes = frame.renew(planes)
            if done % report_every == 0 and done:
                report(done)
            after = _step(planes, frame)
            if marked:
                # The first plane alone nearly always shows that the step is no end.
                previous, first = first, after[0] & inside
                if first == previous or first == marked[0]:
                    rest = frame.crop(after[1:])
                    is_still = first == previous and rest == frame.crop(planes[1:])
                    if is_still or (first, *rest) == marked:
                        steps = done
                        break
            planes = after
        return _Planes(frame.crop(planes), self.width, self.height), steps

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Planes) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.ints, self.width, self.height))


class _Frame:
    """Where a grid's cells lie in an int, with a margin all around them.

    The margin holds copies of the far side of a torus, or else 0. Each step spoils its
    outer cells, so it `lasts` for some steps and is then renewed.
    """

    def __init__(self, width: int, height: int) -> None:
        across, down = _REACH
        # Wide margins cost room, and narrow ones cost renewals.
        room = across / width + down / height
        renewal = 0.7 if _WRAPS else 0.03
        self.lasts = max(1, isqrt(int(renewal / room))) if room else 1024
        side, top = across * self.lasts, down * self.lasts
        self.row = width + 2 * side
        self.last_cell = top * self.row + side
        self.ones = (1 << (height + 2 * top) * self.row) - 1

        def columns(start: int, stop: int) -> int:
            bits, rows = (1 << stop) - (1 << start), 1
            while rows < height:
                more = min(rows, height - rows)
                bits, rows = bits | bits << more * self.row, rows + more
            return bits << top * self.row

        self.inside = columns(side, side + width)
        # A grid that is smaller than its margin is copied into it several times.
        self.sideways = [
            (
                far,
                columns(side + far, min(self.row, side + far + width)),
                columns(max(0, side - far), side - far + width),
            )
            for far in range(width, side + width if _WRAPS else 0, width)
        ]
        self.upright = [
            (far * self.row, self.ones >> far * self.row)
            for far in range(height, top + height if _WRAPS else 0, height)
        ]

    def crop(self, planes: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([bits & self.inside for bits in planes])

    def renew(self, planes: tuple[int, ...]) -> tuple[int, ...]:
        renewed = []
        for cells in planes:
            cells = wide = cells & self.inside
            for far, left, right in self.sideways:
                wide |= (cells << far) & left | (cells >> far) & right
            whole = wide
            for far, low in self.upright:
                whole |= (wide & low) << far | wide >> far
            renewed.append(whole)
        return tuple(renewed)


@lru_cache(maxsize=4)
def _frame(width: int, height: int) -> _Frame:
    return _Frame(width, height)


# Larger ints are slow to allocate and do not stay in cache, so they run in pieces.
_LARGE_BITS = 2**25

_PIECE_BYTES = 2**17


def _advanced_in_pieces(
    planes: tuple[int, ...], frame: _Frame, steps: int, report: Callable[[int], object]
) -> tuple[int, ...]:
    """Each piece takes several steps, and overlaps its neighbors by what those spoil."""
    size, piece = frame.ones.bit_length() // 8 + 1, copy(frame)
    most = min(frame.lasts, 32)
    spoiled = most * (_REACH[0] + _REACH[1] * frame.row) // 8 + 1
    length = max(_PIECE_BYTES, 8 * spoiled)
    for done in range(0, steps, most):
        sources = [bits.to_bytes(size) for bits in (*frame.renew(planes), frame.inside)]
        targets = [bytearray() for _ in planes]
        for start in range(0, size, length):
            low, high = max(0, start - spoiled), min(size, start + length + spoiled)
            *parts, piece.inside = (int.from_bytes(data[low:high]) for data in sources)
            piece.ones = (1 << 8 * (high - low)) - 1
            for _ in range(min(most, steps - done)):
                parts = list(_step(tuple(parts), piece))
            for target, bits in zip(targets, piece.crop(tuple(parts)), strict=True):
                target += bits.to_bytes(high - low)[start - low :][:length]
        planes = tuple(map(int.from_bytes, targets))
        report(min(steps, done + most))
    return planes


def _bit_table(bit: int, plane: int) -> bytes:
    """Translates a byte to one of its bits, in the place of a plane."""
    return (bytes(1 << bit) + bytes([1 << plane]) * (1 << bit)) * (128 >> bit)

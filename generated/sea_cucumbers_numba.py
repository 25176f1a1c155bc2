"""The cellular automaton sea_cucumbers.ca, compiled by alucc.

    grid = Grid.parse(text)
    print(step(grid, 10))
    print(settle(grid))

The glyphs are `.` empty, `>` east, `v` south. The grid wraps around.

The grid is held as bit planes, cut into upright strips that are one 64-bit word wide.
`old[plane, row]` has a bit for each cell across a strip, so each operator below works
on 64 cells, and on several rows at once when Numba has vectorized the loop.
`word >> 1` gives each cell the bit on its right.
"""

import operator
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from operator import and_
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

_Bytes = NDArray[np.uint8]

_Words = NDArray[np.uint64]

_Function = TypeVar("_Function", bound=Callable[..., object])


def _jit(function: _Function) -> _Function:
    """Compile on first use, and keep the machine code for later runs."""
    compiler = numba.njit(cache=True, nogil=True, error_model="numpy")
    return cast(_Function, compiler(function))


def _inline(function: _Function) -> _Function:
    """Compile as a part of each compiled function that calls it."""
    register_jitable(forceinline=True, error_model="numpy")(function)
    return function


@_inline
def phases_east_herd_then_south_herd(
    old: _Words, new: _Words, inside: _Words, end: np.uint16
) -> None:
    """The phases at lines 6 and 8, in one loop."""
    for row in range(_PADDING, end):
        east = old[0, row]
        east_below = old[0, row + 1]
        south_above = old[1, row - 1]
        south = old[1, row]
        south_below = old[1, row + 1]

        # Line 7: east empty -> empty east
        kept_east = east & ((east | south) >> 1)
        kept_east_below = east_below & ((east_below | south_below) >> 1)
        new_east = kept_east ^ ((kept_east ^ east) << 1)

        # Line 9: south / empty -> empty / south
        new_south = (
            (
                south
                & (
                    (kept_east_below ^ ((kept_east_below ^ east_below) << 1))
                    | south_below
                )
            )
            ^ (south_above & (new_east | south))
            ^ south_above
        )
        new[0, row] = new_east
        new[1, row] = new_south


@_inline
def _run_phase(
    phase: int, old: _Words, new: _Words, inside: _Words, end: np.uint16
) -> None:
    if phase == 0:
        phases_east_herd_then_south_herd(old, new, inside, end)


# The states, by number. Plane i holds bit i of each cell's code.
_NAMES = ("empty", "east", "south")
_GLYPHS = (".", ">", "v")
_COLORS = (None, "#e4572e", "#29b6c8")
_CODES = (0, 1, 2)
_PLANES = 2
_WRAPS = True

# The phases of a step, where those that share a loop count as one.
_PHASES = 1
_OPERATIONS = 23
# A round runs so many phases on a tile, and uses up margins so wide.
_ROUND = 7
_MARGIN_COLUMNS = 7
_MARGIN_ROWS = 7
_TILE_ROWS = 800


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
    """A grid's cells, as `words[plane, strip, row]`.

    Strips share the columns evenly. A word has its cells from bit `_MARGIN_COLUMNS`
    up, and is 0 elsewhere.
    """

    def __init__(self, words: _Words, width: int) -> None:
        self.words = words
        self.width = width
        self.height: int = words.shape[2]

    @classmethod
    def pack(
        cls, data: bytes, symbols: bytes, width: int, height: int
    ) -> "_Planes | None":
        """Read each state as its byte in `symbols`. None if a cell has another byte.

        Rows are end to end, or else have a newline between them.
        """
        stride = width + (len(data) > width * height)
        strips = -(-width // (64 - 2 * _MARGIN_COLUMNS))
        words = np.empty((_PLANES, strips, height), np.uint64)
        strays = _pack(np.frombuffer(data, np.uint8), symbols, words, width, stride)
        return cls(words, width) if strays == len(data) - width * height else None

    def unpack(self, symbols: bytes, between_rows: bytes) -> bytearray:
        stride = self.width + len(between_rows)
        data = bytearray(stride * self.height - len(between_rows))
        _unpack(self.words, symbols, np.frombuffer(data, np.uint8), self.width, stride)
        if between_rows:
            data[self.width :: stride] = between_rows * (self.height - 1)
        return data

    def count(self, state: int) -> int:
        code = _CODES[state]
        if not code:
            taken = np.bitwise_count(np.bitwise_or.reduce(self.words))
            return self.width * self.height - int(taken.sum())
        planes = (w if code >> i & 1 else ~w for i, w in enumerate(self.words))
        return int(np.bitwise_count(reduce(and_, planes)).sum())

    def advance(
        self, steps: int, report: Callable[[int], object], mark: "_Planes | None" = None
    ) -> tuple["_Planes", int]:
        """The planes after so many steps, and how many were taken.

        Given a mark, this stops short of a step that changes nothing or reaches it.
        """
        if not steps or (mark and _ROUND < _PHASES):
            return self, 0
        rows = self.words.shape[1] * (self.height + 2 * _MARGIN_ROWS + 16) + 100
        work = rows * _OPERATIONS * _ROUND // _PHASES + 1
        # Python must have its turn between calls, to report and to notice Ctrl-C.
        batch = _ROUND * max(1, 2**29 // work)
        words, marked = self.words, (mark or self).words
        target, spare = np.empty_like(words), np.empty_like(words)
        done, phases = 0, steps * _PHASES
        while True:
            wanted = min(batch, phases - done)
            job = self.width, bool(mark), done % _PHASES, wanted
            taken, writes = _run(words, target, spare, marked, job, work)
            if writes % 2:
                target, spare = spare, target
            words, done = spare, done + taken
            if taken < wanted or done == phases:
                return _Planes(words, self.width), done // _PHASES
            report(done // _PHASES)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _Planes)
            and (self.width, self.height) == (other.width, other.height)
            and bool((self.words == other.words).all())
        )

    def __hash__(self) -> int:
        return hash((self.words.tobytes(), self.width))


# Spare rows at each end of a tile, for a kernel to read past it.
_PADDING = 8

# The grid's width, whether to watch for an end, the first phase, and how many to run.
_Job = tuple[int, bool, int, int]

# The strips, the columns of a narrow one, and how many have one more; the height, the
# bands that it is cut into, and the rows that a band of one strip takes up in a tile.
_Layout = tuple[int, int, int, int, int, int]

# A piece's strip, top row and rows, its row in the tile, and the bits that are cells.
_Piece = tuple[int, int, int, int, np.uint64]


@_jit
def _new_tiles() -> _Words:
    """Three tiles and a mask of the cells inside the grid, aligned to cache lines."""
    length = _TILE_ROWS + 2 * _PADDING
    room = np.empty(4 * _PLANES * length + 8, np.uint64)
    skip = -np.int64(room.ctypes.data // np.uint64(8)) % 8
    return room[skip : skip + 4 * _PLANES * length].reshape(4, _PLANES, length)


@_jit
def _round(
    source: _Words,
    target: _Words,
    mark: _Words,
    job: _Job,
    share: tuple[int, int],
    tiles: _Words,
) -> int:
    """Run a few phases on one share of the grid, a cache-sized tile at a time.

    A tile holds pieces of strips, each with margins that let it run on its own. If
    the job is to watch, the result has bit n set if step n reached the mark, and bit
    0 if the last step changed nothing.
    """
    width, watch, first, phases = job
    _, strips, height = source.shape
    bands = -(-height // (_TILE_ROWS - 2 * _MARGIN_ROWS))
    span = -(-height // bands) + 2 * _MARGIN_ROWS
    layout = strips, width // strips, width % strips, height, bands, span
    ends = (2 << phases // _PHASES) - 1 if watch and phases else 0
    number, shares = share
    stop = strips * bands * (number + 1) // shares
    for start in range(strips * bands * number // shares, stop, _TILE_ROWS // span):
        pieces = min(_TILE_ROWS // span, stop - start)
        for index in range(pieces):
            _load(source, tiles, layout, _piece(layout, start, index))
        # Whole vectors are faster than odd rows, and an unsigned end needs no checks.
        end = np.uint16(_PADDING + -(-pieces * span // 8) * 8)
        strip, top, _, at, cells = _piece(layout, start, 0)
        before, old, new = 0, 0, 1
        for done in range(1, phases + 1):
            phase = (first + done - 1) % _PHASES
            if ends & 1 and done == phases - _PHASES + 2:
                # The tile that the last step began with is wanted at its end.
                before, new = new, 2
            _run_phase(phase, tiles[old], tiles[new], tiles[3, 0], end)
            old, new = new, old
            bit = 1 << done // _PHASES if phase == _PHASES - 1 else 0
            # One word is nearly always enough to tell a grid from the mark.
            if ends & bit and (
                (tiles[old, 0, at] ^ mark[0, strip, top]) & cells
                or _differs(tiles[old], mark, True, layout, start, pieces)
            ):
                ends ^= bit
        before = new if _PHASES == 1 else before
        if ends & 1 and _differs(
            tiles[old], tiles[before:], False, layout, start, pieces
        ):
            ends ^= 1
        for index in range(pieces):
            _store(tiles[old], target, _piece(layout, start, index))
    return ends


@_inline
def _piece(layout: _Layout, start: int, index: int) -> _Piece:
    _, _, _, height, bands, span = layout
    strip, band = divmod(start + index, bands)
    rows = span - 2 * _MARGIN_ROWS
    top, at = band * rows, _PADDING + index * span + _MARGIN_ROWS
    return strip, top, min(rows, height - top), at, _cell_bits(_columns(layout, strip))


@_inline
def _load(source: _Words, tiles: _Words, layout: _Layout, piece: _Piece) -> None:
    """Copy a piece into the first tile, with margins from the cells around it."""
    strips, _, _, height, bands, span = layout
    strip, top, _, at, cells = piece
    left, right = (strip or strips) - 1, strip + 1 if strip + 1 < strips else 0
    columns, left_columns = _columns(layout, strip), _columns(layout, left)
    nothing, everything = np.uint64(0), ~np.uint64(0)
    left_mask = everything if _MARGIN_COLUMNS and (_WRAPS or strip) else nothing
    right_mask = everything if _MARGIN_COLUMNS and (_WRAPS or right) else nothing
    inside = (
        cells
        | (_cell_bits(left_columns) & left_mask) >> left_columns
        | (_cell_bits(_columns(layout, right)) & right_mask) << columns
    )
    # A whole strip of a torus has its own far ends for margins: they are copied below.
    copied = _MARGIN_ROWS if _WRAPS and bands == 1 else 0
    y, start = top - _MARGIN_ROWS + copied, at - _MARGIN_ROWS + copied
    end = start + span - 2 * copied
    while start < end:
        if _WRAPS and not 0 <= y < height:
            y %= height
        is_outside = not 0 <= y < height
        count = min(end - start, -y if y < 0 else span if is_outside else height - y)
        for row in range(0 if _WRAPS else count):
            tiles[3, 0, np.uint64(start + row)] = nothing if is_outside else inside
        for plane in range(_PLANES):
            for row in range(count):
                here, there = np.uint64(start + row), np.uint64(max(0, y) + row)
                tiles[0, plane, here] = (
                    nothing
                    if is_outside
                    else source[plane, strip, there]
                    | (source[plane, left, there] & left_mask) >> left_columns
                    | (source[plane, right, there] & right_mask) << columns
                )
        y, start = y + count, start + count
    for plane in range(_PLANES if copied else 0):
        for row in range(_MARGIN_ROWS):
            above, below = np.uint64(at - 1 - row), np.uint64(end + row)
            tiles[0, plane, above] = tiles[0, plane, np.uint64(end - 1 - row)]
            tiles[0, plane, below] = tiles[0, plane, np.uint64(at + row)]
    # A torus that is narrower than its margins appears in them several times.
    far = 2 * columns
    while _WRAPS and far < _MARGIN_COLUMNS + columns:
        for plane in range(_PLANES):
            for row in range(at - _MARGIN_ROWS, at - _MARGIN_ROWS + span):
                word = tiles[0, plane, row]
                tiles[0, plane, row] = word | word << far | word >> far
        far *= 2


@_inline
def _store(tile: _Words, target: _Words, piece: _Piece) -> None:
    strip, top, rows, at, cells = piece
    for plane in range(_PLANES):
        for row in range(rows):
            here, there = np.uint64(at + row), np.uint64(top + row)
            target[plane, strip, there] = tile[plane, here] & cells


@_inline
def _differs(
    tile: _Words, other: _Words, is_grid: bool, layout: _Layout, start: int, pieces: int
) -> bool:
    """Compare a tile's cells with a whole grid's, or with the first of some tiles."""
    for index in range(pieces):
        strip, top, rows, at, cells = _piece(layout, start, index)
        for plane in range(_PLANES):
            words = tile[plane, at:]
            others = other[plane, strip, top:] if is_grid else other[0, plane, at:]
            changes = np.uint64(0)
            for row in range(rows):
                changes |= words[row] ^ others[row]
            if changes & cells:
                return True
    return False


@_inline
def _columns(layout: _Layout, strip: int) -> int:
    _, narrow_columns, wide_strips, _, _, _ = layout
    return narrow_columns + (strip < wide_strips)


@_inline
def _cell_bits(columns: int) -> np.uint64:
    return ~np.uint64(0) >> (64 - columns) << _MARGIN_COLUMNS


_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]

# The least work, in words times operations, that pays for waking a thread.
_THREAD_WORK = 4_000_000

# The rounds for which a band of rows runs on its own.
_BAND_ROUNDS = 10


def _run(
    source: _Words, target: _Words, spare: _Words, mark: _Words, job: _Job, work: int
) -> tuple[int, int]:
    """Write to `target` and `spare` in turn. Returns the phases run, and the writes.

    `work` is that of one round.
    """
    _, watch, _, phases = job
    if (threads := min(_CORES, work // _THREAD_WORK)) > 1:
        return _run_sharing_rounds(source, target, spare, mark, job, threads)
    if not watch and phases >= _BAND_ROUNDS * _ROUND:
        tall_enough = source.shape[2] // (8 * _BAND_ROUNDS * _MARGIN_ROWS + 1)
        threads = min(_CORES, _BAND_ROUNDS * work // (2 * _THREAD_WORK), tall_enough)
        if threads > 1:
            return _run_in_bands(source, target, spare, job, threads)
    return _run_alone(source, target, spare, mark, job)


@_jit
def _run_alone(
    source: _Words, target: _Words, spare: _Words, mark: _Words, job: _Job
) -> tuple[int, int]:
    """As `_run`, in one thread. A job that watches stops a step short of an end."""
    width, watch, first, phases = job
    # Not literals, for which Numba would compile `_round` a second time.
    whole = int(np.intp(0)), int(np.intp(1))
    tiles = _new_tiles()
    done = rounds = 0
    while done < phases or not rounds:
        count = min(_ROUND, phases - done)
        part = width, watch, (first + done) % _PHASES, count
        if _round(source, target, mark, part, whole, tiles):
            # There is an end in this round, so try it again one step shorter.
            phases = done + count - _PHASES
        else:
            done, rounds = done + count, rounds + 1
            source, target, spare = target, spare, target
    return done, rounds


def _run_sharing_rounds(
    source: _Words, target: _Words, spare: _Words, mark: _Words, job: _Job, threads: int
) -> tuple[int, int]:
    """Threads share each round, up to one that has an end."""
    width, watch, first, phases = job
    shares = [(number, threads) for number in range(threads)]
    tiles = [_new_tiles() for _ in shares]
    starts = range(0, phases, _ROUND)
    with ThreadPoolExecutor(threads) as pool:
        for rounds, done in enumerate(starts):
            part = width, watch, (first + done) % _PHASES, min(_ROUND, phases - done)
            run = partial(_round, source, target, mark, part)
            others = pool.map(run, shares[1:], tiles[1:])
            if reduce(and_, others, run(shares[0], tiles[0])):
                taken, _ = _run_alone(source, target, spare, mark, part)
                return done + taken, rounds + 1
            source, target, spare = target, spare, target
    return phases, len(starts)


def _run_in_bands(
    source: _Words, target: _Words, spare: _Words, job: _Job, threads: int
) -> tuple[int, int]:
    """Where a round is too short to share, each thread takes some rows through many."""
    width, _, first, phases = job
    borders = [source.shape[2] * number // threads for number in range(threads + 1)]
    bands = list(map(range, borders, borders[1:]))
    starts = range(0, phases, _BAND_ROUNDS * _ROUND)
    with ThreadPoolExecutor(threads) as pool:
        for done in starts:
            count = min(starts.step, phases - done)
            part = width, False, (first + done) % _PHASES, count
            run = partial(_run_band, source, target, part)
            others = pool.map(run, bands[1:])
            run(bands[0])
            list(others)
            source, target, spare = target, spare, target
    return phases, len(starts)


def _run_band(source: _Words, target: _Words, job: _Job, band: range) -> None:
    """Run the rows as a grid of their own, with enough around them to be spoiled."""
    spoiled = _BAND_ROUNDS * _MARGIN_ROWS
    top, bottom = band.start - spoiled, band.stop + spoiled
    if not _WRAPS:
        top, bottom = max(0, top), min(source.shape[2], bottom)
    words = source.take(np.arange(top, bottom), axis=2, mode="wrap")
    other = np.empty_like(words)
    _, writes = _run_alone(words, other, words, words, job)
    result = (other if writes % 2 else words)[..., band.start - top :]
    target[..., band.start : band.stop] = result[..., : len(band)]


# Text is converted in blocks that stay in cache, by way of planes in reading order.
_BLOCK = 4096

_LOW_BITS = np.uint64(0x0101010101010101)


@_jit
def _pack(data: _Bytes, symbols: bytes, words: _Words, width: int, stride: int) -> int:
    """Fill in the words, and count the bytes that are no symbol."""
    bits = np.empty((_PLANES, (len(data) // _BLOCK + 2) * _BLOCK // 64), np.uint64)
    eights = np.empty(_BLOCK // 8, np.uint64)
    codes = eights.view(np.uint8)
    strays = len(data)
    for start in range(0, len(data), _BLOCK):
        block = data[start : start + _BLOCK]
        eights[:] = 0
        for state in range(len(_CODES)):
            symbol, code = np.uint8(symbols[state]), np.uint8(_CODES[state] | 128)
            for index in range(len(block)):
                codes[index] |= code if block[index] == symbol else np.uint8(0)
        for index in range(len(eights)):
            strays -= int((eights[index] >> 7 & _LOW_BITS) * _LOW_BITS >> 56)
        for plane in range(_PLANES):
            packed = bits[plane, start // 64 :].view(np.uint8)
            for index in range(len(eights)):
                # The product gathers a bit from each of eight bytes in its top byte.
                spread = eights[index] >> plane & _LOW_BITS
                packed[index] = spread * np.uint64(0x0102040810204080) >> 56
    _convert(bits, words, width, stride, np.True_)
    return strays


@_jit
def _unpack(
    words: _Words, symbols: bytes, data: _Bytes, width: int, stride: int
) -> None:
    bits = np.zeros((_PLANES, (len(data) // _BLOCK + 2) * _BLOCK // 64), np.uint64)
    _convert(bits, words, width, stride, np.False_)
    eights = np.empty(_BLOCK // 8, np.uint64)
    codes = eights.view(np.uint8)
    for start in range(0, len(data), _BLOCK):
        eights[:] = 0
        for plane in range(_PLANES):
            packed = bits[plane, start // 64 :].view(np.uint8)
            for index in range(len(eights)):
                # Byte i keeps bit i of a copy, and the sum carries that to its top.
                spread = packed[index] * _LOW_BITS & np.uint64(0x8040201008040201)
                tops = spread + np.uint64(0x7F7F7F7F7F7F7F7F)
                eights[index] |= (tops >> 7 & _LOW_BITS) << plane
        block = data[start : start + _BLOCK]
        for state in range(len(_CODES)):
            symbol, code = np.uint8(symbols[state]), np.uint8(_CODES[state])
            for index in range(len(block)):
                block[index] |= symbol if codes[index] == code else np.uint8(0)


@_inline
def _convert(
    bits: _Words, words: _Words, width: int, stride: int, to_words: np.bool
) -> None:
    """Between strips, and planes that are one run of bits in reading order."""
    _, strips, height = words.shape
    narrow_columns, wide_strips = divmod(width, strips)
    for plane in range(_PLANES):
        run = bits[plane]
        for top in range(0, height, 256):
            for strip in range(strips):
                left = strip * narrow_columns + min(strip, wide_strips)
                cells = _cell_bits(narrow_columns + (strip < wide_strips))
                for row in range(top, min(top + 256, height)):
                    index, bit = divmod(row * stride + left, 64)
                    if to_words:
                        word = run[index] >> bit | run[index + 1] << 1 << (63 - bit)
                        words[plane, strip, row] = word << _MARGIN_COLUMNS & cells
                    else:
                        word = words[plane, strip, row] >> _MARGIN_COLUMNS
                        run[index] |= word << bit
                        run[index + 1] |= word >> 1 >> (63 - bit)

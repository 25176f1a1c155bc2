"""The cellular automaton sea_cucumbers.ca, compiled by alucc.

    grid = Grid.parse(text)
    print(step(grid, 10))
    print(settle(grid))

The glyphs are `.` empty, `>` east, `v` south. The grid wraps around.

The grid is held as bit planes, cut into tiles that are one 64-bit word wide.
`old[plane, row]` has a bit for each cell across a tile, so each operator below works
on 64 cells, and on several rows at once when Numba has vectorized the loop.
`word << 1` gives each cell the bit on its right.
"""

import operator
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cache, lru_cache, partial, reduce
from hashlib import sha256
from io import StringIO
from math import isqrt
from threading import Thread, get_ident
from typing import Any, NamedTuple, Self, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.extending import register_jitable
from numpy.typing import NDArray

__all__ = ["Grid", "LimitReached", "NeverSettles", "settle", "step"]


@register_jitable(forceinline=True)
def phases_east_herd_then_south_herd(
    old: "Words", new: "Words", inside: "Words", end: np.uint16
) -> None:
    """The phases at lines 6 and 8, in one loop."""
    for row in range(_PADDING, end):
        east = old[0, row]
        east_below = old[0, row + 1]
        south_above = old[1, row - 1]
        south = old[1, row]
        south_below = old[1, row + 1]

        # Line 7: east empty -> empty east
        kept_east = east & ((east | south) << 1)
        kept_east_below = east_below & ((east_below | south_below) << 1)
        east_to_empty = kept_east ^ east
        east_to_empty_below = kept_east_below ^ east_below
        new_east = kept_east ^ (east_to_empty >> 1)
        new_east_below = kept_east_below ^ (east_to_empty_below >> 1)

        # Line 9: south / empty -> empty / south
        south_to_empty_above = (south_above & (new_east | south)) ^ south_above
        new_south = (south & (new_east_below | south_below)) ^ south_to_empty_above
        new[0, row] = new_east
        new[1, row] = new_south


@register_jitable(forceinline=True)
def _run_group(
    group: int, repeats: int, stacks: "Words", inside: "Words", end: np.uint16
) -> None:
    old, new = stacks[0], stacks[1]
    for _ in range(repeats):
        phases_east_herd_then_south_herd(old, new, inside, end)
        old, new = new, old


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
_NAMES = ("empty", "east", "south")
_GLYPHS = ".>v"
_COLORS = (None, "#e4572e", "#29b6c8")
_CODES = (0, 1, 2)
# How far each group of phases reaches, across and down, and what they cost.
_REACHES = ((1, 1),)
_OPERATIONS = 16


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


Words = NDArray[np.uint64]

Numbers = NDArray[Any]

# A tile is loaded with so many cells from around it, which a round of steps spoils.
MARGIN = 6

# A row of a tile and its margins fill one word.
TILE_COLUMNS = 64 - 2 * MARGIN

# Tall tiles waste less on margins, and these still fit the first-level cache.
TILE_ROWS = 256 - 2 * MARGIN


class Rounds(NamedTuple):
    """At most `most` rounds, each of which runs a group of phases `repeats` times."""

    awake: Numbers
    group: int
    repeats: int
    most: int


class Kernels(NamedTuple):
    """`run` returns the rounds that it took, and if their last step changed a cell."""

    codes: tuple[int, ...]
    reaches: tuple[tuple[int, int], ...]
    wraps: bool
    patience: int
    run: Callable[["Tiles", Rounds], tuple[int, bool]]

    @property
    def margin_rows(self) -> int:
        """Rules that reach neither up nor down need none."""
        return MARGIN if any(down for _, down in self.reaches) else 0


class Layout(NamedTuple):
    """`links[tile]` is the 3x3 tiles around one. Tile 0 is all that is outside."""

    links: Numbers
    widths: Numbers
    heights: Numbers


class Tiles:
    """Cells that change in place, as `words[tile, plane, row]` with empty margins.

    A round reads `words` and writes `spare`, and then the two trade places. A tile that
    it changes stamps the `clock` on itself, and on the tiles whose margins it touches.
    """

    def __init__(self, kernels: Kernels, layout: Layout) -> None:
        self.kernels, self.layout = kernels, layout
        planes = max(1, *kernels.codes).bit_length()
        shape = len(layout.links), planes, max(MARGIN, layout.heights[1])
        self.words = np.zeros(shape, np.uint64)
        self.spare: Words | None = None
        self.stamps = np.zeros(len(self.words), np.int64)
        self.stamps[0] = -1
        self.clock = self.singly_until = 0
        self.last_rounds: dict[tuple[int, int], int] = {}

    @property
    def patience(self) -> int:
        return self.kernels.patience

    def run(self, group: int, times: int) -> int:
        """Up to so many times, and never a run that changes nothing. Returns how many."""
        # An even number, so that what blinks can sleep.
        full = {0: 6, 1: 6, 2: 2, 3: 2}.get(max(self.kernels.reaches[group]), 1)
        while True:
            repeats = full if times >= full and self.clock >= self.singly_until else 1
            if not len(awake := self._awake(group, repeats)):
                is_still = not len(self._awake(group, 1))
                return 0 if is_still else times - times % repeats
            if self.spare is None:
                self._own_arrays()
            most = min(times // repeats, 2**30 if repeats == full else full)
            rounds, moved = self.kernels.run(self, Rounds(awake, group, repeats, most))
            self.clock += rounds
            if moved:
                self.last_rounds[group, repeats] = self.clock
            elif repeats == 1:
                self.last_rounds[group, 1] = self.last_rounds[group, full] = self.clock
            else:
                # The last round may hold the first still step, so take it singly.
                self.singly_until = self.clock + full
            if kept := rounds - (not moved):
                if kept % 2 and self.spare is not None:
                    self.words, self.spare = self.spare, self.words
                return kept * repeats

    def _awake(self, group: int, repeats: int) -> Numbers:
        """The rest would come out of this kind of round as they did the last time."""
        since = self.last_rounds.get((group, repeats), 0)
        return (self.stamps >= since).nonzero()[0]

    def _own_arrays(self) -> None:
        self.words, self.spare = self.words.copy(), self.words.copy()
        self.stamps, self.last_rounds = self.stamps.copy(), dict(self.last_rounds)

    def __copy__(self) -> Self:
        """Both share the arrays, until they run."""
        self.spare = None
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def count_code(self, words: Words, code: int, cells: int) -> int:
        """Among words that hold so many cells."""
        if not code:
            return cells - int(np.bitwise_count(np.bitwise_or.reduce(words, 1)).sum())
        planes = enumerate(words.swapaxes(0, 1))
        matches = [bits if code >> plane & 1 else ~bits for plane, bits in planes]
        return int(np.bitwise_count(reduce(np.bitwise_and, matches)).sum())


class Board(Tiles):
    """A bounded grid. A torus that is smaller than a margin is held in `copies`."""

    def __init__(self, kernels: Kernels, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.copies = (1, 1)
        if kernels.wraps:
            self.copies = -(-kernels.margin_rows // height) or 1, -(-MARGIN // width)
        layout = _layout(width * self.copies[1], height * self.copies[0], kernels.wraps)
        super().__init__(kernels, layout)
        self.columns, self.rows = int(layout.widths[1]), int(layout.heights[1])
        self.strips = -(-width // self.columns)

    @classmethod
    def pack(cls, kernels: Kernels, cells: bytes | bytearray, width: int) -> Self:
        board = cls(kernels, width, len(cells) // width)
        if kernels.codes[0]:
            cells = cells.translate(bytes(kernels.codes).ljust(256))
        codes = np.frombuffer(cells, np.uint8).reshape(-1, width)
        if board.copies != (1, 1):
            codes = np.tile(codes, board.copies)
        whole, rest = divmod(codes.shape[1], board.columns)
        for band, top in enumerate(range(0, len(codes), board.rows)):
            part, tiles = codes[top : top + board.rows], board.band(band)
            spread = np.zeros((len(part), board.strips, 64), np.uint8)
            strips = part[:, : whole * board.columns].reshape(len(part), whole, -1)
            spread[:, :whole, MARGIN : MARGIN + board.columns] = strips
            spread[:, -1, MARGIN : MARGIN + rest] = part[:, whole * board.columns :]
            for plane, words in enumerate(tiles[:, : len(part)]):
                bits = np.packbits(spread & 1 << plane)
                words[:] = bits.view(">u8").reshape(words.shape)
        return board

    def unpack(self) -> bytearray:
        cells = bytearray(self.width * self.height)
        codes = np.frombuffer(cells, np.uint8).reshape(-1, self.width)
        for band, top in enumerate(range(0, self.height, self.rows)):
            part = codes[top : top + self.rows]
            spread = spread_codes(self.band(band)[:, : len(part)])[..., : self.columns]
            part[:] = spread.reshape(len(part), -1)[:, : self.width]
        swap = bytes(self.kernels.codes).ljust(256)
        return cells.translate(swap) if swap[0] else cells

    def band(self, number: int) -> Words:
        """A row of tiles, as `[plane, row, strip]`."""
        return self.words[1 + number * self.strips :][: self.strips].transpose(1, 2, 0)

    def count(self, state: int) -> int:
        copies = self.copies[0] * self.copies[1]
        cells = copies * self.width * self.height
        return self.count_code(self.words, self.kernels.codes[state], cells) // copies

    def digest(self) -> bytes:
        return sha256(self.words.data).digest()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and (self.width, self.height) == (other.width, other.height)
            and np.array_equal(self.words, other.words)
        )


def spread_codes(planes: Words) -> NDArray[np.uint8]:
    """From `[plane, ...]` to `[..., column]`, with a byte for each cell."""
    bits = np.unpackbits(planes.astype(">u8", order="C").view(np.uint8))
    codes, *higher = bits.reshape(*planes.shape, 64)
    for plane, more in enumerate(higher, 1):
        codes |= more * (1 << plane)
    return np.asarray(codes[..., MARGIN:-MARGIN])


@lru_cache(maxsize=4)
def _layout(width: int, height: int, wraps: bool) -> Layout:
    widths, heights = _cut(width, TILE_COLUMNS), _cut(height, TILE_ROWS)
    tiles = np.arange(1, len(heights) * len(widths) + 1, dtype=np.uint32)
    padded = np.pad(tiles.reshape(len(heights), -1), 1, "wrap" if wraps else "constant")
    links = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).reshape(-1, 3, 3)
    parts = links, np.tile(widths, len(heights)), np.repeat(heights, len(widths))
    return Layout(*(np.insert(part, 0, 0, axis=0) for part in parts))


def _cut(length: int, most: int) -> Numbers:
    """Equal parts, but for a shorter last one that can still fill a margin."""
    part = -(-length // -(-length // most))
    while 0 < length % part < MARGIN:
        part -= 1
    return np.minimum(np.arange(length, 0, -part), part)


RunGroup = Callable[[int, int, Words, Words, np.uint16], None]

# The board's arrays, the job, the tiles that are awake, their queues, and `_room`.
Work = tuple[tuple[Any, ...], tuple[int, ...], Numbers, Numbers, Words, Words]

# Spare rows at each end of the loaded tiles, for a kernel to read past them.
_PADDING = 8

_ONES = ~np.uint64(0)


@cache
def compiled_loop(loop: Any, *leading_types: Any) -> Any:
    """A function whose last argument is `Work`."""
    if vars(numba.config)["DISABLE_JIT"]:
        return loop
    types: Any = numba.types
    numbers, words = types.intp[::1], types.uint64[:, :, ::1]
    links = types.uint32[:, :, ::1]
    board = types.Tuple([words, words, numbers, links, numbers, numbers])
    job, queues = types.UniTuple(types.intp, 5), types.intp[:, ::1]
    work = types.Tuple([board, job, numbers, queues, words, types.uint64[::1]])
    arguments = *leading_types, work
    # With no counting of references, and no wrapper that only costs time to compile.
    options = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
    # The entry point itself: finding the arguments' types would take longer than a round.
    return _compiled(numba.njit, loop, arguments, **options).get_overload(arguments)


@register_jitable(forceinline=True, no_cfunc_wrapper=True)
def _loop(
    run_group: RunGroup, planes: int, margin: int, needs_inside: bool, work: Work
) -> tuple[int, bool]:
    """A round adds 1 to the `clock`, and takes its tiles from the `budget`."""
    board, job, awake, queues, stacks, inside = work
    old, new, stamps, links, widths, heights = board
    group, repeats, clock, most_rounds, budget = job
    span = heights[1] + 2 * margin
    batch = (len(inside) - 2 * _PADDING) // span
    target = stacks[0], planes, inside[: len(inside) * needs_inside]
    results = stacks[repeats % 2], stacks[1 - repeats % 2], planes
    for now in range(clock + 1, clock + most_rounds + 1):
        woken, waking, moved = queues[now % 2], 0, False
        for start in range(0, len(awake), batch):
            some, at = awake[start : start + batch], _PADDING + margin
            for tile in some:
                near, height = links[tile], heights[tile]
                _load(old, widths, near[1], 0, height, target, at)
                if margin:
                    above = max(0, heights[near[0, 1]] - MARGIN)
                    _load(old, widths, near[0], above, MARGIN, target, at - MARGIN)
                    _load(old, widths, near[2], 0, MARGIN, target, at + height)
                at += span
            run_group(group, repeats, stacks, inside, np.uint16(at - margin + 7 & -8))
            at = _PADDING + margin
            for tile in some:
                beyond = _ONES >> np.uint64(widths[tile])
                cells, height = ~beyond >> MARGIN, heights[tile]
                changes, last_step = _store(
                    results, at, height, margin, cells, old[tile], new[tile]
                )
                at, moved = at + span, moved | (last_step != 0)
                # The columns that the neighbors on each side have in their margins.
                sides = ~(_ONES >> 2 * MARGIN), cells, beyond
                for down in range(3):
                    for across in range(3):
                        other = links[tile, down, across]
                        is_touched = changes[down] & sides[across]
                        if is_touched and stamps[other] < now and widths[other]:
                            stamps[other], woken[waking] = now, other
                            waking += 1
        old, new, awake, budget = new, old, woken[:waking], budget - len(awake)
        # If tile 0 has woken, an endless plane has to grow.
        if not moved or not waking or stamps[0] == now or budget < 0:
            break
    return now - clock, moved


@register_jitable(forceinline=True, no_cfunc_wrapper=True)
def _load(
    old: Words,
    widths: Numbers,
    three: Numbers,
    first: int,
    rows: int,
    target: tuple[Words, int, Words],
    at: int,
) -> None:
    """Some rows of the middle one of three tiles, with the others in its margins."""
    stack, planes, inside = target
    left, middle, right = three[0], three[1], three[2]
    to_left, to_right = np.uint64(widths[left]), np.uint64(widths[middle])
    for plane in range(planes):
        for row in range(rows):
            # Unsigned, since a check for negative indices would spoil the vectors.
            y = np.uint64(first + row)
            beside = old[left, plane, y] << to_left | old[right, plane, y] >> to_right
            stack[plane, np.uint64(at + row)] = old[middle, plane, y] | beside
    if len(inside):
        # A wall has no width, and any other neighbor fills the margin.
        mask = _ONES >> (0 if to_left else MARGIN)
        mask &= _ONES if widths[right] else ~(_ONES >> MARGIN >> to_right)
        for row in range(rows):
            inside[np.uint64(at + row)] = mask if to_right else np.uint64(0)


@register_jitable(forceinline=True, no_cfunc_wrapper=True)
def _store(
    results: tuple[Words, Words, int],
    at: int,
    rows: int,
    margin: int,
    cells: Any,
    old: Words,
    new: Words,
) -> tuple[tuple[Any, Any, Any], Any]:
    """Returns the columns that changed: by part of the tile, and in the last step."""
    after, before, planes = results
    top = anywhere = bottom = last_step = np.uint64(0)
    for plane in range(planes):
        for row in range(rows):
            y, here = np.uint64(row), np.uint64(at + row)
            new[plane, y] = word = after[plane, here] & cells
            anywhere |= word ^ old[plane, y]
            last_step |= word ^ before[plane, here]
        if margin:
            for row in range(MARGIN):
                y, low = np.uint64(row), np.uint64(max(0, rows - MARGIN) + row)
                top |= new[plane, y] ^ old[plane, y]
                bottom |= new[plane, low] ^ old[plane, low]
    return (top, anywhere, bottom), last_step & cells


# So many steps cost much more than a digest.
PATIENCE = 1024

# In words times operations: what pays for a thread.
_THREAD_WORK = 40_000_000

# What takes about a fiftieth of a second.
_CALL_WORK = 2_000_000_000

_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]


def run_loop(
    loop: Callable[[Work], tuple[int, bool]],
    operations: int,
    tiles: Tiles,
    rounds: Rounds,
) -> tuple[int, bool]:
    """Where there is enough to do, threads share the tiles of a single round."""
    awake, group, repeats, most = rounds
    count, planes, rows = tiles.words.shape
    tile_work = (rows + 2 * MARGIN) * (operations * repeats + 32 * planes)
    threads = min(_CORES, len(awake) * tile_work // _THREAD_WORK)
    most, budget = 1 if threads > 1 else most, _CALL_WORK // tile_work
    job = group, repeats, tiles.clock, most, budget
    board = tiles.words, tiles.spare, tiles.stamps, *tiles.layout
    results: list[tuple[int, bool]] = []

    def run(share: Numbers) -> None:
        queues = np.empty((2, count), np.intp)
        room = _room(planes, get_ident())
        results.append(loop((board, job, share, queues, *room)))

    if threads < 2:
        run(awake)
        return results[0]
    own, *shares = np.array_split(awake, threads)
    helpers = [Thread(target=run, args=[share]) for share in shares]
    for helper in helpers:
        helper.start()
    run(own)
    for helper in helpers:
        helper.join()
    if len(results) < threads:
        raise MemoryError
    return max(results)


@lru_cache(maxsize=64)
def _room(planes: int, thread: int) -> tuple[Words, Words]:
    """Three stacks of loaded tiles, and a mask of their cells that are inside the grid."""
    # On cache lines, and spread over a page lest the processor confuse their addresses.
    size = 4 * planes * (512 + (256 // planes & -8))
    words = np.empty(size + 8, np.uint64)
    stacks = words[-words.ctypes.data // 8 % 8 :][:size].reshape(4, planes, -1)
    return stacks[:3], stacks[3, 0]


def _compiled(compiler: Any, function: Any, signature: Any, **options: bool) -> Any:
    """Machine code, which is kept for later runs if there is a place for it."""
    build = partial(compiler, signature, error_model="numpy", **options)
    with suppress(Exception):
        return build(cache=True)(function)
    # What was kept may be damaged, or be from this file under another name.
    with suppress(Exception):
        cast(Any, FunctionCache)(function).flush()
        return build(cache=True)(function)
    return build()(function)


def _own_loop(work: Work) -> tuple[int, bool]:
    """The loop, with these rules compiled in."""
    return _loop(_run_group, planes=2, margin=MARGIN, needs_inside=False, work=work)


def _run_rounds(tiles: Tiles, rounds: Rounds) -> tuple[int, bool]:
    return run_loop(compiled_loop(_own_loop), _OPERATIONS, tiles, rounds)


_pack = partial(Board.pack, Kernels(_CODES, _REACHES, True, PATIENCE, _run_rounds))

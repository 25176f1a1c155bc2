"""Decodes the cells of an RLE file with array operations, a piece at a time."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from string import ascii_uppercase, digits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alucc.diagnostics import CompileError, Source, quoted
from alucc.grids.box import MAX_CELLS, NOWHERE, Box, check_limits
from alucc.grids.formats.rle_header import Header, has_header, span_at
from alucc.grids.patch import Patch, pasted

# How each state is written where there are more than two.
LETTERS = [".", *ascii_uppercase[:24], *(f"p{letter}" for letter in "ABCDEFG")]

# Small enough that the arrays made from a piece stay in the processor's cache.
_PIECE_LENGTH = 1 << 16
# Each character becomes a code: a state's number, or one of these.
_UNKNOWN, _NEXT_ROW, _DIGIT_ZERO = 32, 33, 34
_MEANINGS = {
    **{letter: state for state, letter in enumerate(LETTERS) if len(letter) == 1},
    # Some collections mark parts of a Life pattern with x, y and z.
    "b": 0,
    "o": 1,
    "x": 1,
    "y": 1,
    "z": 1,
    "$": _NEXT_ROW,
    **{digit: _DIGIT_ZERO + int(digit) for digit in digits},
}
_CODES = bytes(_MEANINGS.get(chr(byte), _UNKNOWN) for byte in range(256))
_ENDS_RUN = re.compile(r"[^0-9p-y\s]")
_COMMENT = re.compile(r"\n[^\S\n]*+#.*")

Integers = NDArray[np.int64]


class Runs(NamedTuple):
    """Stretches of one state other than the background, in reading order."""

    rows: Integers
    columns: Integers
    lengths: Integers
    states: NDArray[np.uint8]


class _BadCode(Exception):
    """A fault at an index into a piece's codes."""

    def __init__(self, index: int, message: str | None = None) -> None:
        self.index = index
        self.message = message


def read_rle(header: Header, state_count: int) -> Patch:
    """The cells that are not background, counted from the file's first cell."""
    box = NOWHERE
    patches = []
    for runs in _live_runs(header, state_count):
        part = _box_around(runs)
        box = box.union(part)
        check_limits(box, "the pattern is at least", header.source)
        patches.append(_painted(runs, part))
    return patches[0] if len(patches) == 1 else pasted(patches, box)


def _live_runs(header: Header, state_count: int) -> Iterator[Runs]:
    row = column = 0
    for start, piece in _pieces(header):
        try:
            counts, tags = _items(_codes(piece), state_count)
        except _BadCode as fault:
            offset = start + _offset_of_code(piece, fault.index)
            raise _error(header.source, offset, fault.message, state_count) from None
        if not len(tags):
            continue
        breaks = tags == _NEXT_ROW
        downs = counts * breaks
        rows = np.cumsum(downs) + row
        travelled = np.cumsum(counts - downs) + column
        ends = travelled - np.maximum.accumulate(travelled * breaks)
        row, column = int(rows[-1]), int(ends[-1])
        live = np.flatnonzero((tags > 0) & ~breaks)
        if len(live):
            lengths = counts[live]
            yield Runs(rows[live], ends[live] - lengths, lengths, tags[live])


def _pieces(header: Header) -> Iterator[tuple[int, str]]:
    """The text of the cells, cut between runs, and where each piece starts."""
    text, start = header.source.text, header.end
    if text.find("#", start) >= 0:
        # Blanked rather than removed, so that errors keep their places.
        text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    stop = text.find("!", start)
    if stop < 0:
        stop = len(text)
        if start == stop and not has_header(text):
            raise CompileError("the file holds no pattern", header.source)
    while start < stop:
        boundary = _ENDS_RUN.search(text, start + _PIECE_LENGTH, stop)
        end = boundary.end() if boundary else stop
        yield start, text[start:end]
        start = end


def _codes(piece: str) -> bytes:
    data = "".join(piece.split()).encode("ascii", "replace")
    codes = data.translate(_CODES)
    if any(prefix in data for prefix in b"pxy"):
        return _with_two_letter_states(data, codes)
    return codes


def _with_two_letter_states(data: bytes, codes: bytes) -> bytes:
    """Merge the codes of each pair of letters into one."""
    characters = np.frombuffer(data, np.uint8)
    merged = np.frombuffer(codes, np.uint8).copy()
    before, after = characters[:-1], characters[1:]
    is_prefix = (before >= ord("p")) & (before <= ord("y"))
    pairs = np.flatnonzero(is_prefix & (after >= ord("A")) & (after <= ord("X")))
    states = np.minimum(merged[pairs + 1] + 24, _UNKNOWN)
    merged[pairs] = np.where(before[pairs] == ord("p"), states, _UNKNOWN)
    return np.delete(merged, pairs + 1).tobytes()


def _items(data: bytes, state_count: int) -> tuple[Integers, NDArray[np.uint8]]:
    """Each run's count and its tag, which is a state or the end of a row."""
    codes = np.frombuffer(data, np.uint8)
    unknown = (codes >= state_count) & (codes <= _UNKNOWN)
    if unknown.any():
        raise _BadCode(int(unknown.argmax()))
    if data and data[-1] >= _DIGIT_ZERO:
        raise _BadCode(len(data) - 1, "this count has nothing after it to repeat")
    places = np.flatnonzero(codes < _DIGIT_ZERO)
    widths = np.diff(places, prepend=-1) - 1
    counts = (widths == 0).astype(np.int64)
    most_digits = len(str(MAX_CELLS))
    longer = np.flatnonzero(widths > 0)
    for power in range(most_digits):
        digit = codes[places[longer] - power - 1].astype(np.int64) - _DIGIT_ZERO
        counts[longer] += digit * 10**power
        longer = longer[widths[longer] > power + 1]
        if not len(longer):
            break
    bad = (counts == 0) | (counts > MAX_CELLS) | (widths > most_digits)
    if bad.any():
        first = int((places - widths)[bad.argmax()])
        raise _BadCode(first, f"a count must be from 1 to {MAX_CELLS:,}")
    return counts, codes[places]


def _box_around(runs: Runs) -> Box:
    left, right = int(runs.columns.min()), int((runs.columns + runs.lengths).max())
    top, bottom = int(runs.rows[0]), int(runs.rows[-1]) + 1
    return Box(left, top, right - left, bottom - top)


def _painted(runs: Runs, box: Box) -> Patch:
    # In reading order, runs take turns with stretches of background.
    borders = np.empty(2 * len(runs.rows) + 2, np.int64)
    borders[0], borders[-1] = 0, box.area
    borders[1:-1:2] = (runs.rows - box.top) * box.width + runs.columns - box.left
    borders[2:-1:2] = borders[1:-1:2] + runs.lengths
    states = np.zeros(len(borders) - 1, np.uint8)
    states[1::2] = runs.states
    cells = np.repeat(states, np.diff(borders)).reshape(box.height, box.width)
    return Patch(cells, box.left, box.top)


def _offset_of_code(piece: str, index: int) -> int:
    lengths = range(1, len(piece) + 1)
    return bisect_right(lengths, index, key=lambda length: len(_codes(piece[:length])))


def _error(
    source: Source, offset: int, message: str | None, state_count: int
) -> CompileError:
    if message:
        return CompileError(message, source, span_at(source.text, offset))
    state = re.match(r"[p-y]?[A-X]|[oxyz]", source.text[offset : offset + 2])
    word = state[0] if state else source.text[offset]
    message = (
        "these rules have no state {}" if state else "unexpected {} in the pattern"
    )
    letters = "bo" if state_count == 2 else LETTERS[:state_count]
    return CompileError(
        message.format(quoted(word)),
        source,
        span_at(source.text, offset, len(word)),
        help=f"their states in an RLE file are {' '.join(letters)}; "
        "$ ends a row, and # starts a line of comment",
    )

"""Decodes the cells of an RLE file with array operations, a piece at a time."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from string import ascii_uppercase, digits

import numpy as np
from numpy.typing import NDArray

from alucc.diagnostics import CompileError, Source, quoted
from alucc.grids.formats.gathering import MAX_SIDE, PIECE_LENGTH, gathered, too_wide
from alucc.grids.formats.header import Header, checked_span
from alucc.grids.formats.rle_header import has_header
from alucc.grids.pattern import Integers, Pattern, Runs

# How each state is written where there are more than two.
LETTERS = [".", *ascii_uppercase[:24], *(f"p{letter}" for letter in "ABCDEFG")]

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


class _BadCode(Exception):
    """A fault at an index into a piece's codes."""

    def __init__(self, index: int, message: str | None = None) -> None:
        self.index = index
        self.message = message


def read_rle(header: Header, meanings: Sequence[int]) -> Pattern:
    """The cells that are not background, counted from the file's first cell.

    `meanings` has a state for each that the file may spell, and the background first.
    """
    pattern = gathered(_listed_runs(header, meanings), header.source)
    return pattern._replace(background=meanings[0])


def _listed_runs(header: Header, meanings: Sequence[int]) -> Iterator[Runs]:
    state_count = len(meanings)
    states_by_tag = bytes(meanings).ljust(256, bytes(meanings[:1]))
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
        if max(row, column) > MAX_SIDE:
            raise too_wide(header.source)
        states = np.frombuffer(tags.tobytes().translate(states_by_tag), np.uint8)
        listed = np.flatnonzero(states != meanings[0])
        lengths = counts[listed]
        yield Runs(rows[listed], ends[listed] - lengths, lengths, states[listed])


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
        boundary = _ENDS_RUN.search(text, start + PIECE_LENGTH, stop)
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
    most_digits = len(str(MAX_SIDE))
    longer = np.flatnonzero(widths > 0)
    for power in range(most_digits):
        digit = codes[places[longer] - power - 1].astype(np.int64) - _DIGIT_ZERO
        counts[longer] += digit * 10**power
        longer = longer[widths[longer] > power + 1]
        if not len(longer):
            break
    bad = (counts == 0) | (counts > MAX_SIDE) | (widths > most_digits)
    if bad.any():
        first = int((places - widths)[bad.argmax()])
        raise _BadCode(first, f"a count must be from 1 to {MAX_SIDE:,}")
    return counts, codes[places]


def _offset_of_code(piece: str, index: int) -> int:
    lengths = range(1, len(piece) + 1)
    return bisect_right(lengths, index, key=lambda length: len(_codes(piece[:length])))


def _error(
    source: Source, offset: int, message: str | None, state_count: int
) -> CompileError:
    if message:
        return CompileError(message, source, checked_span(source, offset))
    state = re.match(r"[p-y]?[A-X]|[oxyz]", source.text[offset : offset + 2])
    word = state[0] if state else source.text[offset]
    message = (
        "these rules have no state {}" if state else "unexpected {} in the pattern"
    )
    letters = "bo" if state_count == 2 else LETTERS[:state_count]
    return CompileError(
        message.format(quoted(word)),
        source,
        checked_span(source, offset, len(word)),
        help=f"their states in an RLE file are {' '.join(letters)}; "
        "$ ends a row, and # starts a line of comment",
    )

"""Bit planes as Python ints."""

from collections.abc import Callable
from copy import copy
from functools import lru_cache
from math import isqrt

from alucc.ca.backend.runtime.kernel import (
    _CODES,
    _OPERATIONS,
    _PLANES,
    _REACH,
    _STEP_RENEWS,
    _WRAPS,
    _step,
)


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

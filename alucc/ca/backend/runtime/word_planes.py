"""Bit planes as arrays of 64-bit words."""

from collections.abc import Callable
from functools import reduce
from operator import and_

import numpy as np

from alucc.ca.backend.runtime.kernel import (
    _CODES,
    _MARGIN_COLUMNS,
    _MARGIN_ROWS,
    _OPERATIONS,
    _PHASES,
    _PLANES,
    _ROUND,
)
from alucc.ca.backend.runtime.word_packing import _pack, _unpack
from alucc.ca.backend.runtime.word_runners import _run
from alucc.ca.backend.runtime.word_types import _Words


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

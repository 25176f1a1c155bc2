"""Runs kernels that are too large for Numba to compile in reasonable time."""

import numpy as np
from numpy.typing import NDArray

from alucc.ca.backend.runtime.kernel import _GATES, _VARIABLES
from alucc.ca.backend.runtime.word_tiles import _PADDING
from alucc.ca.backend.runtime.word_types import _Words
from alucc.emit.jit import _inline

_Numbers = NDArray[np.int32]
_KINDS = ("and", "or", "xor", "not", "shift", "old", "inside", "constant", "new")
# A gate works on so many rows before the next has its turn.
_GATE_ROWS = 192
# Numba caches no function that uses a global array of over a megabyte.
_PAGE_GATES = 1 << 15


def _assembled(text: str) -> tuple[_Numbers, tuple[_Numbers, ...]]:
    """Where each phase starts and ends, and pages that have four numbers a gate."""
    starts: list[int] = []
    gates: list[list[int]] = []
    for line in text.split("\n"):
        words = line.partition("#")[0].split()
        if words == ["phase"]:
            starts.append(len(gates))
        elif words:
            operands = [int(word.lstrip("v")) for word in words[1:]]
            gates.append([_KINDS.index(words[0]), *operands, 0][:4])
    pages = np.split(np.array(gates, np.int32), range(0, len(gates), _PAGE_GATES)[1:])
    return np.array([*starts, len(gates)], np.int32), tuple(pages)


_PROGRAM = _assembled(_GATES)


@_inline
def _run_phase(
    phase: int, old: _Words, new: _Words, inside: _Words, end: np.uint16
) -> None:
    starts, pages = _PROGRAM
    values = np.empty((_VARIABLES, _GATE_ROWS), np.uint64)
    for top in range(_PADDING, end, _GATE_ROWS):
        rows = range(min(_GATE_ROWS, int(end) - top))
        for at in range(starts[phase], starts[phase + 1]):
            page, gate = pages[at // _PAGE_GATES], at % _PAGE_GATES
            kind, v = page[gate, 0], page[gate, 1]
            a, b = int(page[gate, 2]), int(page[gate, 3])
            if kind == 0:  # and
                for row in rows:
                    values[v, row] = values[a, row] & values[b, row]
            elif kind == 1:  # or
                for row in rows:
                    values[v, row] = values[a, row] | values[b, row]
            elif kind == 2:  # xor
                for row in rows:
                    values[v, row] = values[a, row] ^ values[b, row]
            elif kind == 3:  # not
                for row in rows:
                    values[v, row] = ~values[a, row]
            elif kind == 4:  # shift
                for row in rows:
                    values[v, row] = values[a, row] >> max(0, b) << max(0, -b)
            elif kind == 5:  # old
                for row in rows:
                    values[v, row] = old[a, np.uint64(top + b + row)]
            elif kind == 6:  # inside
                for row in rows:
                    values[v, row] = inside[np.uint64(top + a + row)]
            elif kind == 7:  # constant
                for row in rows:
                    values[v, row] = ~np.uint64(0) if a else np.uint64(0)
            elif kind == 8:  # new
                for row in rows:
                    new[a, np.uint64(top + row)] = values[v, row]

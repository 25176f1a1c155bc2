"""Runs kernels that are too large for Numba to compile in reasonable time."""

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from alucc.ca.backend.numba.runtime.loop import _PADDING
from alucc.ca.backend.numba.runtime.tiles import Words
from alucc.ca.backend.runtime.written import _GATES, _VARIABLES

_Numbers = NDArray[np.int32]
_KINDS = ("and", "or", "xor", "not", "shift", "old", "inside", "constant", "new")
# Numba caches no function that uses a global array of over a megabyte.
_PAGE_GATES = 1 << 15


def _assembled(text: str) -> tuple[_Numbers, tuple[_Numbers, ...]]:
    """Each loop's group and first gate, and pages that have four numbers a gate."""
    loops: list[list[int]] = []
    gates: list[list[int]] = []
    for line in text.split("\n"):
        kind, *words = line.partition("#")[0].split() or [""]
        operands = [int(word.lstrip("v")) for word in words]
        if kind == "group":
            loops.append([*operands, len(gates)])
        elif kind:
            gates.append([_KINDS.index(kind), *operands, 0][:4])
    pages = np.split(np.array(gates, np.int32), range(0, len(gates), _PAGE_GATES)[1:])
    return np.array([*loops, [-1, len(gates)]], np.int32), tuple(pages)


_PROGRAM = _assembled(_GATES)


# The loop that calls this has no memory manager, and this needs one for its values.
@register_jitable(_nrt=True, no_cfunc_wrapper=True)
def _run_group(
    group: int, repeats: int, stacks: "Words", inside: "Words", end: np.uint16
) -> None:
    loops, pages = _PROGRAM
    first = last = 0
    for loop in range(len(loops) - 1):
        first, last = first + (loops[loop, 0] < group), last + (loops[loop, 0] <= group)
    rows = range(int(end) - _PADDING)
    values = np.empty((_VARIABLES, end), np.uint64)
    for repeat in range(repeats):
        old = repeat % 2
        for loop in range(first, last):
            # By way of a third tile, so that the one that a step began with is kept.
            new = 1 - repeat % 2 if (last - loop) % 2 else 2
            for at in range(loops[loop, 1], loops[loop + 1, 1]):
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
                        values[v, row] = values[a, row] << max(0, b) >> max(0, -b)
                elif kind == 5:  # old
                    for row in rows:
                        values[v, row] = stacks[old, a, np.uint64(_PADDING + b + row)]
                elif kind == 6:  # inside
                    for row in rows:
                        values[v, row] = inside[np.uint64(_PADDING + a + row)]
                elif kind == 7:  # constant
                    for row in rows:
                        values[v, row] = ~np.uint64(0) if a else np.uint64(0)
                elif kind == 8:  # new
                    for row in rows:
                        stacks[new, a, np.uint64(_PADDING + row)] = values[v, row]
            old = new

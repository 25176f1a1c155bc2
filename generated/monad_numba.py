"""Compiled by alucc from monad.alu.

A number is valid if it has 14 digits, each from 1 to 9, on which the program
ends with z == 0 and no fault.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import product
from operator import index
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.extending import register_jitable
from numpy.typing import ArrayLike, NDArray

LARGEST = 99691891979938
SMALLEST = 27141191213911
COUNT = 8064

_ZERO = ord("0")


def is_valid(number: int | str) -> bool:
    """Whether the program accepts the number."""
    try:
        if type(number) is int:
            text = b"%d" % number
        elif isinstance(number, str):
            text = number.encode()
        else:
            return is_valid(index(number))
        # Character codes differ as the digits do.
        d1, d2, d3, d4, d5, d6, d7, d8, d9, d10, d11, d12, d13, d14 = text
    except ValueError:  # The wrong length, or not Unicode.
        return False
    return (
        d4 == d3 + 3  # pushed at line 37, popped at line 55
        and d8 == d7 - 8  # pushed at line 109, popped at line 127
        and d9 == d6 + 1  # pushed at line 91, popped at line 145
        and d11 == d10 + 2  # pushed at line 163, popped at line 181
        and d12 == d5 + 8  # pushed at line 73, popped at line 199
        and d13 == d2 - 6  # pushed at line 19, popped at line 217
        and d14 == d1 - 1  # pushed at line 1, popped at line 235
        and text.isdigit()
        and _ZERO not in text
    )


def solutions() -> Iterator[int]:
    """The valid numbers, in ascending order."""
    # Tied digits rise together: their positions, and how many values they take.
    ties = [
        ([1, 14], 8),
        ([2, 13], 3),
        ([3, 4], 6),
        ([6, 9], 8),
        ([10, 11], 7),
    ]
    steps = [(sum(10 ** (14 - at) for at in tied), n) for tied, n in ties]
    rises = [range(0, step * n, step) for step, n in steps]
    return map(sum, product([SMALLEST], *rises))


class Registers(NamedTuple):
    w: int
    x: int
    y: int
    z: int


class AluError(ArithmeticError):
    """A `div` by zero, or a `mod` of a negative number or by one below 1."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line

    def __str__(self) -> str:
        return f"the div or mod at line {self.line} faults"


def run(inputs: Iterable[int]) -> Registers:
    """The final registers, for any integers. A fault raises AluError."""
    try:
        d1, d2, d3, d4, d5, d6, d7, d8, d9, d10, d11, d12, d13, d14 = map(index, inputs)
    except TypeError as error:
        raise TypeError("pass integers one by one, as in run([1, 3])") from error

    # Lines 1-18: push d1 unless it matches.
    z = d1 if d1 != 13 else 0

    # Lines 19-36: push d2 unless it matches.
    if z < 0:
        raise AluError(22)
    if d2 != z % 26 + 11:
        z = z * 26 + (d2 + 3)

    # Lines 37-54: push d3 unless it matches.
    if z < 0:
        raise AluError(40)
    if d3 != z % 26 + 14:
        z = z * 26 + (d3 + 8)

    # Lines 55-72: pop, and push again unless d4 matches.
    if z < 0:
        raise AluError(58)
    top = z % 26
    z //= 26
    if d4 != top - 5:
        z = z * 26 + (d4 + 5)

    # Lines 73-90: push d5 unless it matches.
    if z < 0:
        raise AluError(76)
    if d5 != z % 26 + 14:
        z = z * 26 + (d5 + 13)

    # Lines 91-108: push d6 unless it matches.
    if z < 0:
        raise AluError(94)
    if d6 != z % 26 + 10:
        z = z * 26 + (d6 + 9)

    # Lines 109-126: push d7 unless it matches.
    if z < 0:
        raise AluError(112)
    if d7 != z % 26 + 12:
        z = z * 26 + (d7 + 6)

    # Lines 127-144: pop, and push again unless d8 matches.
    if z < 0:
        raise AluError(130)
    top = z % 26
    z //= 26
    if d8 != top - 14:
        z = z * 26 + (d8 + 1)

    # Lines 145-162: pop, and push again unless d9 matches.
    if z < 0:
        raise AluError(148)
    top = z % 26
    z //= 26
    if d9 != top - 8:
        z = z * 26 + (d9 + 1)

    # Lines 163-180: push d10 unless it matches.
    if z < 0:
        raise AluError(166)
    if d10 != z % 26 + 13:
        z = z * 26 + (d10 + 2)

    # Lines 181-198: pop, and push again unless d11 matches.
    if z < 0:
        raise AluError(184)
    top = z % 26
    z //= 26
    if d11 != top:
        z = z * 26 + (d11 + 7)

    # Lines 199-216: pop, and push again unless d12 matches.
    if z < 0:
        raise AluError(202)
    top = z % 26
    z //= 26
    if d12 != top - 5:
        z = z * 26 + (d12 + 5)

    # Lines 217-234: pop, and push again unless d13 matches.
    if z < 0:
        raise AluError(220)
    top = z % 26
    z //= 26
    if d13 != top - 9:
        z = z * 26 + (d13 + 8)

    # Lines 235-252: pop, and push again unless d14 matches.
    if z < 0:
        raise AluError(238)
    top = z % 26
    z //= 26
    x = 1 if d14 != top - 1 else 0
    y = d14 + 15 if x else 0
    if x:
        z = z * 26 + (d14 + 15)

    return Registers(d14, x, y, z)


_Function = TypeVar("_Function", bound=Callable[..., object])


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


def _jit(function: _Function) -> _Function:
    """Compile on first use."""
    code = cache(lambda types: _compiled(numba.njit, function, types, nogil=True))
    types_of = partial(map, cast(Any, numba.typeof))
    return cast(_Function, lambda *args: code(tuple(types_of(args)))(*args))


def _inline(function: _Function) -> _Function:
    """Compile as a part of each compiled function that calls it."""
    register_jitable(forceinline=True, error_model="numpy")(function)
    return function


@_inline
def _digit(half: np.uint32, place: int) -> int:
    return int(np.int64(np.uint32(half // np.uint32(place)) % np.uint32(10)))


@_inline
def _judge(number: int) -> int:
    """1 if the number is valid, else 0."""
    # Halves of 32 bits are quicker to divide.
    high = np.uint32(np.uint64(number) // np.uint64(10**9))
    low = np.uint32(number - high * 10**9)
    d1 = _digit(high, 10000)
    d2 = _digit(high, 1000)
    d3 = _digit(high, 100)
    d4 = _digit(high, 10)
    d5 = _digit(high, 1)
    d6 = _digit(low, 100000000)
    d7 = _digit(low, 10000000)
    d8 = _digit(low, 1000000)
    d9 = _digit(low, 100000)
    d10 = _digit(low, 10000)
    d11 = _digit(low, 1000)
    d12 = _digit(low, 100)
    d13 = _digit(low, 10)
    d14 = _digit(low, 1)
    fits = (number >= 0) & (number < 10**14)
    fits &= min(d1, d2, d3, d4, d5, d6, d7, d8, d9, d10, d11, d12, d13, d14) >= 1
    # `&` has no branches, so that several numbers are judged at once.
    return (
        fits  # the digits are in range
        & (d4 == d3 + 3)  # pushed at line 37, popped at line 55
        & (d8 == d7 - 8)  # pushed at line 109, popped at line 127
        & (d9 == d6 + 1)  # pushed at line 91, popped at line 145
        & (d11 == d10 + 2)  # pushed at line 163, popped at line 181
        & (d12 == d5 + 8)  # pushed at line 73, popped at line 199
        & (d13 == d2 - 6)  # pushed at line 19, popped at line 217
        & (d14 == d1 - 1)  # pushed at line 1, popped at line 235
    )


@_jit
def _judge_all(numbers: NDArray[np.int64], verdicts: NDArray[np.uint8]) -> None:
    for at in range(len(numbers)):
        verdicts[at] = _judge(numbers[at])


def valid_mask(numbers: ArrayLike) -> NDArray[np.bool_]:
    """`is_valid` for each number of an integer array, in the same shape."""
    array = np.asarray(numbers)
    if array.dtype.kind not in "iu":
        # NumPy holds integers past 64 bits as objects, or rounds them to floats.
        exact = np.asarray(numbers, dtype=object)
        if array.dtype == bool or not all(
            isinstance(n, int | np.integer) for n in exact.flat
        ):
            raise TypeError(f"expected an array of integers, not of {array.dtype}")
        mask = np.fromiter(map(is_valid, exact.flat), np.bool_, exact.size)
        return mask.reshape(exact.shape)
    flat = np.ascontiguousarray(array, np.int64).reshape(-1)
    verdicts = np.empty(flat.size, np.uint8)
    _judge_all(flat, verdicts)
    mask = verdicts.view(np.bool_)
    return mask.reshape(array.shape)

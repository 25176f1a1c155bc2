"""Compiled by alucc from monad.alu.

A number is valid if it has 14 digits, each from 1 to 9, on which the program
ends with z == 0 and no fault.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from operator import index
from typing import NamedTuple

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

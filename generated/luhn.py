"""Compiled by alucc from luhn.alu.

A number is valid if it has 8 digits, each from 1 to 9, on which the program
ends with z == 0 and no fault.
"""

from collections.abc import Iterable
from operator import index
from typing import NamedTuple

# What each allowed digit adds to a sum.
_TABLE_1 = (0, 2, 4, 6, 8, 11, 13, 15, 17, 19)

_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


def is_valid(number: int | str) -> bool:
    """Whether the program accepts the number."""
    try:
        if type(number) is int:
            text = b"%d" % number
        elif isinstance(number, str):
            text = number.encode()
        else:
            return is_valid(index(number))
        digits = text.translate(_DIGIT_VALUES)
        d1, d2, d3, d4, d5, d6, d7, d8 = digits
    except ValueError:  # The wrong length, or not Unicode.
        return False
    if not text.isdigit() or 48 in text:  # 48 is "0".
        return False
    # line 48
    return (
        _TABLE_1[d1] + d2 + _TABLE_1[d3] + d4 + _TABLE_1[d5] + d6 + _TABLE_1[d7] + d8
    ) % 10 == 0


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
    d1, d2, d3, d4, d5, d6, d7, d8 = map(index, inputs)

    # Lines 4-11: read d1.
    w = d1 * 2
    if w < 0:
        raise AluError(9)
    w2 = w % 10
    z = w2 + w // 10

    # Lines 12-13: read d2.
    z += d2

    # Lines 15-22: read d3.
    w = d3 * 2
    if w < 0:
        raise AluError(20)
    w2 = w % 10
    z = z + w2 + w // 10

    # Lines 23-24: read d4.
    z += d4

    # Lines 26-33: read d5.
    w = d5 * 2
    if w < 0:
        raise AluError(31)
    w2 = w % 10
    z = z + w2 + w // 10

    # Lines 34-35: read d6.
    z += d6

    # Lines 37-44: read d7.
    w = d7 * 2
    if w < 0:
        raise AluError(42)
    x = w // 10
    w %= 10
    z = z + w + x

    # Lines 45-48: read d8.
    z += d8
    if z < 0:
        raise AluError(48)
    z %= 10

    # The same as Registers(...), but quicker.
    return tuple.__new__(Registers, (d8, x, 0, z))

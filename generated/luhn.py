"""Compiled by alucc from luhn.alu.

A number is valid if it has 8 digits, each from 1 to 9, on which the program
ends with z == 0 and no fault.
"""

from collections.abc import Iterable
from operator import index
from typing import NamedTuple

# _TERM[d] is (2 * d + (d >= 5)) % 10.
_TERM = (0, 2, 4, 6, 8, 1, 3, 5, 7, 9)

_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))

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
        d1, d2, d3, d4, d5, d6, d7, d8 = text.translate(_DIGIT_VALUES)
    except ValueError:  # The wrong length, or not Unicode.
        return False
    if not text.isdigit() or _ZERO in text:
        return False
    return (_TERM[d1] + d2 + _TERM[d3] + d4 + _TERM[d5] + d6 + _TERM[d7] + d8) % 10 == 0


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
        d1, d2, d3, d4, d5, d6, d7, d8 = map(index, inputs)
    except TypeError as error:
        raise TypeError("pass integers one by one, as in run([1, 3])") from error

    w = 2 * d1
    if w < 0:
        raise AluError(9)
    z = w % 10 + w // 10 + d2
    w = 2 * d3
    if w < 0:
        raise AluError(20)
    z += w % 10 + w // 10 + d4
    w = 2 * d5
    if w < 0:
        raise AluError(31)
    z += w % 10 + w // 10 + d6
    w = 2 * d7
    if w < 0:
        raise AluError(42)
    x = w // 10
    z += w % 10 + x + d8
    if z < 0:
        raise AluError(48)
    z %= 10
    return Registers(d8, x, 0, z)

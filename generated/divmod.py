"""Compiled by alucc from divmod.alu.

A number is valid if it has 2 digits, each from 1 to 9, on which the program
ends with z == 0 and no fault.
"""

from collections.abc import Iterable
from operator import index
from typing import NamedTuple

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
        d1, d2 = digits
    except ValueError:  # The wrong length, or not Unicode.
        return False
    if not text.isdigit() or 48 in text:  # 48 is "0".
        return False

    # Lines 3-8: read d2.
    z = d1 % d2
    return z == 0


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
    d1, d2 = map(index, inputs)

    # Lines 3-8: read d2.
    if d2 == 0:
        raise AluError(5)
    x = d1 // d2 if (d1 < 0) == (d2 < 0) else -(-d1 // d2)
    y = -(d2 * x)
    z = d1 + y

    # The same as Registers(...), but quicker.
    return tuple.__new__(Registers, (0, x, y, z))

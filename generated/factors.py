"""Compiled by alucc from factors.alu.

A number is valid if it has 4 digits, each from 1 to 9, on which the program
ends with z == 0 and no fault.
"""

from collections.abc import Iterable
from operator import index
from typing import NamedTuple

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
        d1, d2, d3, d4 = text.translate(_DIGIT_VALUES)
    except ValueError:  # The wrong length, or not Unicode.
        return False
    if not text.isdigit() or _ZERO in text:
        return False
    return (10 * d1 + d2) * (10 * d3 + d4) == 1596


class Registers(NamedTuple):
    w: int
    x: int
    y: int
    z: int


class AluError(ArithmeticError):
    """A fault, which this program cannot have."""


def run(inputs: Iterable[int]) -> Registers:
    """The final registers, for any integers."""
    try:
        d1, d2, d3, d4 = map(index, inputs)
    except TypeError as error:
        raise TypeError("pass integers one by one, as in run([1, 3])") from error

    x = 10 * d1 + d2
    z = x * (10 * d3 + d4) - 1596
    return Registers(d4, x, 0, z)

"""Code that generated modules carry. It is copied into them, never imported."""

from typing import NamedTuple

_ZERO = ord("0")

_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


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

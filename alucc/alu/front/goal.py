"""What makes a number valid: the digits that it may use, and how the run must end."""

from typing import NamedTuple

from alucc.alu.front.limits import MAX_CONSTANT_DIGITS
from alucc.ir.ranges import Range

REGISTERS = ("w", "x", "y", "z")
USUAL_DIGITS = range(1, 10)
USUAL_ENDING = ("z", 0)


class Goal(NamedTuple):
    digits: range = USUAL_DIGITS
    register: str = USUAL_ENDING[0]
    value: int = USUAL_ENDING[1]

    @property
    def digit_range(self) -> Range:
        return Range(self.digits[0], self.digits[-1])

    @property
    def ending(self) -> str:
        return f"{self.register} == {self.value}"


def checked_goal(digits: range, accept: tuple[str, int]) -> Goal:
    if not (
        isinstance(digits, range)
        and digits.step == 1
        and 0 <= digits.start < digits.stop <= 10
    ):
        raise ValueError("digits must be a run of decimal digits, such as range(0, 10)")
    match accept:
        case (str(register), int(value)) if register.lower() in REGISTERS:
            if abs(value) >= 10**MAX_CONSTANT_DIGITS:
                raise ValueError(f"accept takes at most {MAX_CONSTANT_DIGITS} digits")
            return Goal(digits, register.lower(), int(value))
    raise ValueError('accept must be a register and an integer, such as ("z", 1)')

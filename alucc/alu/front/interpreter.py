"""The reference interpreter. It defines what ALU code means, so it is kept plain."""

from collections.abc import Iterable, Iterator

from alucc.alu.front.goal import REGISTERS, Goal
from alucc.alu.front.limits import MAX_VALUE_BITS
from alucc.alu.front.syntax import Instruction, Program


class Stopped(Exception):
    def __init__(self, instruction: Instruction, reason: str) -> None:
        super().__init__(reason)
        self.instruction = instruction
        self.reason = reason


class Fault(Stopped):
    """The program did what the language forbids."""


class ValueTooLarge(Stopped):
    """The program is in order, but it has passed the limit on size."""


def interpret(program: Program, inputs: Iterable[int]) -> dict[str, int]:
    """The final registers."""
    *_, registers = trace(program, inputs)
    return registers


def accepts(program: Program, digits: Iterable[int], goal: Goal) -> bool:
    try:
        return interpret(program, digits)[goal.register] == goal.value
    except Fault:
        return False


def trace(program: Program, inputs: Iterable[int]) -> Iterator[dict[str, int]]:
    """The registers after each instruction: one dictionary, changed in place."""
    registers = dict.fromkeys(REGISTERS, 0)
    unread = iter(inputs)
    for instruction in program.instructions:
        _, target, operand, _ = instruction
        if operand is None:
            result = next(unread)
        else:
            value = registers[operand] if isinstance(operand, str) else operand
            result = _calculate(instruction, registers[target], value)
        if result.bit_length() > MAX_VALUE_BITS:
            reason = f"{target} passes the limit of {MAX_VALUE_BITS:,} bits"
            raise ValueTooLarge(instruction, reason)
        registers[target] = result
        yield registers


def _calculate(instruction: Instruction, a: int, b: int) -> int:
    match instruction.opcode:
        case "add":
            return a + b
        case "mul":
            return a * b
        case "eql":
            return int(a == b)
        case "neq":
            return int(a != b)
        case "mov":
            return b
        case "div":
            if b == 0:
                raise Fault(instruction, "division by zero")
            quotient = abs(a) // abs(b)
            return quotient if (a < 0) == (b < 0) else -quotient
        case _:
            if a < 0:
                raise Fault(instruction, "mod of a negative number")
            if b <= 0:
                raise Fault(instruction, "mod by a number that is not positive")
            return a % b

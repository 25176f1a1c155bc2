"""`alucc run` for ALU code."""

import re
from collections.abc import Sequence
from decimal import Decimal

from alucc.alu.front.interpreter import Stopped, interpret
from alucc.alu.front.limits import MAX_CONSTANT_DIGITS
from alucc.alu.front.parser import parse
from alucc.diagnostics import CompileError, Source, counted, quoted


def run_program(source: Source, words: Sequence[str]) -> None:
    program = parse(source)
    inputs = _integers(words, len(program.inputs))
    try:
        registers = interpret(program, inputs)
    except Stopped as stop:
        raise CompileError(stop.reason, source, stop.instruction.span) from None
    # Decimal, since str() refuses an int of more than 4,300 digits.
    print(" ".join(f"{name}={Decimal(value)}" for name, value in registers.items()))


def _integers(arguments: Sequence[str], wanted: int) -> list[int]:
    words = " ".join(arguments).replace(",", " ").split()
    is_one_number = wanted > 1 and len(words) == 1 and words[0].isdigit()
    if is_one_number:
        words = list(words[0])
    for word in words:
        if not re.fullmatch("[-+]?[0-9]+", word):
            raise CompileError(f"the input {quoted(word)} is not an integer")
        if len(word.lstrip("+-")) > MAX_CONSTANT_DIGITS:
            raise CompileError(
                f"an input may have at most {MAX_CONSTANT_DIGITS:,} digits"
            )
    if len(words) != wanted:
        given = counted(len(words), "digit") if is_one_number else len(words)
        raise CompileError(
            f"the program reads {counted(wanted, 'input')}, but was given {given}",
            help="give an integer for each `inp`, or one number with a digit for each",
        )
    return list(map(int, words))

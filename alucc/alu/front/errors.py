"""Turns what the parser expected into a message about what the user typed."""

import re

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from alucc.alu.front.goal import REGISTERS
from alucc.alu.front.syntax import OPCODES
from alucc.diagnostics import (
    CompileError,
    Source,
    Span,
    closest,
    quoted,
    refuse_stray_bytes,
)

_REGISTERS = "the registers are w, x, y and z"
_INSTRUCTIONS = (
    "the instructions are inp, add, mul, div, mod, eql, neq and mov (or set)"
)


def describe(
    error: UnexpectedInput, source: Source, number: int, text: str
) -> CompileError:
    start = error.pos_in_stream or 0
    if isinstance(error, UnexpectedToken) and error.token.type in ("$END", "NOTE"):
        start = len(text[: start if error.token else None].rstrip())
        word = ""
    else:
        assert isinstance(error, UnexpectedCharacters | UnexpectedToken)
        word = re.split(r"(?<=.)[\s,]", text[start:], maxsplit=1)[0]
    refuse_stray_bytes(source, number, re.split("#|//|[;|:]", text)[0])
    # The error's own list is of an LALR state, which other places share.
    expected = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
    message, advice = _diagnose(word, expected)
    command_advice = None
    if "OPCODE" in expected and word in ("state", "edges", "neighborhood"):
        advice = 'name automaton rules *.ca, or pass language="ca"'
        command_advice = "name automaton rules *.ca, or pass --language ca"
    elif _is_prose(text):
        advice = "if this line is a note, start it with '#'"
    span = Span(number, start + 1, len(word))
    return CompileError(message, source, span, advice, command_help=command_advice)


def _is_prose(text: str) -> bool:
    """Whether it has neither a register where one belongs, nor an instruction's shape."""
    first, *operands = re.split("#|//", text)[0].lower().replace(",", " ").split() or [
        ""
    ]
    if operands and operands[0] in REGISTERS:
        return False
    return len(operands) > 2 or not closest(first, OPCODES)


def _diagnose(word: str, expected: set[str]) -> tuple[str, str]:
    found = f"found {quoted(word)}" if word else "but the instruction ends"
    if "OPCODE" in expected:
        guess = closest(word, OPCODES)
        advice = f"did you mean '{guess}'?" if guess else _INSTRUCTIONS
        return f"unknown instruction {quoted(word)}", advice
    if "REGISTER" not in expected:
        return (
            f"unexpected {quoted(word)} after the instruction",
            "give each instruction its own line, or start a note with '#'",
        )
    if word.isidentifier():
        return f"unknown register {quoted(word)}", _REGISTERS
    if "INTEGER" in expected:
        return (
            f"expected a register or an integer, {found}",
            "integers are written with plain digits, such as 26 or -5",
        )
    return f"expected a register, {found}", _REGISTERS

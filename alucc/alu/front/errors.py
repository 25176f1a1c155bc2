"""Turns what the parser expected into a message about what the user typed."""

import re

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from alucc.alu.front.syntax import OPCODES
from alucc.diagnostics import CompileError, Source, Span, closest, quoted

_REGISTERS = "the registers are w, x, y and z"
_INSTRUCTIONS = "the instructions are inp, add, mul, div, mod and eql"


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
    # The error's own list is of an LALR state, which other places share.
    expected = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
    message, advice = _diagnose(word, expected)
    if source.name == "<source>" and re.fullmatch(r"\S+\.\w+", source.text):
        advice = "a str is the program's text; to read a file, pass a pathlib.Path"
    if "\0" in text:
        advice = "this is not UTF-8 text; save it as plain text with that encoding"
    return CompileError(message, source, Span(number, start + 1, len(word)), advice)


def _diagnose(word: str, expected: set[str]) -> tuple[str, str]:
    found = f"found {quoted(word)}" if word else "but the instruction ends"
    if "OPCODE" in expected:
        message = f"unknown instruction {quoted(word)}"
        if word in ("state", "edges", "neighborhood"):
            return message, "name automaton rules *.ca, or pass --language ca"
        guess = closest(word.lower(), OPCODES)
        return message, f"did you mean '{guess}'?" if guess else _INSTRUCTIONS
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

"""From text to the syntax tree. Lines that differ only in digits are parsed once."""

import re
from functools import cache
from typing import Any, NamedTuple, cast

from lark import Lark, Token, Transformer, UnexpectedInput

from alucc.alu.front.limits import MAX_CONSTANT_DIGITS, MAX_INPUTS, MAX_INSTRUCTIONS
from alucc.alu.front.syntax import Instruction, Program
from alucc.diagnostics import CompileError, Source, Span
from alucc.grammars import build_parser

_ONE_DIGIT = str.maketrans("123456789", "0" * 9)


class _Line(NamedTuple):
    words: list[Token] | None
    note: Token | None


class _Builder(Transformer[Token, Any]):
    def instruction(self, words: list[Token]) -> list[Token]:
        return words

    def line(self, children: list[Any]) -> _Line:
        return _Line(*children)


@cache
def _parser(start: str) -> Lark:
    return build_parser("alu", start, _Builder())


def parse(source: Source) -> Program:
    instructions = []
    seen: dict[str, Instruction | None] = {}
    for number, text in enumerate(source.lines(), start=1):
        if (shape := text.translate(_ONE_DIGIT)) not in seen:
            seen[shape] = _parse_line(source, number, text)
        if first := seen[shape]:
            opcode, target, operand, (_, column, length) = first
            if isinstance(operand, int):
                code = text[: column - 1 + length]
                operand = int(code[len(code.rstrip("+-0123456789")) :])
            span = Span(number, column, length)
            instructions.append(Instruction(opcode, target, operand, span))
            if len(instructions) > MAX_INSTRUCTIONS:
                raise _too_many(MAX_INSTRUCTIONS, "instructions", source, span)
    if not instructions:
        raise CompileError("there are no instructions", source)
    inputs = [each for each in instructions if each.opcode == "inp"]
    if len(inputs) > MAX_INPUTS:
        raise _too_many(MAX_INPUTS, "inputs", source, inputs[MAX_INPUTS].span)
    return Program(source, instructions, inputs)


def _too_many(limit: int, things: str, source: Source, span: Span) -> CompileError:
    return CompileError(f"a program may have at most {limit:,} {things}", source, span)


def _parse_line(source: Source, number: int, text: str) -> Instruction | None:
    try:
        words, note = cast(_Line, _parser("line").parse(text))
    except UnexpectedInput as error:
        from alucc.alu.front.errors import describe

        raise describe(error, source, number, text) from None
    if note and (column := _swallowed_code(note, after_code=bool(words))):
        raise CompileError(
            "two instructions on one line",
            source,
            Span(number, column),
            help="give each its own line, or start a note with '#'",
        )
    if not words:
        return None
    opcode, target, *rest = words
    operand: str | int | None = rest[0].lower() if rest else None
    if rest and rest[0].type == "INTEGER":
        if len(rest[0].lstrip("+-")) > MAX_CONSTANT_DIGITS:
            raise CompileError(
                f"a constant may have at most {MAX_CONSTANT_DIGITS:,} digits",
                source,
                _span(number, rest[0], rest[0]),
            )
        operand = int(rest[0])
    span = _span(number, opcode, words[-1])
    name = "mov" if opcode.lower() == "set" else opcode.lower()
    return Instruction(name, target.lower(), operand, span)


def _span(line: int, first: Token, last: Token) -> Span:
    start, end = first.start_pos or 0, last.end_pos or 0
    return Span(line, start + 1, end - start)


def _swallowed_code(note: Token, after_code: bool) -> int | None:
    """The column of a `;`, `|` or `:` that stands between two instructions."""
    if note[0] == ";" and not after_code:
        return None
    marked = re.split("#|//", note, maxsplit=1)[0]
    for part in re.finditer("[;|:]+([^;|:]{5,})", marked):
        if _is_code(part[1]):
            if after_code:
                return (note.start_pos or 0) + part.start() + 1
            after_code = True
    return None


def _is_code(text: str) -> bool:
    try:
        _parser("columns").parse(text)
    except UnexpectedInput:
        return False
    return True

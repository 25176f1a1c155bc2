"""The syntax tree. Its classes carry the names of the grammar's productions."""

from collections.abc import Iterator
from typing import NamedTuple

from alucc.diagnostics import Span, printable


class Word(NamedTuple):
    """A name, a number, or a string without its quotes."""

    text: str
    span: Span


class State(NamedTuple):
    span: Span
    name: Word
    glyph: Word
    color: Word | None


class Edges(NamedTuple):
    span: Span
    kind: Word


class Neighborhood(NamedTuple):
    span: Span
    shape: Word
    radius: Word | None


class Phase(NamedTuple):
    span: Span
    name: Word | None
    until_still: Word | None


class Cell(NamedTuple):
    """`_` has no names."""

    span: Span
    names: tuple[Word, ...]


class Pattern(NamedTuple):
    span: Span
    rows: tuple[tuple[Cell, ...], ...]


class Comparison(NamedTuple):
    """`in` and `not in` are comparators too, and may have several numbers."""

    counted: tuple[Word, ...]
    comparator: str
    numbers: tuple[Word, ...]


class Connective(NamedTuple):
    """`and`, `or` or `not`. `depth` counts the levels of them from here down."""

    word: str
    operands: tuple["Comparison | Connective", ...]
    depth: int


Condition = Comparison | Connective


class Rule(NamedTuple):
    before: Pattern
    after: Pattern
    if_span: Span | None
    condition: Condition | None

    @property
    def span(self) -> Span:
        return spanning(self.before.span, self.after.span)


Statement = State | Edges | Neighborhood | Phase | Rule


def spanning(first: Span, last: Span) -> Span:
    return Span(first.line, first.column, last.column + last.length - first.column)


def format_tree(statements: list[Statement]) -> str:
    lines = []
    for statement in statements:
        lines.append(f"{type(statement).__name__}  # line {statement.span.line}")
        for field, value in zip(statement._fields, statement, strict=True):
            lines += _field_lines(f"{field}: ", value, "  ")
    return "".join(f"{printable(line)}\n" for line in lines)


def _field_lines(label: str, value: object, margin: str) -> Iterator[str]:
    match value:
        case Word():
            yield f"{margin}{label}{value.text}"
        case Pattern():
            yield f"{margin}{label}Pattern"
            for row in value.rows:
                cells = [_alternatives(cell.names) or "_" for cell in row]
                yield f"{margin}  row: {' '.join(cells)}"
        case Comparison():
            numbers = ", ".join(number.text for number in value.numbers)
            count = f"count({_alternatives(value.counted)})"
            yield f"{margin}{label}Comparison {count} {value.comparator} {numbers}"
        case Connective():
            yield f"{margin}{label}Connective {value.word}"
            for operand in value.operands:
                yield from _field_lines("", operand, margin + "  ")


def _alternatives(names: tuple[Word, ...]) -> str:
    return "|".join(name.text for name in names)

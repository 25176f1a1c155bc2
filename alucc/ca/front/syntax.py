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


class Pattern(NamedTuple):
    """A cell is one word: `_`, or states with `|` between them."""

    span: Span
    rows: tuple[tuple[Word, ...], ...]


class Range(NamedTuple):
    """A single number is both of its ends."""

    low: Word
    high: Word


class Count(NamedTuple):
    states: Word


class Comparison(NamedTuple):
    counted: Count
    comparator: str
    other: Word | Count


class Membership(NamedTuple):
    counted: Count
    is_negated: bool
    ranges: tuple[Range, ...]


class Connective(NamedTuple):
    """`and`, `or` or `not`. `depth` counts the levels of them from here down."""

    word: str
    operands: tuple["Condition", ...]
    depth: int


Condition = Comparison | Membership | Connective


class Rule(NamedTuple):
    before: Pattern
    after: Pattern
    if_span: Span | None
    condition: Condition | None
    symmetries: tuple[Word, ...]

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
            yield from (f"{margin}  row: {_spelled(row)}" for row in value.rows)
        case Comparison():
            test = _spelled((value.counted, value.comparator, value.other))
            yield f"{margin}{label}Comparison {test}"
        case Membership():
            test = _spelled((value.counted, "not in" if value.is_negated else "in"))
            ranges = ", ".join(map(_spelled, value.ranges))
            yield f"{margin}{label}Membership {test} {ranges}"
        case Connective():
            yield f"{margin}{label}Connective {value.word}"
            for operand in value.operands:
                yield from _field_lines("", operand, margin + "  ")
        case (Word(), *_):
            yield f"{margin}{label}{_spelled(value)}"


def _spelled(value: object) -> str:
    match value:
        case Word(text):
            return "".join(text.split())
        case Count(states):
            return f"count({_spelled(states)})"
        case Range(low, high):
            return low.text if low == high else f"{low.text}..{high.text}"
        case tuple():
            return " ".join(map(_spelled, value))
    return str(value)

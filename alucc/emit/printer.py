"""Prints statements as lines that keep their origins.

Black formats a statement at a time, so that no origin is lost. It takes a millisecond
for each, and so is spared those that are built from expressions and fit on one line.
"""

import textwrap
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from alucc.diagnostics import printable
from alucc.emit.expression import Expression, operand_of, tuple_of
from alucc.emit.statements import (
    NOWHERE,
    Assign,
    Block,
    Body,
    Comment,
    Function,
    If,
    Origin,
    Raise,
    Return,
    ReturnAll,
    Statement,
    Unpack,
    Verbatim,
)
from alucc.ir.graph import Node

_WIDTH = 88
_INDENT = "    "


class Line(NamedTuple):
    text: str
    nodes: Sequence[Node] = ()
    source_lines: Sequence[int] = ()


def printed(blocks: Sequence[Body], formats: bool) -> list[Line]:
    """A module's top-level blocks. Unformatted, they run the same and cost far less."""
    printer = _Printer(formats)
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before is not None:
            gap = 2 if any(map(_is_definition, [*before, *block])) else 1
            printer.lines += [Line("")] * gap
        printer.body(block, "", NOWHERE)
    return printer.lines


def docstring(text: str) -> Verbatim:
    """It may hold users' text. Pass that through `printable` first."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return Verbatim(f'"""{escaped}\n"""' if "\n" in text else f'"""{escaped}"""')


def _is_definition(statement: Statement | str) -> bool:
    if isinstance(statement, Verbatim):
        return statement.is_definition
    return isinstance(statement, Function)


def _comment(text: str) -> str:
    return f"# {printable(text)}".rstrip()


def _fits(text: str, margin: str) -> bool:
    return len(margin) + len(text) <= _WIDTH and text.isascii()


class _Printer:
    def __init__(self, formats: bool) -> None:
        self.lines: list[Line] = []
        self._formats = formats

    def body(self, body: Body, margin: str, around: Origin) -> None:
        for is_code, group in groupby(body, lambda each: isinstance(each, str)):
            if is_code:
                code = "\n".join(map(str, group))
                self._add(self._formatted(code, margin), margin, around)
                continue
            for each in group:
                assert not isinstance(each, str)
                origin = around if each.origin is NOWHERE else each.origin
                self._statement(each, margin, origin)

    def _statement(self, statement: Statement, margin: str, origin: Origin) -> None:
        match statement:
            case Assign(target, value, operator, note):
                self._simple(f"{target} {operator}= {value.text}", note, margin, origin)
            case If(test, body, otherwise, note):
                self._clause(f"if {test.text}", body, note, margin, origin)
                if otherwise:
                    self._clause("else", otherwise, "", margin, origin)
            case Raise(error):
                self._simple(f"raise {error.text}", "", margin, origin)
            case Return(value, note):
                self._simple(f"return {value.text}", note, margin, origin)
            case Comment(text):
                self._add([_comment(text)], margin, origin)
            case Verbatim(text):
                self._add(text.split("\n"), margin, origin)
            case Block(header, body, note):
                self._clause(header, body, note, margin, origin)
            case Function(signature, summary, body, decorators):
                self._add([f"@{each}" for each in decorators], margin, NOWHERE)
                self._clause(f"def {signature}", (), "", margin, origin)
                opening = [docstring(summary)] if summary else []
                self.body([*opening, *body], margin + _INDENT, NOWHERE)
            case Unpack(names, value):
                self._add(_unpacking(names, value, margin), margin, origin)
            case ReturnAll(_, [term]):
                self._statement(Return(term.value, term.note), margin, term.origin)
            case ReturnAll():
                self._return_all(statement, margin, origin)

    def _simple(self, code: str, note: str, margin: str, origin: Origin) -> None:
        code = self._noted(code, note, margin, origin)
        rows = [code] if _fits(code, margin) else self._formatted(code, margin)
        self._add(rows, margin, origin)

    def _clause(
        self, header: str, body: Body, note: str, margin: str, origin: Origin
    ) -> None:
        rows = [code := self._noted(f"{header}:", note, margin, origin)]
        if not _fits(code, margin):
            rows = self._formatted(f"{code}\n{_INDENT}pass", margin)[:-1]
        self._add(rows, margin, origin)
        self.body(body, margin + _INDENT, origin)

    def _noted(self, code: str, note: str, margin: str, origin: Origin) -> str:
        """The code with its note beside it or, where there is no room, above it."""
        if note and _fits(beside := f"{code}  {_comment(note)}", margin):
            return beside
        if note:
            self._add([_comment(note)], margin, origin)
        return code

    def _return_all(self, statement: ReturnAll, margin: str, origin: Origin) -> None:
        """Notes stand beside their terms if black leaves them so, and else above."""
        beside: list[tuple[str, Origin]] = []
        above: list[tuple[str, Origin]] = []
        for value, note, source in statement.terms:
            term = operand_of(statement.operator, value)
            term = f"{statement.operator} {term}" if beside else term
            beside.append((f"{term}  {_comment(note)}" if note else term, source))
            above += [(_comment(note), source)] * bool(note) + [(term, source)]
        for layout in beside, above:
            rows = ["return (", *(_INDENT + text for text, _ in layout), ")"]
            if (formatted := self._formatted("\n".join(rows), margin)) == rows:
                sources = [origin, *(source for _, source in layout), origin]
                for row, source in zip(rows, sources, strict=True):
                    self._add([row], margin, source)
                return
        nodes = [node for term in statement.terms for node in term.origin.nodes]
        lines = [line for term in statement.terms for line in term.origin.lines]
        self._add(formatted, margin, Origin(nodes, lines))

    def _formatted(self, code: str, margin: str) -> list[str]:
        if not self._formats:
            return code.split("\n")
        import black

        mode = black.Mode({black.mode.TargetVersion.PY311}, _WIDTH - len(margin))
        return black.format_str(f"{code}\n", mode=mode).split("\n")[:-1]

    def _add(self, rows: Sequence[str], margin: str, origin: Origin) -> None:
        for row in rows:
            self.lines.append(Line(margin + row, *origin) if row else Line(""))


def _unpacking(names: Sequence[str], value: Expression, margin: str) -> list[str]:
    target = tuple_of(list(map(Expression, names)), bare=True).text if names else "[]"
    if _fits(code := f"{target} = {value.text}", margin):
        return [code]
    # Black would give each name a line.
    rows = textwrap.wrap(f"{', '.join(names)},", _WIDTH - 3 * len(_INDENT))
    listed = [_INDENT + row for row in rows]
    return ["# fmt: off", "(", *listed, f") = {value.text}", "# fmt: on"]

"""The statements that back ends build. `printer.py` alone turns them into text."""

from collections.abc import Sequence
from typing import NamedTuple

from alucc.emit.expression import Expression
from alucc.ir.graph import Node


class Origin(NamedTuple):
    """The nodes that a statement computes, and other source lines that it stands for.

    A statement with no origin has that of the statement around it.
    """

    nodes: Sequence[Node] = ()
    lines: Sequence[int] = ()


NOWHERE = Origin()


class Assign(NamedTuple):
    """With an `operator` it is augmented, as in `z += 1`. A `note` is a comment."""

    target: str
    value: Expression
    operator: str = ""
    note: str = ""
    origin: Origin = NOWHERE


class Unpack(NamedTuple):
    names: Sequence[str]
    value: Expression
    origin: Origin = NOWHERE


class Return(NamedTuple):
    value: Expression
    note: str = ""
    origin: Origin = NOWHERE


class Raise(NamedTuple):
    error: Expression
    origin: Origin = NOWHERE


class Term(NamedTuple):
    value: Expression
    note: str
    origin: Origin = NOWHERE


class ReturnAll(NamedTuple):
    """Returns the terms joined by the operator, each on its own line with its note."""

    operator: str
    terms: Sequence[Term]
    origin: Origin = NOWHERE


class If(NamedTuple):
    test: Expression
    body: "Body"
    otherwise: "Body" = ()
    note: str = ""
    origin: Origin = NOWHERE


class Block(NamedTuple):
    """Any other clause, such as `for` or `try`. The header has no colon."""

    header: str
    body: "Body"
    note: str = ""
    origin: Origin = NOWHERE


class Function(NamedTuple):
    """The signature is what stands between `def` and the colon."""

    signature: str
    docstring: str
    body: "Body"
    decorators: Sequence[str] = ()
    origin: Origin = NOWHERE


class Comment(NamedTuple):
    """It may hold users' text, which can do nothing there."""

    text: str
    origin: Origin = NOWHERE


class Verbatim(NamedTuple):
    """Finished text, which is not formatted. `is_definition` gives it more room."""

    text: str
    is_definition: bool = False
    origin: Origin = NOWHERE


BLANK = Verbatim("")

Statement = (
    Assign
    | Unpack
    | Return
    | Raise
    | ReturnAll
    | If
    | Block
    | Function
    | Comment
    | Verbatim
)
# Strings are lines of fixed code. Those that stand together make whole statements.
Body = Sequence[Statement | str]

"""Python expressions as text, with only the parentheses that they need."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple


class Precedence(IntEnum):
    TUPLE = 0
    CONDITIONAL = 1
    OR = 2
    AND = 3
    NOT = 4
    COMPARISON = 5
    BIT_OR = 6
    BIT_XOR = 7
    BIT_AND = 8
    SHIFT = 9
    SUM = 10
    PRODUCT = 11
    UNARY = 12
    ATOM = 13


_OPERATORS = {
    "or": Precedence.OR,
    "and": Precedence.AND,
    **dict.fromkeys(
        ["==", "!=", "<", "<=", ">", ">=", "in", "not in"], Precedence.COMPARISON
    ),
    "|": Precedence.BIT_OR,
    "^": Precedence.BIT_XOR,
    "&": Precedence.BIT_AND,
    **dict.fromkeys(["<<", ">>"], Precedence.SHIFT),
    **dict.fromkeys(["+", "-"], Precedence.SUM),
    **dict.fromkeys(["*", "/", "//", "%"], Precedence.PRODUCT),
}
_BITWISE = (Precedence.BIT_OR, Precedence.BIT_XOR, Precedence.BIT_AND)


class Expression(NamedTuple):
    text: str
    precedence: Precedence = Precedence.ATOM

    def binding(self, least: int) -> str:
        """The text, in parentheses unless it binds at least so tightly."""
        return self.text if self.precedence >= least else f"({self.text})"


def literal(value: int) -> Expression:
    return Expression(str(value), Precedence.UNARY if value < 0 else Precedence.ATOM)


def operand_of(operator: str, operand: Expression) -> str:
    """Its text in a chain of `and`, of `or`, or of one bit operator."""
    level = _OPERATORS[operator]
    if level in _BITWISE and operand.precedence != level:
        # Few readers know the order of the bit operators, so mixes are spelled out.
        return operand.binding(Precedence.UNARY)
    return operand.binding(level)


def infix(left: Expression, operator: str, right: Expression) -> Expression:
    level = _OPERATORS[operator]
    if level in _BITWISE:
        first, second = operand_of(operator, left), operand_of(operator, right)
    else:
        first = left.binding(level + (level == Precedence.COMPARISON))
        second = right.binding(level + 1)
    return Expression(f"{first} {operator} {second}", level)


def prefix(operator: str, operand: Expression) -> Expression:
    return Expression(operator + operand.binding(Precedence.ATOM), Precedence.UNARY)


def negation(operand: Expression) -> Expression:
    return Expression(f"not {operand.binding(Precedence.NOT)}", Precedence.NOT)


def tuple_of(items: Sequence[Expression], bare: bool = False) -> Expression:
    """A `bare` one is all that a statement returns or assigns."""
    listed = ", ".join(item.text for item in items)
    if bare and len(items) > 1:
        return Expression(listed, Precedence.TUPLE)
    return Expression(f"({listed}{',' * (len(items) == 1)})")


def call(function: str, *arguments: Expression) -> Expression:
    return Expression(f"{function}({', '.join(each.text for each in arguments)})")


def conditional(test: Expression, then: Expression, other: Expression) -> Expression:
    parts = [each.binding(Precedence.OR) for each in (then, test, other)]
    return Expression("{} if {} else {}".format(*parts), Precedence.CONDITIONAL)

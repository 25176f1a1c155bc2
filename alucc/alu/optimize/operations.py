"""The integer operations of the graph: what each computes, and its range.

Pure operations are total. What can fault is a check of its own, ahead of them.
"""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from math import inf
from typing import Any

from alucc.ir.graph import Graph, Node, Op
from alucc.ir.ranges import Bound, Range

FLAG = Range(0, 1)
ZERO = Range(0, 0)
_ONE = Range(1, 1)


def _size(span: Range) -> Bound:
    return max(-span.low, span.high)


def _size_range(a: Range) -> Range:
    return Range(max(a.low, -a.high, 0), _size(a))


def _square_range(a: Range) -> Range:
    return _size_range(a).times(_size_range(a))


def floor_of(bound: Bound, divisor: Bound) -> Bound:
    """For a positive divisor. Either may be infinite."""
    if isinstance(bound, float):
        return bound
    return -(bound < 0) if isinstance(divisor, float) else bound // divisor


def _floor_quotient_range(a: Range, b: Range) -> Range:
    if b.low <= 0:
        return Range(-_size(a), _size(a))
    return Range(
        floor_of(a.low, b.low if a.low < 0 else b.high),
        floor_of(a.high, b.high if a.high < 0 else b.low),
    )


def _quotient_range(a: Range, b: Range) -> Range:
    if b.high < 0:
        return _quotient_range(a, b.negated()).negated()
    if b.low <= 0:
        return a.hull(ZERO) if b.low == 0 else Range(-_size(a), _size(a))
    down = _floor_quotient_range(a, b)
    up = _floor_quotient_range(a.negated(), b).negated()
    return Range((up if a.low < 0 else down).low, (up if a.high < 0 else down).high)


def _remainder_range(a: Range, b: Range) -> Range:
    if b.low < 0:
        return Range(-_size(b), _size(b))
    high = max(b.high - 1, 0)
    return Range(0, min(high, a.high) if a.low >= 0 else high)


def _equality_range(a: Range, b: Range) -> Range:
    if a.misses(b):
        return ZERO
    return _ONE if a.low == a.high and a == b else FLAG


def _inequality_range(a: Range, b: Range) -> Range:
    equal = _equality_range(a, b)
    return Range(1 - equal.high, 1 - equal.low)


def _at_least_range(a: Range, b: Range) -> Range:
    return Range(int(a.low >= b.high), int(a.high >= b.low))


def _less_range(a: Range, b: Range) -> Range:
    return Range(int(a.high < b.low), int(a.low < b.high))


def _least_range(a: Range, b: Range) -> Range:
    return Range(min(a.low, b.low), min(a.high, b.high))


def _greatest_range(a: Range, b: Range) -> Range:
    return Range(max(a.low, b.low), max(a.high, b.high))


def _nonzero_range(a: Range) -> Range:
    low = 1 if a.low == 0 else a.low
    return Range(low, max(low, -1 if a.high == 0 else a.high))


def _at_least(least: int) -> Callable[[Range], Range]:
    return lambda a: Range(max(a.low, least), max(a.high, least))


ADD = Op("add", Range.plus, commutes=True)
MUL = Op("mul", Range.times, commutes=True, twin_bounds=_square_range)
# Truncates toward zero.
DIV = Op("div", _quotient_range)
# Python's // and %.
FLOOR_DIV = Op("floordiv", _floor_quotient_range)
MOD = Op("mod", _remainder_range)
EQ = Op("eq", _equality_range, commutes=True)
NE = Op("ne", _inequality_range, commutes=True)
ARITHMETIC = ADD, MUL, DIV, FLOOR_DIV, MOD, EQ, NE

# Only graphs that are written as Python have these. Solvers never meet them.
GE = Op("ge", _at_least_range)
LT = Op("lt", _less_range)
# The first operand lies from the second to the third.
WITHIN = Op("within", lambda *_: FLAG)
# These give 0 or 1, and take all but 0 as true.
AND = Op("and", lambda *_: FLAG, commutes=True)
OR = Op("or", lambda *_: FLAG, commutes=True)
MIN = Op("min", _least_range, commutes=True)
MAX = Op("max", _greatest_range, commutes=True)
ABS = Op("abs", _size_range)
# The second operand if the first is not 0, else the third.
SELECT = Op("select", lambda _, then, other: then.hull(other))
# A digit, and then constants: the one at that place, and whether it is among them.
LOOKUP = Op("lookup", lambda _, *entries: reduce(Range.hull, entries))
MEMBER = Op("member", lambda *_: FLAG)

# A chain of one of these is written flat, as in `a + b + c` or `max(a, b, c)`.
ASSOCIATIVE = ADD, MUL, AND, OR, MIN, MAX
OPPOSITE = {EQ: NE, NE: EQ, GE: LT, LT: GE}

NONZERO = Op("check nonzero", _nonzero_range, is_check=True)
NONNEGATIVE = Op("check nonnegative", _at_least(0), is_check=True)
POSITIVE = Op("check positive", _at_least(1), is_check=True)

# What each check lets through: the values inside a range or, if negated, outside it.
PASSING = {
    NONZERO: (ZERO, True),
    NONNEGATIVE: (Range(0, inf), False),
    POSITIVE: (Range(1, inf), False),
}


def fit_floats(spans: Iterable[Range]) -> bool:
    """Whether `int(a / b)` is exact: no float quotient rounds up to a whole number."""
    return all(_size(span) <= 1 << 52 for span in spans)


def always_passes(check: Op, span: Range) -> bool:
    values, negated = PASSING[check]
    return span.misses(values) if negated else span.within(values)


def always_faults(check: Op, span: Range) -> bool:
    values, negated = PASSING[check]
    return span.within(values) if negated else span.misses(values)


def is_certain_fault(node: Node) -> bool:
    return node.op.is_check and always_faults(node.op, node.args[0].range)


def certain_fault(graph: Graph) -> Node | None:
    """The first check that no run passes."""
    return next(filter(is_certain_fault, graph.nodes), None)


# These have no branches, so that they serve ints and NumPy arrays alike. A divisor of
# 0 is reached only by a run that has faulted, and stands for 1.
def _floor_quotient(a: Any, b: Any) -> Any:
    return a // (b + (b == 0))


def _remainder(a: Any, b: Any) -> Any:
    return a % (b + (b == 0))


def _quotient(a: Any, b: Any) -> Any:
    return _floor_quotient(abs(a), abs(b)) * (1 - 2 * ((a < 0) != (b < 0)))


EVALUATE: dict[Op, Callable[..., Any]] = {
    ADD: operator.add,
    MUL: operator.mul,
    DIV: _quotient,
    FLOOR_DIV: _floor_quotient,
    MOD: _remainder,
    EQ: lambda a, b: (a == b) * 1,
    NE: lambda a, b: (a != b) * 1,
    GE: lambda a, b: (a >= b) * 1,
    LT: lambda a, b: (a < b) * 1,
    WITHIN: lambda a, low, high: (low <= a) * (a <= high) * 1,
    AND: lambda a, b: (a != 0) * (b != 0) * 1,
    OR: lambda a, b: 1 - (a == 0) * (b == 0),
    MIN: lambda a, b: a + (b < a) * (b - a),
    MAX: lambda a, b: a + (b > a) * (b - a),
    ABS: abs,
    SELECT: lambda test, then, other: (test != 0) * then + (test == 0) * other,
}

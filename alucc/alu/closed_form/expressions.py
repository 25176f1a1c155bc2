"""Spells integer nodes as Python expressions, in the form that a person would choose.

A condition is a bool, which Python adds and multiplies as 0 or 1. Where it would come
out unchanged, it is written as a number.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from math import gcd

from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.linear import summands
from alucc.alu.optimize.lowering import digit_name
from alucc.alu.optimize.rules.matching import (
    is_condition,
    is_constant,
    is_negation,
    with_constant,
)
from alucc.emit.expression import (
    Expression,
    Precedence,
    call,
    conditional,
    infix,
    literal,
    negation,
    prefix,
    tuple_of,
)
from alucc.ir.graph import CONSTANT, INPUT, Node, unchecked
from alucc.ir.ranges import Range

SYMBOLS = {
    ops.ADD: "+",
    ops.MUL: "*",
    ops.FLOOR_DIV: "//",
    ops.MOD: "%",
    ops.EQ: "==",
    ops.NE: "!=",
    ops.GE: ">=",
    ops.LT: "<",
}
_MIRRORED = {"==": "==", "!=": "!=", ">=": "<=", "<": ">", "<=": ">=", ">": "<"}
# a >= b + 1 is a > b, and a < b + 1 is a <= b.
_WITHOUT_ONE = {">=": ">", "<": "<="}
# CPython cannot compile a chain of thousands of operators.
MAX_CHAIN = 200
# Longer numbers than 64 bits hold are too many zeros to count.
_PLACES = {10**place for place in range(1, 19)}
ZERO, ONE = literal(0), literal(1)

# Nodes with their factors, in the order in which they are written.
Terms = list[tuple[Node, int]]


def truncation(a: Expression, b: Expression, spans: Sequence[Range]) -> Expression:
    """`spans` are the ranges of the operands. Wide ones are read more than once."""
    if ops.fit_floats(spans):
        return call("int", infix(a, "/", b))
    # Python's // rounds down, so it is given only operands of one sign.
    same_sign = infix(infix(a, "<", ZERO), "==", infix(b, "<", ZERO))
    for other, (low, high) in zip((b, a), spans, strict=True):
        if low >= 0 or high < 0:
            same_sign = infix(other, ">=" if low >= 0 else "<", ZERO)
    low, high = spans[0]
    opposite = literal(-int(low)) if low == high else prefix("-", a)
    mirrored = prefix("-", infix(opposite, "//", b))
    return conditional(same_sign, infix(a, "//", b), mirrored)


def is_negated_digit(node: Node) -> bool:
    return is_negation(node) and node.args[0].op is INPUT


class Comparison(Expression):
    """It remembers its parts, so that `a < b` and `b < c` can be `a < b < c`."""

    parts: tuple[str, ...]

    @classmethod
    def of(cls, left: Expression, symbol: str, right: Expression) -> "Comparison":
        first, last = (side.binding(Precedence.SUM) for side in (left, right))
        return cls._from((first, symbol, last))

    @classmethod
    def chained(cls, first: Expression, second: Expression) -> "Comparison | None":
        if isinstance(first, cls) and isinstance(second, cls):
            symbols = {first.parts[1], second.parts[1]}
            is_ordered = symbols <= {"<", "<="} or symbols <= {">", ">="}
            if is_ordered and first.parts[-1] == second.parts[0]:
                return cls._from(first.parts + second.parts[1:])
        return None

    @classmethod
    def _from(cls, parts: tuple[str, ...]) -> "Comparison":
        comparison = cls(" ".join(parts), Precedence.COMPARISON)
        comparison.parts = parts
        return comparison


class Speller:
    """`variables` are the nodes that have names. Others are written out in full."""

    def __init__(self, variables: Mapping[Node, str] | None = None) -> None:
        self.variables = dict(variables or {})

    def expression(self, node: Node) -> Expression:
        node = unchecked(node)
        if node in self.variables:
            return Expression(self.variables[node])
        return self.spell(node)

    def spell(self, node: Node) -> Expression:
        """The node's own operation, on the `expression` of each operand."""
        op, args = node.op, node.args
        if op is CONSTANT:
            return literal(node.value)
        if op is INPUT:
            return Expression(digit_name(node.value))
        if op is ops.ADD or with_constant(node, ops.MUL):
            return self.sum(*self.terms((node, 1)))
        if op is ops.FLOOR_DIV or op is ops.MOD:
            return infix(
                self.expression(args[0]), SYMBOLS[op], self.expression(args[1])
            )
        if op is ops.SELECT:
            return conditional(self.test(args[0]), *map(self.number, args[1:]))
        if op is ops.MUL:
            return self._product(node)
        if op is ops.DIV:
            a, b = map(self.expression, args)
            return truncation(a, b, [arg.range for arg in args])
        if op is ops.ABS:
            return call("abs", self.expression(args[0]))
        if op is ops.MIN or op is ops.MAX:
            return call(op.name, *map(self.number, self._chain(node)))
        if op is ops.LOOKUP:
            return Expression(
                f"{self.table(node).text}[{self.expression(args[0]).text}]"
            )
        return self._condition(node, True)

    def number(self, node: Node) -> Expression:
        """An int, and never a bool."""
        if is_condition(unchecked(node)):
            return conditional(self.test(node), ONE, ZERO)
        return self.expression(node)

    def test(self, flag: Node, holds: bool = True) -> Expression:
        """Whether the flag is not 0 or, unless it `holds`, whether it is."""
        flag = unchecked(flag)
        if flag.op is CONSTANT:
            return Expression(str(bool(flag.value) == holds))
        if not is_condition(flag):
            return self.comparison("!=" if holds else "==", (flag, 1))
        if flag in self.variables:
            return self.expression(flag) if holds else negation(self.expression(flag))
        return self._condition(flag, holds)

    def table(self, node: Node) -> Expression:
        return tuple_of([self.expression(arg) for arg in node.args[1:]])

    def terms(self, *weighted: tuple[Node, int]) -> tuple[Terms, int]:
        """The terms and the constant of a sum."""
        factors: dict[Node, int] = {}
        constant, pending = 0, [*reversed(weighted)]
        while pending:
            node, factor = pending.pop()
            node = unchecked(node)
            is_inline = node not in self.variables or is_negated_digit(node)
            if node.op is CONSTANT:
                constant += node.value * factor
            elif is_inline and _is_opened(node, factor) and (parts := summands(node)):
                pending += reversed([(part, own * factor) for part, own in parts])
            else:
                factors[node] = factors.get(node, 0) + factor
        terms = [term for term in factors.items() if term[1]]
        if all(node.op is INPUT for node in factors):
            terms.sort(key=lambda term: term[0].value)
        return terms, constant

    def sum(self, terms: Terms, constant: int) -> Expression:
        """It starts with something positive, if it can."""
        parts = [(factor < 0, self._multiple(n, abs(factor))) for n, factor in terms]
        if constant or not terms:
            parts.append((constant < 0, literal(abs(constant))))
        if self._is_push(terms) and constant:
            # Python adds two small numbers without making a new object.
            parts[1:] = [(False, self.sum(terms[1:], constant))]
        if parts[0][0]:
            first = next((part for part in parts if not part[0]), None)
            if first:
                parts.remove(first)
            elif terms and terms[0][1] != -1:
                first = False, self._multiple(*terms[0])
                del parts[0]
            else:
                first = False, prefix("-", parts.pop(0)[1])
            parts.insert(0, first)
        if len(parts) > MAX_CHAIN:
            signed = (prefix("-", part) if taken else part for taken, part in parts)
            return call("sum", tuple_of(list(signed)))
        total = parts[0][1]
        for is_taken, part in parts[1:]:
            total = infix(total, "-" if is_taken else "+", part)
        return total

    def comparison(self, symbol: str, *weighted: tuple[Node, int]) -> Expression:
        """Of a sum with 0. Each term stands on the side where it is positive."""
        terms, constant = self.terms(*weighted)
        common = gcd(*[factor for _, factor in terms]) or 1
        if constant % common and symbol not in (">=", "<"):
            common = 1
        left = [(node, factor // common) for node, factor in terms if factor > 0]
        right = [(node, -factor // common) for node, factor in terms if factor < 0]
        bound = -(constant // common)
        if left and right and bound == 1 and symbol in _WITHOUT_ONE:
            symbol, bound = _WITHOUT_ONE[symbol], 0
        if _goes_first(
            right, left, None if symbol == "==" and not bound else bool(bound)
        ):
            left, right, bound, symbol = right, left, -bound, _MIRRORED[symbol]
        return Comparison.of(self.sum(left, 0), symbol, self.sum(right, bound))

    def _condition(self, node: Node, holds: bool) -> Expression:
        op, (a, b, *_) = node.op, node.args
        if op is ops.EQ and is_constant(b, 0):
            return self.test(a, not holds)
        if op in ops.OPPOSITE:
            symbol = SYMBOLS[op if holds else ops.OPPOSITE[op]]
            return self.comparison(symbol, (a, 1), (b, -1))
        if op is ops.MEMBER:
            return infix(
                self.expression(a), "in" if holds else "not in", self.table(node)
            )
        if op is ops.WITHIN:
            value, low, high = (self.expression(arg) for arg in node.args)
            sides = (each.binding(Precedence.SUM) for each in (low, value, high))
            within = Expression(" <= ".join(sides), Precedence.COMPARISON)
            return within if holds else negation(within)
        word = "and" if (op is ops.AND) == holds else "or"
        tests: list[Expression] = []
        for operand in dict.fromkeys(self._chain(node)):
            test = self.test(operand, holds)
            if (
                word == "and"
                and tests
                and (both := Comparison.chained(tests[-1], test))
            ):
                tests[-1] = both
            else:
                tests.append(test)
        if len(tests) == 1:
            return tests[0]
        # Few readers know that `and` binds more tightly than `or`.
        text = f" {word} ".join(test.binding(Precedence.NOT) for test in tests)
        return Expression(text, Precedence.AND if word == "and" else Precedence.OR)

    def _multiple(self, node: Node, factor: int) -> Expression:
        """The factor of a digit or a product goes first, as in algebra."""
        if factor == 1:
            return self.expression(node)
        if node.op is ops.MUL and node not in self.variables:
            return self._product(node, literal(factor))
        if node.op is INPUT or is_condition(node):
            return infix(literal(factor), "*", self.expression(node))
        return infix(self.expression(node), "*", literal(factor))

    def _product(self, node: Node, *first: Expression) -> Expression:
        factors = self._chain(node)
        powers = [*first]
        for base in dict.fromkeys(factors):
            text, times = self.expression(base), factors.count(base)
            is_short = base in self.variables or base.op in (INPUT, CONSTANT)
            if times == 1 or (times == 2 and is_short):
                powers += [text] * times
            else:
                # Black sets no spaces between simple operands.
                power = "**" if is_short else " ** "
                base_text = text.binding(Precedence.ATOM)
                powers.append(
                    Expression(f"{base_text}{power}{times}", Precedence.UNARY)
                )
        return reduce(lambda left, right: infix(left, "*", right), powers)

    def _chain(self, node: Node) -> list[Node]:
        """The operands of an operation that is repeated, as in `a and b and c`."""
        operands: list[Node] = []
        pending = [node]
        while pending:
            each = unchecked(pending.pop())
            if each is node or (each.op is node.op and each not in self.variables):
                a, b = each.args
                if a is b:
                    operands += [unchecked(a)] * 2
                else:
                    pending += b, a
            else:
                operands.append(each)
        if node.op in (ops.AND, ops.OR):
            return operands
        return sorted(operands, key=lambda each: (each.op is not CONSTANT, each.index))

    def _is_push(self, terms: Terms) -> bool:
        match terms:
            case [(below, base), (digit, 1)] if base > 1 and digit.op is INPUT:
                return below.op is not INPUT and below in self.variables
        return False


def _is_opened(node: Node, factor: int) -> bool:
    """No product is multiplied out, but that of a number that is read digit by digit."""
    is_digit_added = node.op is ops.ADD and node.args[1].op is INPUT
    shifted = with_constant(node.args[0] if is_digit_added else node, ops.MUL)
    is_decimal = bool(shifted and shifted[1] == 10)
    return abs(factor) == 1 or (is_decimal and factor in _PLACES)


def _goes_first(side: Terms, other: Terms, later: bool | None) -> bool:
    """A lone digit is what a comparison is about. Of two, `later` may say which."""
    if not side or not other:
        return bool(side)
    if not _is_digit(side) or not _is_digit(other):
        return _is_digit(side)
    return bool(side[0][0].value > other[0][0].value) is later


def _is_digit(terms: Terms) -> bool:
    return len(terms) == 1 and terms[0][1] == 1 and terms[0][0].op is INPUT

"""Spells the integer operations, and writes a graph as statements."""

from collections.abc import Callable, Container, Mapping, Sequence

from alucc.alu.front.goal import REGISTERS
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import digit_name
from alucc.alu.optimize.rules.matching import is_comparison, with_constant
from alucc.emit.body import BodyWriter
from alucc.emit.expression import Expression, conditional, infix, literal, prefix
from alucc.emit.statements import (
    Assign,
    If,
    Origin,
    Return,
    Statement,
)
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node, Op, unchecked
from alucc.ir.ranges import Range

SYMBOLS = {
    ops.ADD: "+",
    ops.MUL: "*",
    ops.FLOOR_DIV: "//",
    ops.MOD: "%",
    ops.EQ: "==",
    ops.NE: "!=",
}
_FAULTS = {ops.NONZERO: "==", ops.NONNEGATIVE: "<", ops.POSITIVE: "<="}
_PASSES = {ops.NONZERO: "!=", ops.NONNEGATIVE: ">=", ops.POSITIVE: ">"}
_ZERO, _ONE = literal(0), literal(1)
REJECT = Return(Expression("False"))

# A left operand, an operator and a right operand.
Binary = tuple[Expression, str, Expression]


def operation(
    op: Op, a: Expression, b: Expression, spans: Sequence[Range]
) -> Expression:
    """`spans` are the ranges of the operands."""
    if op is ops.DIV:
        # Python's // rounds down, so it is given only operands of one sign.
        same_sign = infix(infix(a, "<", _ZERO), "==", infix(b, "<", _ZERO))
        for other, (low, high) in zip((b, a), spans, strict=True):
            if low >= 0 or high < 0:
                same_sign = infix(other, ">=" if low >= 0 else "<", _ZERO)
        mirrored = prefix("-", infix(prefix("-", a), "//", b))
        return conditional(same_sign, infix(a, "//", b), mirrored)
    text = infix(a, SYMBOLS[op], b)
    return conditional(text, _ONE, _ZERO) if op in (ops.EQ, ops.NE) else text


def guard(check: Op, operand: Expression | None, reaction: Statement) -> Statement:
    """With no operand the check always faults."""
    if operand is None:
        return reaction
    return If(infix(operand, _FAULTS[check], _ZERO), [reaction])


def assignment(name: str, value: Expression, parts: Binary | None = None) -> Assign:
    """`parts` are those of `value`, if it may be written as `name += ...`."""
    if parts and parts[0] == Expression(name):
        return Assign(name, parts[2], operator=parts[1])
    return Assign(name, value)


def digit_names(length: int, used: Container[int]) -> list[str]:
    return [digit_name(at) if at in used else "_" for at in range(length)]


class IntegerWriter(BodyWriter):
    """`react` gives the statement for a fault at a line. `names` are preferred."""

    def __init__(
        self,
        graph: Graph,
        react: Callable[[int], Statement],
        names: Mapping[Node, str] | None = None,
    ) -> None:
        inputs = {n: digit_name(n.value) for n in graph.nodes if n.op is INPUT}
        super().__init__(graph.nodes, graph.outputs.values(), inputs)
        registers = [node for name, node in graph.outputs.items() if name in REGISTERS]
        self.positions_used = {n.value for n in inputs if self._uses_left[n]}
        self._react = react
        self._preferred = names or {}
        self._named = {*self._preferred, *map(unchecked, registers)}
        for node in graph.nodes:
            if node.op is ops.DIV:
                # Truncation reads its operands more than once.
                self._named.update(map(unchecked, node.args))

    def needs_variable(self, node: Node) -> bool:
        # A register that is divided in place, as by `div z 26`, reads best as a step.
        in_place = (
            node.op in (ops.FLOOR_DIV, ops.MOD)
            and node.name == unchecked(node.args[0]).name
        )
        return in_place or node.op in (ops.SELECT, ops.DIV) or node in self._named

    def preferred_name(self, node: Node) -> str:
        return self._preferred.get(node, node.name)

    def spell(self, node: Node) -> Expression:
        if node.op is CONSTANT:
            return literal(node.value)
        if node.op is ops.SELECT:
            flag, *sides = node.args
            return conditional(self.test(flag), *map(self.expression, sides))
        if (negated := with_constant(node, ops.MUL)) and negated[1] == -1:
            return prefix("-", self.expression(negated[0]))
        if node.op is ops.DIV or is_comparison(node):
            a, b = map(self.expression, node.args)
            return operation(node.op, a, b, [arg.range for arg in node.args])
        return infix(*self._binary(node))

    def test(self, flag: Node) -> Expression:
        """An expression that is true where the flag is not 0."""
        flag = unchecked(flag)
        if is_comparison(flag) and flag not in self.variables:
            return infix(*self._binary(flag))
        return self.expression(flag)

    def write_verdict(self) -> list[Statement]:
        """The statements, and a return of the graph's one output, which is a flag."""
        lines = self.write()
        [flag] = self._results
        last = lines[-1].origin.nodes[0] if lines else flag
        if ops.is_certain_fault(last):
            return lines
        if flag.op is not CONSTANT:
            is_inline = is_comparison(flag) and flag not in self.variables
            verdict = (
                self.test(flag)
                if is_inline
                else infix(self.expression(flag), "==", _ONE)
            )
            return [*lines, Return(verdict, origin=Origin([flag]))]
        if not flag.value or not last.op.is_check:
            verdict = Expression(str(bool(flag.value)))
            return [*lines, Return(verdict, origin=Origin([flag]))]
        passes = infix(self.expression(last), _PASSES[last.op], _ZERO)
        return [*lines[:-1], Return(passes, origin=lines[-1].origin)]

    def statement(self, node: Node) -> Statement:
        if node.op.is_check:
            value = None if ops.is_certain_fault(node) else self.expression(node)
            return guard(node.op, value, self._react(node.line))
        value = self.spell(node)
        if node.op is ops.SELECT:
            test = self.test(node.args[0])
            then, other = map(self.expression, node.args[1:])
            if Expression(name := self.assign(node)) == other:
                return If(test, [Assign(name, then)])
            return Assign(name, value)
        is_plain = node.op in SYMBOLS and not is_comparison(node)
        parts = self._binary(node) if is_plain else None
        return assignment(self.assign(node), value, parts)

    def _binary(self, node: Node) -> Binary:
        """Adding something negative is written as a subtraction."""
        a, b = node.args
        if node.op is ops.ADD:
            if b.op is CONSTANT and self._is_inline_push(a):
                # Python adds two small numbers without making a new object.
                below, digit = map(self.expression, a.args)
                sign = "-" if b.value < 0 else "+"
                return below, "+", infix(digit, sign, literal(abs(b.value)))
            for first, second in (a, b), (b, a):
                if (taken := self._negated(second)) is not None:
                    return self.expression(first), "-", taken
        return self.expression(a), SYMBOLS[node.op], self.expression(b)

    def _is_inline_push(self, node: Node) -> bool:
        if node.op is not ops.ADD or node in self.variables:
            return False
        shifted = with_constant(node.args[0], ops.MUL)
        return bool(shifted and shifted[1] > 0 and node.args[1].op is INPUT)

    def _negated(self, node: Node) -> Expression | None:
        if node.op is CONSTANT:
            return literal(-node.value) if node.value < 0 else None
        product = node not in self.variables and with_constant(node, ops.MUL)
        if not product or product[1] >= 0:
            return None
        factor = self.expression(product[0])
        return factor if product[1] == -1 else infix(factor, "*", literal(-product[1]))

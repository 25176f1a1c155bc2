"""Writes an integer graph as statements: which values get a variable, and its name."""

from collections.abc import Callable, Container, Mapping, Sequence

from alucc.alu.closed_form.expressions import (
    MAX_CHAIN,
    SYMBOLS,
    Speller,
    is_negated_digit,
)
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import digit_name
from alucc.alu.optimize.rules.matching import is_condition, with_constant
from alucc.emit.body import BodyWriter
from alucc.emit.expression import Expression
from alucc.emit.statements import Assign, If, Return, Statement
from alucc.ir.graph import INPUT, Graph, Node, last_users, unchecked

# When a check faults, as a comparison with 0.
FAULTS = {ops.NONZERO: "==", ops.NONNEGATIVE: "<", ops.POSITIVE: "<="}
REJECT = Return(Expression("False"))

# For a value whose register holds another one.
_NUMBER_NAMES = {
    ops.ADD: "total",
    ops.MUL: "product",
    ops.DIV: "quotient",
    ops.FLOOR_DIV: "quotient",
    ops.MOD: "remainder",
    ops.MIN: "least",
    ops.MAX: "greatest",
    ops.ABS: "size",
    ops.SELECT: "choice",
}
# A bool never takes the name of a register, which is an int.
_CONDITION_NAMES = {
    ops.EQ: "equal",
    ops.NE: "differs",
    ops.GE: "at_least",
    ops.LT: "less",
    ops.AND: "both",
    ops.OR: "either",
}


def digit_names(length: int, used: Container[int]) -> list[str]:
    return [digit_name(at) if at in used else "_" for at in range(length)]


class IntegerWriter(Speller, BodyWriter):
    """`react` gives the statement for a fault at a line. Nodes in `names` get those."""

    max_operations = 8
    keeps_names = True

    def __init__(
        self,
        graph: Graph,
        react: Callable[[int], Statement],
        names: Mapping[Node, str] | None = None,
    ) -> None:
        inputs = {n: digit_name(n.value) for n in graph.nodes if n.op is INPUT}
        BodyWriter.__init__(self, graph.nodes, graph.outputs.values(), inputs)
        self.positions_used = {n.value for n in inputs if self._uses_left[n]}
        self._react = react
        self._outputs = {name: unchecked(node) for name, node in graph.outputs.items()}
        self._registers = {node: name for name, node in self._outputs.items()}
        self._last_users = last_users(graph.nodes)
        self._preferred = {**(names or {}), **self._registers}
        self._named = set(self._preferred)
        # Conditions that are kept as 0 or 1, and not as bools.
        self._numbers = set(self._registers)
        for node in graph.nodes:
            if node.op in (ops.AND, ops.OR) and not self._numbers.isdisjoint(node.args):
                self._numbers.add(node)
            if node.op is ops.DIV and not ops.fit_floats(a.range for a in node.args):
                self._named.update(map(unchecked, (node, *node.args)))

    def needs_variable(self, node: Node) -> bool:
        return node.op is ops.SELECT or node in self._named

    def is_repeatable(self, node: Node) -> bool:
        """`-d1` and `abs(d1)` need no name, nor does `d1 - 5` in its square."""
        user = self._last_users.get(node)
        is_squared = user and user.op is ops.MUL and user.args == (node, node)
        if is_squared and self._uses_left[node] == 2:
            return all(not arg.args or is_negated_digit(arg) for arg in node.args)
        is_size = node.op is ops.ABS and unchecked(node.args[0]).op is INPUT
        return is_size or is_negated_digit(node)

    def weight(self, node: Node, operands: Sequence[float]) -> float:
        if node.op in ops.ASSOCIATIVE and node.args[0].op is node.op:
            return max(operands) + self.max_operations / MAX_CHAIN
        if with_constant(node, ops.MUL) or self._last_users.get(node, node).op.is_check:
            # Horner's form is cut after a sum, and a test is not cut from its `if`.
            return min(1 + sum(operands), self.max_operations - 1)
        return 1 + sum(operands)

    def preferred_name(self, node: Node) -> str:
        if node in self._preferred:
            return self._preferred[node]
        if self._is_bool(node):
            return _CONDITION_NAMES.get(node.op, "fits")
        dividend = unchecked(node.args[0])
        if node.op is ops.DIV and (not dividend.args or dividend.name != node.name):
            return "quotient"
        # A register is left free for the value that it ends with.
        final = self._outputs.get(node.name)
        user = self._last_users.get(node, node)
        if final and final.args and node.index < final.index < user.index:
            return self.spare_names(node)[0]
        return node.name

    def spare_names(self, node: Node) -> Sequence[str]:
        if self._is_bool(node):
            return "holds", "also"
        user = self._last_users.get(node)
        if user and user.op is ops.DIV:
            return ("dividend" if unchecked(user.args[0]) is node else "divisor",)
        taken = node.op is ops.ADD and with_constant(node.args[1], ops.MUL)
        if taken and taken[1] < 0:
            return "difference", "total"
        return (_NUMBER_NAMES.get(node.op, "value"),)

    def number(self, node: Node) -> Expression:
        if unchecked(node) in self._numbers and unchecked(node) in self.variables:
            return self.expression(node)
        return super().number(node)

    def statement(self, node: Node) -> Statement:
        if node.op.is_check:
            return self._guard(node)
        name = self.take_name(node)
        if node.op is ops.SELECT:
            statement = self._choice(node, name)
        elif is_condition(node) and node in self._numbers:
            statement = Assign(name, super().number(node))
        else:
            statement = self._update(node, name) or Assign(name, self.spell(node))
        self.variables[node] = name
        return statement

    def _is_bool(self, node: Node) -> bool:
        return is_condition(node) and node not in self._numbers

    def _guard(self, check: Node) -> Statement:
        reaction = self._react(check.line)
        if ops.is_certain_fault(check):
            return reaction
        if check.op is ops.NONZERO:
            return If(self.test(check, holds=False), [reaction])
        return If(self.comparison(FAULTS[check.op], (check, 1)), [reaction])

    def _choice(self, node: Node, name: str) -> Statement:
        """An `if` with no `else`, where the variable holds one of the sides already."""
        flag, then, other = map(unchecked, node.args)
        for holds, new, old in (True, then, other), (False, other, then):
            if self.variables.get(old) == name:
                update = None if new in self.variables else self._update(new, name)
                change = update or Assign(name, self.number(new))
                return If(self.test(flag, holds), [change])
        return Assign(name, self.spell(node))

    def _update(self, node: Node, name: str) -> Assign | None:
        """The statement as `z += ...`, if it works on the value that `name` has."""
        if node.op is ops.ADD:
            terms, constant = self.terms((node, 1))
            rest = [(n, f) for n, f in terms if (self.variables.get(n), f) != (name, 1)]
            if len(rest) != len(terms) - 1:
                return None
            if constant <= 0 and all(factor < 0 for _, factor in rest):
                return Assign(
                    name, self.sum([(n, -f) for n, f in rest], -constant), "-"
                )
            return Assign(name, self.sum(rest, constant), "+")
        if node.op in (ops.MUL, ops.FLOOR_DIV, ops.MOD):
            a, b = node.args
            if self.variables.get(unchecked(a)) == name:
                return Assign(name, self.expression(b), SYMBOLS[node.op])
        return None

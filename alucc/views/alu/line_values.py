"""What each source line computes from the digits, for `explain --lines`."""

from collections.abc import Iterator
from typing import NamedTuple

from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.expressions import Speller
from alucc.alu.front.goal import REGISTERS
from alucc.alu.front.syntax import Instruction
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import lower
from alucc.alu.optimize.passes import collect_sums, simplified
from alucc.alu.optimize.rules.matching import is_constant
from alucc.emit.expression import Expression, Precedence
from alucc.ir.graph import CONSTANT, Graph, Node, unchecked
from alucc.ir.ranges import Range

# A longer value is called by its register and line from then on.
_MAX_LENGTH = 20
_MAX_DEPTH = 5


class LineValue(NamedTuple):
    """A dead line changes nothing, or feeds only values that are known without it."""

    instruction: Instruction
    text: str
    range: Range
    is_dead: bool


class _ShortSpeller(Speller):
    _depth = 0

    def spell(self, node: Node) -> Expression:
        if node.op is CONSTANT:
            return super().spell(node)._replace(text=str(node.range))
        if self._depth == _MAX_DEPTH:
            return Expression("...")
        self._depth += 1
        if node.op is ops.DIV:
            a, b = (self.expression(arg).binding(Precedence.UNARY) for arg in node.args)
            text = Expression(f"{a} / {b}", Precedence.PRODUCT)
        else:
            text = super().spell(node)
        self._depth -= 1
        return text


def line_values(analysis: Analysis) -> Iterator[LineValue]:
    instructions = analysis.program.instructions
    lowered = lower(analysis.program, analysis.goal.digit_range)
    lowered.graph.outputs = {str(at): node for at, node in enumerate(lowered.results)}
    graph = collect_sums(simplified(lowered.graph))
    results = [unchecked(node) for node in graph.outputs.values()]
    dead = _dead_lines(analysis, graph, results)
    speller = _ShortSpeller()
    for instruction, node in zip(instructions, results, strict=True):
        text = speller.expression(node).text
        if len(text) > _MAX_LENGTH:
            speller.variables[node] = f"{instruction.target}{instruction.span.line}"
        yield LineValue(instruction, text, node.range, instruction in dead)


def _dead_lines(
    analysis: Analysis, graph: Graph, results: list[Node]
) -> set[Instruction]:
    may_fault = {node.line for node in graph.nodes if node.op.is_check}
    registers: dict[str, Node | None] = dict.fromkeys(REGISTERS)
    steps = []
    for instruction, node in zip(analysis.program.instructions, results, strict=True):
        old = registers[instruction.target]
        steps.append((instruction, node, node is old if old else is_constant(node, 0)))
        registers[instruction.target] = node
    dead = set()
    needed: set[object] = {analysis.goal.register}
    for instruction, node, changes_nothing in reversed(steps):
        opcode, target, operand, span = instruction
        if span.line in may_fault:
            needed |= {target, operand}
        elif opcode == "inp":
            needed.discard(target)
        elif changes_nothing or target not in needed:
            dead.add(instruction)
        elif node.op is CONSTANT:
            needed.discard(target)
        elif opcode == "mov":
            needed = needed - {target} | {operand}
        else:
            needed.add(operand)
    return dead

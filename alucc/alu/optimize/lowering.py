"""From the syntax tree to the graph: a node for each operation, behind its checks."""

from typing import NamedTuple

from alucc.alu.front.goal import REGISTERS
from alucc.alu.front.syntax import Program
from alucc.alu.optimize import operations as ops
from alucc.ir.graph import Graph, Node, Op
from alucc.ir.ranges import Range
from alucc.ir.rewrite import Tick, no_tick

_OPERATIONS = {
    "add": ops.ADD,
    "mul": ops.MUL,
    "div": ops.DIV,
    "mod": ops.MOD,
    "eql": ops.EQ,
    "neq": ops.NE,
}


class Lowered(NamedTuple):
    graph: Graph
    # The value that each instruction leaves in its register.
    results: list[Node]


def digit_name(position: int) -> str:
    return f"d{position + 1}"


def lower(
    program: Program, inputs: Range, tick: Tick = no_tick, into: Graph | None = None
) -> Lowered:
    """Each input is taken to lie in `inputs`, and is keyed by its position."""
    graph = into or Graph(interned=False)
    registers = dict.fromkeys(REGISTERS, graph.constant(0))
    results = []
    position = 0
    for opcode, target, operand, span in program.instructions:
        tick()
        graph.line, graph.name = span.line, target
        if operand is None:
            result = graph.input(position, inputs)
            position += 1
        else:
            a = registers[target]
            is_register = isinstance(operand, str)
            b = registers[str(operand)] if is_register else graph.constant(int(operand))
            if opcode == "div":
                b = _checked(graph, ops.NONZERO, b, is_register)
            elif opcode == "mod":
                a = graph.make(ops.NONNEGATIVE, a)
                b = _checked(graph, ops.POSITIVE, b, is_register)
            result = b if opcode == "mov" else graph.make(_OPERATIONS[opcode], a, b)
        registers[target] = result
        results.append(result)
    graph.outputs = registers
    return Lowered(graph, results)


def _checked(graph: Graph, check: Op, operand: Node, is_register: bool) -> Node:
    if is_register or not ops.always_passes(check, operand.range):
        return graph.make(check, operand)
    return operand

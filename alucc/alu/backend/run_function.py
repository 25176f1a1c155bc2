"""Writes `run`, which is exact for any integers."""

from collections.abc import Iterator

from alucc.alu.analysis import Analysis
from alucc.alu.backend.integer_writer import FAULTS, IntegerWriter, digit_names
from alucc.alu.backend.sections import in_sections, stack_names
from alucc.alu.backend.validator import RUNTIME
from alucc.alu.closed_form.expressions import ONE, SYMBOLS, ZERO, truncation
from alucc.alu.front.goal import REGISTERS
from alucc.alu.front.syntax import Instruction
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import digit_name
from alucc.emit.expression import Expression, call, conditional, infix, literal
from alucc.emit.module import Module
from alucc.emit.statements import (
    BLANK,
    Assign,
    Block,
    Function,
    If,
    Origin,
    Raise,
    Return,
    Statement,
    Unpack,
    Verbatim,
)
from alucc.ir.graph import Node
from alucc.ir.ranges import EVERYTHING

_HARMLESS_ERROR = '''class AluError(ArithmeticError):
    """A fault, which this program cannot have."""'''


def add_run(module: Module, analysis: Analysis, optimize: bool) -> None:
    module.require("collections.abc", "Iterable")
    module.require("operator", "index")
    graph = analysis.optimized if optimize else analysis.lowered.graph
    used, body = _optimized(analysis) if optimize else _line_by_line(analysis)
    summary = "The final registers, for any integers."
    module.splice(RUNTIME, "Registers")
    if any(node.op.is_check for node in graph.nodes):
        module.splice(RUNTIME, "AluError")
        summary += " A fault raises AluError."
    else:
        module.add([Verbatim(_HARMLESS_ERROR, is_definition=True)])
    inputs = [instruction.span.line for instruction in analysis.program.inputs]
    names = digit_names(analysis.length, used)
    unpacked = Unpack(names, Expression("map(index, inputs)"), Origin(lines=inputs))
    advice = 'TypeError("pass integers one by one, as in run([1, 3])") from error'
    reading = [
        Block("try", [unpacked]),
        Block("except TypeError as error", [f"raise {advice}"]),
    ]
    signature = "run(inputs: Iterable[int]) -> Registers"
    module.add([Function(signature, summary, [*reading, *body])])


def _raising(line: int) -> Statement:
    return Raise(call("AluError", literal(line)))


def _optimized(analysis: Analysis) -> tuple[set[int], list[Statement]]:
    """The positions of the inputs that it reads, and the statements."""
    graph, stack = analysis.optimized, analysis.stack
    writer = IntegerWriter(graph, _raising, stack_names(graph, stack))
    statements = in_sections(_with_joint_guards(writer.write()), stack)
    if not ops.certain_fault(graph):
        results = [graph.outputs[register] for register in REGISTERS]
        registers = call("Registers", *map(writer.expression, results))
        statements += [BLANK] * bool(stack.base)
        statements.append(Return(registers, origin=Origin(results)))
    return writer.positions_used, statements


def _with_joint_guards(statements: list[Statement]) -> list[Statement]:
    """One `if` for the two ways in which a `mod` can fault."""
    joined: list[Statement] = []
    for each in statements:
        match *joined[-1:], each:
            case If(test, [Raise(error)], origin=first), If(other, [Raise(again)]) if (
                error == again
            ):
                origin = Origin([*first.nodes, *each.origin.nodes])
                joined[-1] = If(infix(test, "or", other), [Raise(error)], origin=origin)
            case _:
                joined.append(each)
    return joined


def _line_by_line(analysis: Analysis) -> tuple[set[int], list[Statement]]:
    statements: list[Statement] = [Assign("w = x = y = z", ZERO)]
    instructions, results = analysis.program.instructions, analysis.lowered.results
    for instruction, node in zip(instructions, results, strict=True):
        statements += _translated(instruction, node)
    statements += [BLANK, Return(Expression("Registers(w, x, y, z)"))]
    return set(range(analysis.length)), statements


def _translated(instruction: Instruction, node: Node) -> Iterator[Statement]:
    opcode, target, operand, span = instruction
    origin = Origin([node])
    if operand is None:
        digit = Expression(digit_name(node.value))
        yield from (BLANK, Assign(target, digit, "", f"line {span.line}", origin))
        return
    a = Expression(target)
    b = literal(operand) if isinstance(operand, int) else Expression(operand)
    if opcode == "mov":
        if operand != target:
            yield Assign(target, b, origin=Origin(lines=[span.line]))
        return
    for check, value in zip(node.args, (a, b), strict=True):
        if check.op.is_check:
            fault = _raising(span.line)
            if value is a or isinstance(operand, str):
                fault = If(infix(value, FAULTS[check.op], ZERO), [fault])
            yield fault._replace(origin=Origin([check]))
    if node.op is ops.DIV:
        divisors = node.args[1].range if isinstance(operand, int) else EVERYTHING
        yield Assign(target, truncation(a, b, (EVERYTHING, divisors)), origin=origin)
    elif node.op not in ops.OPPOSITE:
        yield Assign(target, b, SYMBOLS[node.op], origin=origin)
    elif operand == target:
        yield Assign(target, ONE if node.op is ops.EQ else ZERO, origin=origin)
    else:
        flag = conditional(infix(a, SYMBOLS[node.op], b), ONE, ZERO)
        yield Assign(target, flag, origin=origin)

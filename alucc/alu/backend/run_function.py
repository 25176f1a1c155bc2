"""Writes `run`, which is exact for any integers."""

from alucc.alu.analysis import Analysis
from alucc.alu.backend.integer_writer import (
    SYMBOLS,
    IntegerWriter,
    assignment,
    digit_names,
    guard,
    operation,
)
from alucc.alu.backend.sections import in_sections, preferred_names
from alucc.alu.front.goal import REGISTERS
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import digit_name
from alucc.emit.expression import Expression, call, literal, tuple_of
from alucc.emit.module import Module
from alucc.emit.statements import (
    BLANK,
    Assign,
    Comment,
    Function,
    Origin,
    Raise,
    Return,
    Statement,
    Unpack,
)
from alucc.ir.ranges import EVERYTHING


def add_run(module: Module, analysis: Analysis, optimize: bool) -> None:
    module.require("collections.abc", "Iterable")
    module.require("operator", "index")
    used, body = _optimized(analysis) if optimize else _line_by_line(analysis)
    inputs = [instruction.span.line for instruction in analysis.program.inputs]
    names = digit_names(analysis.length, used)
    unpacked = Unpack(names, Expression("map(index, inputs)"), Origin(lines=inputs))
    summary = "The final registers, for any integers. A fault raises AluError."
    signature = "run(inputs: Iterable[int]) -> Registers"
    module.add([Function(signature, summary, [unpacked, *body])])


def _raising(line: int) -> Statement:
    return Raise(call("AluError", literal(line)))


def _optimized(analysis: Analysis) -> tuple[set[int], list[Statement]]:
    """The positions of the inputs that it reads, and the statements."""
    graph = analysis.stages[-1].graph
    writer = IntegerWriter(graph, _raising, preferred_names(graph, analysis))
    lines = in_sections(writer.write(), analysis)
    if not ops.certain_fault(graph):
        results = [graph.outputs[register] for register in REGISTERS]
        values = tuple_of([writer.expression(result) for result in results])
        registers = call("tuple.__new__", Expression("Registers"), values)
        lines += [
            BLANK,
            Comment("The same as Registers(...), but quicker."),
            Return(registers, origin=Origin(results)),
        ]
    return writer.positions_used, lines


def _line_by_line(analysis: Analysis) -> tuple[set[int], list[Statement]]:
    lines: list[Statement] = [Assign("w = x = y = z", literal(0))]
    instructions, results = analysis.program.instructions, analysis.lowered.results
    for (opcode, target, operand, span), node in zip(
        instructions, results, strict=True
    ):
        if opcode == "inp":
            digit, note = Expression(digit_name(node.value)), f"line {span.line}"
            lines += [BLANK, Assign(target, digit, note=note, origin=Origin([node]))]
            continue
        a = Expression(target)
        b = literal(operand) if isinstance(operand, int) else Expression(str(operand))
        if opcode == "mov":
            lines += [Assign(target, b, origin=Origin(lines=[span.line]))] * (a != b)
            continue
        for check, value in zip(node.args, (a, b), strict=True):
            if check.op.is_check:
                tested = value if value is a or isinstance(operand, str) else None
                test = guard(check.op, tested, _raising(span.line))
                lines.append(test._replace(origin=Origin([check])))
        is_plain = node.op in (ops.ADD, ops.MUL, ops.MOD)
        parts = (a, SYMBOLS[node.op], b) if is_plain else None
        spans = EVERYTHING, (
            node.args[1].range if isinstance(operand, int) else EVERYTHING
        )
        value = operation(node.op, a, b, spans)
        if node.op in (ops.EQ, ops.NE) and operand == target:
            value = literal(int(node.op is ops.EQ))
        lines.append(assignment(target, value, parts)._replace(origin=Origin([node])))
    lines += [BLANK, Return(Expression("Registers(w, x, y, z)"))]
    return set(range(analysis.length)), lines

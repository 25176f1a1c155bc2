"""Writes `run`, which is exact for any integers."""

from alucc.alu.analysis import Analysis
from alucc.alu.backend.integer_writer import (
    SYMBOLS,
    IntegerWriter,
    assignment,
    guard,
    operation,
)
from alucc.alu.backend.layout import function, tidy, unpacking
from alucc.alu.backend.sections import in_sections, preferred_names
from alucc.alu.front.goal import REGISTERS
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import digit_name
from alucc.emit.expression import Expression, literal
from alucc.emit.module import Line, Module
from alucc.ir.graph import INPUT
from alucc.ir.ranges import EVERYTHING


def add_run(module: Module, analysis: Analysis, optimize: bool) -> None:
    module.require("collections.abc", "Iterable")
    module.require("operator", "index")
    used, body = _optimized(analysis) if optimize else _line_by_line(analysis)
    inputs = [instruction.span.line for instruction in analysis.program.inputs]
    unpacked = unpacking(analysis.length, used, "map(index, inputs)")
    module.add(
        function(
            "def run(inputs: Iterable[int]) -> Registers:",
            "The final registers, for any integers. A fault raises AluError.",
            [*(Line(text, (), inputs) for text in unpacked), *body],
        )
    )


def _raising(line: int) -> str:
    return f"raise AluError({line})"


def _optimized(analysis: Analysis) -> tuple[set[int], list[Line]]:
    """The positions of the inputs that it reads, and the statements."""
    graph = analysis.stages[-1].graph
    writer = IntegerWriter(graph, _raising, preferred_names(graph, analysis))
    lines = in_sections(writer.write(), analysis)
    if not ops.certain_fault(graph):
        results = [graph.outputs[register] for register in REGISTERS]
        values = ", ".join(writer.expression(result).text for result in results)
        lines += [
            Line(""),
            Line("# The same as Registers(...), but quicker."),
            Line(f"return tuple.__new__(Registers, ({values}))", results),
        ]
    return writer.positions_used, lines


def _line_by_line(analysis: Analysis) -> tuple[set[int], list[Line]]:
    lines = [Line("w = x = y = z = 0")]
    instructions, results = analysis.program.instructions, analysis.lowered.results
    for (_, target, operand, span), node in zip(instructions, results, strict=True):
        if node.op is INPUT:
            lines += [
                Line(""),
                Line(
                    f"{target} = {digit_name(node.value)}  # line {span.line}", [node]
                ),
            ]
            continue
        a = Expression(target)
        b = literal(operand) if isinstance(operand, int) else Expression(str(operand))
        for check, value in zip(node.args, (a, b), strict=True):
            if check.op.is_check:
                is_certain = value.text not in REGISTERS
                texts = guard(
                    check.op, None if is_certain else value, _raising(span.line)
                )
                lines += tidy(Line(text, [check]) for text in texts)
        parts = (
            (target, SYMBOLS[node.op], b.text)
            if node.op in (ops.ADD, ops.MUL, ops.MOD)
            else ()
        )
        spans = EVERYTHING, (
            node.args[1].range if isinstance(operand, int) else EVERYTHING
        )
        is_one = node.op is ops.EQ and operand == target
        value = literal(1) if is_one else operation(node.op, a, b, spans)
        lines += tidy([Line(assignment(target, value, parts), [node])])
    lines += [Line(""), Line("return Registers(w, x, y, z)")]
    return set(range(analysis.length)), lines

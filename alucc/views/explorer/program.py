"""What the page says about an ALU program, and what it needs to run a typed number."""

import ast
from typing import Any

from alucc.alu.analysis import Analysis
from alucc.alu.front.limits import MAX_VALUE_BITS
from alucc.alu.solver.answer import LimitReached, Solution
from alucc.diagnostics import counted
from alucc.ir.graph import CONSTANT
from alucc.ir.origins import Loss
from alucc.views.alu.answers import ANSWERS, answer_texts
from alucc.views.alu.requirements import requirements
from alucc.views.alu.summary import stack_summary
from alucc.views.explorer.arcs import draw_pairs


def program_parts(
    analysis: Analysis, answer: Solution | LimitReached, number: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """For the template, and for the script, to which large integers travel as text."""
    goal, required, drawing = (
        analysis.goal,
        requirements(analysis),
        draw_pairs(analysis),
    )
    known = answer_texts(answer, analysis.length)
    drawn = dict.fromkeys(arc.condition for arc in (drawing.arcs if drawing else ()))
    undrawn = [each for each in required if each.text not in drawn]
    header = {
        "size": counted(analysis.length, "digit"),
        "is_empty": isinstance(answer, Solution) and not answer.count,
        "answers": {name: known.get(name, "unknown") for name in ANSWERS},
        "limit": str(answer) if isinstance(answer, LimitReached) else "",
        "summary": stack_summary(analysis),
        "is_bent": bool(drawing and analysis.stack.flaw),
        "drawing": drawing,
        "requirements": undrawn,
    }
    program = {
        "instructions": {
            each.span.line: str(each) for each in analysis.program.instructions
        },
        "length": analysis.length,
        "digits": goal.digit_range,
        "register": goal.register,
        "value": str(goal.value),
        "maxBits": MAX_VALUE_BITS,
        "required": [(each.text, each.note) for each in required],
        "formulas": {
            text: _formula(ast.parse(text, mode="eval").body)
            for text in [*drawn, *(each.text for each in undrawn)]
        },
        "number": number,
    }
    return header, program


def copies(analysis: Analysis) -> dict[int, Loss]:
    """The lines that lowering answers with a node that it has already."""
    pairs = zip(analysis.program.instructions, analysis.lowered.results, strict=True)
    return {
        instruction.span.line: Loss(analysis.stages[0].name, node, is_copy=True)
        for instruction, node in pairs
        if node.line != instruction.span.line or node.op is CONSTANT
    }


def _formula(node: ast.expr) -> str | list[Any]:
    """An integer or a digit's name, or else an operation and its operands."""
    operands: list[ast.expr]
    match node:
        case ast.Constant(int(value)):
            return str(int(value))
        case ast.Name(name):
            return name
        case ast.Compare(left, [first, *ops], [right, *others]) if ops:
            chained = ast.Compare(left, [first], [right]), ast.Compare(
                right, ops, others
            )
            name, operands = "And", [*chained]
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            name, operands = type(op).__name__, [left, right]
        case ast.BoolOp(op, operands):
            name = type(op).__name__
        case ast.UnaryOp(op, operand):
            name, operands = type(op).__name__, [operand]
        case ast.IfExp(test, then, other):
            name, operands = "If", [test, then, other]
        case ast.Subscript(table, position):
            name, operands = "Item", [table, position]
        case ast.Tuple(operands):
            name = "Tuple"
        case ast.Call(ast.Name(name), operands):
            pass
        case _:
            raise AssertionError(f"the page cannot evaluate {ast.unparse(node)}")
    return [name, *map(_formula, operands)]

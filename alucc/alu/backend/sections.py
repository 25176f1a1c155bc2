"""The comments that tie generated statements to source lines."""

from bisect import bisect_right
from collections.abc import Callable

from alucc.alu.analysis import Analysis
from alucc.alu.optimize.lowering import digit_name
from alucc.alu.optimize.operations import MOD, SELECT
from alucc.alu.optimize.stack import Chunk
from alucc.emit.statements import (
    BLANK,
    Comment,
    Statement,
)
from alucc.ir.graph import CONSTANT, Graph, Node


def preferred_names(graph: Graph, analysis: Analysis) -> dict[Node, str]:
    """For the values that end a section, and for the top of a stack that is popped."""
    if analysis.stack.base:
        chunks = analysis.stack.chunks
        names = {(SELECT, c.stack.line): chunks[-1].stack.name for c in chunks}
        names |= {(MOD, c.top.line): "top" for c in chunks if c.pops and c.top}
        return {n: names[n.op, n.line] for n in graph.nodes if (n.op, n.line) in names}
    starts = [instruction.span.line for instruction in analysis.program.inputs]
    return {
        arg: arg.name
        for node in graph.nodes
        for arg in node.args
        if arg.args and not arg.op.is_check
        if bisect_right(starts, arg.line) != bisect_right(starts, node.line)
    }


def in_sections(statements: list[Statement], analysis: Analysis) -> list[Statement]:
    """Puts a comment wherever the title of the source line changes."""
    title_at = _titles(analysis)
    result: list[Statement] = []
    current = None
    for statement in statements:
        node = statement.origin.nodes[0]
        if (title := title_at(node.line)) != current and node.op is not CONSTANT:
            result += [BLANK, Comment(title)]
            current = title
        result.append(statement)
    return result


def _titles(analysis: Analysis) -> Callable[[int], str]:
    """For a source line, a title: of its chunk, or else of the lines up to an `inp`."""
    program, stack = analysis.program, analysis.stack
    chunks = stack.chunks if stack.base else []
    titles = {c.first_line: _chunk_title(c) for c in chunks}
    lines = [instruction.span.line for instruction in program.instructions]
    after = bisect_right(lines, chunks[-1].last_line if chunks else 0)
    inputs = [each.span.line for each in program.inputs]
    firsts = [
        index
        for index in range(after, len(lines))
        if index == after or program.instructions[index].opcode == "inp"
    ]
    for first, end in zip(firsts, [*firsts[1:], len(lines)], strict=False):
        title = _lines(lines[first], lines[end - 1])
        if program.instructions[first].opcode == "inp":
            title += f": read {digit_name(bisect_right(inputs, lines[first]) - 1)}"
        titles[lines[first]] = f"{title}."
    starts = sorted(titles)
    return lambda line: titles[starts[max(0, bisect_right(starts, line) - 1)]]


def _lines(first: int, last: int) -> str:
    return f"Line {first}" if first == last else f"Lines {first}-{last}"


def _chunk_title(chunk: Chunk) -> str:
    name = digit_name(chunk.position)
    action = (
        f"pop, and push again unless {name}" if chunk.pops else f"push {name} unless it"
    )
    return f"{_lines(chunk.first_line, chunk.last_line)}: {action} matches."

"""The comments and names that show a stack in generated statements."""

from bisect import bisect_right

from alucc.alu.closed_form.spelling import plus
from alucc.alu.closed_form.stack import Stack
from alucc.alu.optimize.chunks import Chunk
from alucc.alu.optimize.lowering import digit_name
from alucc.alu.optimize.operations import ADD, MOD, MUL
from alucc.alu.optimize.rules.matching import with_constant
from alucc.emit.statements import BLANK, Comment, Statement
from alucc.ir.graph import Graph, Node


def stack_names(graph: Graph, stack: Stack) -> dict[Node, str]:
    """For the stack after each chunk, and for the top that a pop takes."""
    if not stack.base:
        return {}
    names = {(c.stack.op, c.stack.line): stack.register for c in stack.chunks}
    names |= {(MOD, c.top.line): "top" for c in stack.chunks if c.pops and c.top}
    last = {(n.op, n.line): n for n in graph.nodes if (n.op, n.line) in names}
    named = {node: names[place] for place, node in last.items()}
    for node in graph.nodes:
        shifted = with_constant(node, MUL)
        if shifted and shifted[0].op is ADD and shifted[1] == stack.base:
            # The stack between two plain pushes.
            named[shifted[0]] = stack.register
    return named


def in_sections(statements: list[Statement], stack: Stack) -> list[Statement]:
    """Puts a title above the statements of each chunk. Other programs need none."""
    if not stack.base:
        return [BLANK, *statements] if statements else []
    ends = [chunk.last_line for chunk in stack.chunks]
    result: list[Statement] = []
    done = 0
    for statement in statements:
        reached = bisect_right(ends, statement.origin.nodes[0].line - 1) + 1
        if reached > done:
            chunks = stack.chunks[done:reached]
            is_past = reached > len(ends)
            title = "After the stack." if is_past else _title(chunks)
            result += [BLANK, Comment(title)]
            done = reached
        result.append(statement)
    return result


def _title(chunks: list[Chunk]) -> str:
    """Of the last of these, and of the plain pushes that are one sum with it."""
    last = chunks[-1]
    name, first = digit_name(last.position), last
    if last.pops:
        action = f"pop, and push again unless {name} matches"
    elif last.check is not None:
        action = f"push {name} unless it matches"
    elif (first := chunks[0]) is last:
        action = f"push {plus(name, last.offset)}"
    else:
        word = "and" if len(chunks) == 2 else "through"
        action = f"push {digit_name(first.position)} {word} {name}"
    return f"Lines {first.first_line}-{last.last_line}: {action}."

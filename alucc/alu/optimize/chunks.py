"""Finds the chunks of a stack program on the optimized graph.

A chunk is a value `below * base + digit + offset if top + check != digit else below`,
where `top` is the stack's remainder, and `below` is the stack or, in a pop, its
quotient. Names, order and padding have left no trace by then. People who shorten a
program drop the tests of pushes, and a run of such plain pushes is one sum.
"""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from alucc.alu.front.goal import Goal
from alucc.alu.front.limits import MAX_FOLDED_BITS
from alucc.alu.front.syntax import Program
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.linear import MAX_STEPS, Sum, Weighted, linear_form, summands
from alucc.alu.optimize.rules.matching import is_constant, with_constant
from alucc.ir.graph import INPUT, Graph, Node, unchecked

# A plain push is a product and two sums.
_STEPS_A_PUSH = 3
# In bits. A long run of pushes in a wider base would take quadratic time to follow.
_WIDEST_BASE = 16


class Chunk(NamedTuple):
    """A plain push has no `check`, and its `stack` is that after its whole run."""

    position: int
    first_line: int
    last_line: int
    pops: bool
    check: int | None
    offset: int
    # The nodes of the old top and of the new stack. The empty stack has no top.
    top: Node | None
    stack: Node

    @property
    def lines(self) -> range:
        return range(self.first_line, self.last_line + 1)


def find_chunks(program: Program, graph: Graph, goal: Goal) -> tuple[int, list[Chunk]]:
    """The base, which is 0 if it never shows, and the chunks of the first digits."""
    base = 0
    chunks: list[Chunk] = []
    for node in graph.nodes:
        if node.op is not ops.SELECT or not (found := _tested_chunk(node)):
            continue
        chunk, own_base, old = found
        if not old and not chunks and not chunk.position:
            chunks.append(chunk)
        elif old and base in (0, own_base):
            pushes = _plain_pushes(chunks, chunk.position, old, own_base, goal)
            if pushes is not None:
                base = own_base
                chunks += [*pushes, chunk]
    if base:
        result = unchecked(graph.outputs[goal.register])
        chunks += _plain_pushes(chunks, len(program.inputs), result, base, goal) or []
    chunks = list(_with_lines(program, chunks, stack_register(graph, chunks, goal)))
    if chunks and (divisor := _idle_divisor(program, chunks[0])):
        return base or divisor, [chunks[0]._replace(pops=True), *chunks[1:]]
    return base, chunks


def stack_register(graph: Graph, chunks: list[Chunk], goal: Goal) -> str:
    if not chunks or unchecked(graph.outputs[goal.register]) is chunks[-1].stack:
        return goal.register
    return chunks[-1].stack.name


def _tested_chunk(node: Node) -> tuple[Chunk, int, Node | None] | None:
    """The chunk, its base and the stack before it, or 0 and None if that is empty."""
    flag, pushed, below = map(unchecked, node.args)
    if flag.op not in (ops.EQ, ops.NE):
        return None
    if flag.op is ops.EQ:
        pushed, below = below, pushed
    terms, offset = _form_above(below, pushed)
    base = terms.pop(below, 0)
    digit = next(iter(terms), node)
    if terms != {digit: 1} or digit.op is not INPUT:
        return None
    terms, check = linear_form([(flag.args[0], 1), (flag.args[1], -1)])
    if abs(sign := -terms.pop(digit, 0)) != 1:
        return None
    top = next(iter(terms), None)
    chunk = Chunk(digit.value, 0, node.line, False, check * sign, offset, top, node)
    if top is None:
        return (chunk, 0, None) if is_constant(below, 0) else None
    remainder = with_constant(top, ops.MOD)
    if terms != {top: sign} or not remainder or remainder[1] != base or base < 2:
        return None
    if below is (old := unchecked(remainder[0])):
        return chunk, base, old
    quotient = with_constant(below, ops.FLOOR_DIV)
    if quotient and (unchecked(quotient[0]), quotient[1]) == (old, base):
        return chunk._replace(pops=True), base, old
    return None


def _plain_pushes(
    earlier: list[Chunk], end: int, stack: Node, base: int, goal: Goal
) -> list[Chunk] | None:
    """The pushes of the digits up to `end` that lead from the `earlier` to `stack`."""
    below = earlier[-1].stack if earlier else None
    if end <= len(earlier):
        return [] if end == len(earlier) and stack is below else None
    terms, constant = _form_above(below, stack, end - len(earlier), base)
    factors = {term.value: f for term, f in terms.items() if term.op is INPUT}
    pushes, factor = [], 1
    for position in reversed(range(len(earlier), end)):
        if factors.pop(position, 0) != factor:
            return None
        # Any offsets that add up are exact. These fit the base, if any do.
        lowest = goal.digits[0]
        offset = (constant + lowest) % base - lowest
        offset = offset if position > len(earlier) else constant
        pushes.append(Chunk(position, 0, 0, False, None, offset, None, stack))
        constant, factor = (constant - offset) // base, factor * base
    others = {term: f for term, f in terms.items() if term.op is not INPUT}
    fits = not factors and others == ({below: factor} if below else {})
    return pushes[::-1] if fits else None


def _form_above(below: Node | None, stack: Node, pushes: int = 1, base: int = 0) -> Sum:
    def parts(node: Node) -> Weighted | None:
        return None if node is below else summands(node)

    steps = MAX_STEPS + _STEPS_A_PUSH * pushes
    bits = MAX_FOLDED_BITS + min(base.bit_length(), _WIDEST_BASE) * pushes
    return linear_form([(stack, 1)], parts, steps, most_bits=bits)


def _with_lines(
    program: Program, chunks: list[Chunk], register: str
) -> Iterator[Chunk]:
    """A chunk ends where the stack's register gets its value, and the next one starts."""
    lines = [instruction.span.line for instruction in program.instructions]
    reads = [*(each.span.line for each in program.inputs), lines[-1] + 1]
    start = 0
    for chunk in chunks:
        end = bisect_left(lines, chunk.last_line)
        if chunk.check is None:
            end = bisect_left(lines, reads[chunk.position + 1]) - 1
        elif not chunk.top:
            # The first value is added to an empty stack, which leaves no node.
            later = range(end, len(lines))
            end = next(
                (n for n in later if program.instructions[n].target == register), end
            )
        start = min(start, len(lines) - 1)
        end = max(start, end)
        yield chunk._replace(first_line=lines[start], last_line=lines[end])
        start = end + 1


def _idle_divisor(program: Program, first: Chunk) -> int:
    """The base by which the first chunk pops. On an empty stack that leaves no node."""
    operands: dict[str, set[int]] = {"div": set(), "mod": set()}
    for opcode, _, operand, span in program.instructions:
        if first.check is None or span.line > first.last_line:
            break
        if opcode in operands and isinstance(operand, int) and operand > 1:
            operands[opcode].add(operand)
    return max(operands["div"] & operands["mod"], default=0)

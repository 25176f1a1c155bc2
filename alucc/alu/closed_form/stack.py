"""Pairs the chunks of a stack program, and proves that the pairs decide validity."""

from bisect import bisect_right
from typing import NamedTuple

from alucc.alu.closed_form.conditions import Condition
from alucc.alu.front.goal import Goal
from alucc.alu.front.syntax import Program
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.chunks import Chunk, find_chunks, stack_register
from alucc.alu.optimize.lowering import digit_name
from alucc.ir.graph import Graph, unchecked
from alucc.ir.ranges import Range


class Pair(NamedTuple):
    push: Chunk
    pop: Chunk

    @property
    def condition(self) -> Condition:
        """What keeps the pop from pushing again."""
        minus, plus = tuple(range(0, -10, -1)), tuple(range(10))
        tables = (self.push.position, minus), (self.pop.position, plus)
        assert self.pop.check is not None
        gap = self.push.offset + self.pop.check
        return Condition(tables, 0, gap, gap, False, self.pop.first_line)


class Flaw(NamedTuple):
    line: int
    reason: str


class Stack(NamedTuple):
    """Without a `flaw`, a number is valid exactly when it meets each pair's condition."""

    base: int
    register: str
    chunks: list[Chunk]
    pairs: list[Pair]
    flaw: Flaw | None

    def depths(self) -> dict[Pair, int]:
        """How many pairs lie around each."""
        depths: dict[Pair, int] = {}
        around: list[Pair] = []
        for pair in reversed(self.pairs):
            while around and around[-1].push.position > pair.pop.position:
                around.pop()
            depths[pair] = len(around)
            around.append(pair)
        return depths


def recognize_stack(program: Program, graph: Graph, goal: Goal) -> Stack:
    """`graph` holds for any integers."""
    base, chunks = find_chunks(program, graph, goal)
    register = stack_register(graph, chunks, goal)
    pairs, pushes, flaws = [], [], []
    for chunk in chunks:
        if not chunk.pops:
            pushes.append(chunk)
        elif pushes:
            pairs.append(Pair(pushes.pop(), chunk))
        else:
            flaws.append(Flaw(chunk.first_line, "it pops an empty stack"))
        if reason := _unsafe(chunk, base, goal):
            flaws.append(Flaw(chunk.first_line, reason))
    if len(chunks) < len(program.inputs) or not chunks:
        flaws.append(_no_chunk(program, graph, len(chunks)))
        return Stack(base, register, chunks, pairs, flaws[0])
    flaws += [
        Flaw(push.first_line, f"{digit_name(push.position)} is pushed and never popped")
        for push in pushes
    ]
    result = unchecked(graph.outputs[goal.register])
    if result is not chunks[-1].stack or goal.value:
        reason = f"{goal.ending} does not say that the stack is empty"
        flaws.append(Flaw(max(result.line, chunks[-1].last_line), reason))
    stacks = {chunk.stack for chunk in chunks}
    flaws += [
        Flaw(node.line, "it may fault for a reason other than the stack")
        for node in graph.nodes
        if node.op.is_check
        and not (node.op is ops.NONNEGATIVE and unchecked(node) in stacks)
    ]
    return Stack(base, register, chunks, pairs, min(flaws, default=None))


def _no_chunk(program: Program, graph: Graph, position: int) -> Flaw:
    """For the first digit from here on that is tested, since others may be plain pushes."""
    pattern = "compared with the top of a stack and then pushed"
    reads = [each.span.line for each in program.inputs]
    if not reads:
        return Flaw(program.instructions[0].span.line, f"nothing is {pattern}")
    tests = (n.line for n in graph.nodes if n.op in (ops.EQ, ops.NE))
    line = next((line for line in tests if line > reads[position]), 0)
    if any(node.op is ops.SELECT for node in graph.nodes):
        position = max(position, bisect_right(reads, line) - 1)
    return Flaw(reads[position], f"{digit_name(position)} is not {pattern}")


def _unsafe(chunk: Chunk, base: int, goal: Goal) -> str | None:
    """Why the chunk may not leave the stack as deep as it seems to."""
    name, digits = digit_name(chunk.position), goal.digit_range
    pushed = digits.plus(Range(chunk.offset, chunk.offset))
    value = f"the value that {name} pushes, {pushed}, "
    if pushed.low < 1:
        return value + ("can be 0" if pushed.holds(0) else "is negative")
    if chunk.pops:
        return None
    if base and pushed.high >= base:
        return value + f"can reach {base} and carry"
    if chunk.check is not None and not digits.misses(
        Range(chunk.check, chunk.check + (base - 1 if chunk.top else 0))
    ):
        return f"{name} can match the top, which skips its push"
    return None

"""Recognizes the push/pop stack on the optimized graph, and proves its pairs.

A chunk is a value `below * base + digit + offset if top + check != digit else below`,
where `top` is the stack's remainder, and `below` is the stack or, in a pop, its
quotient. Names, order and padding have left no trace by then.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from alucc.alu.closed_form.conditions import Condition
from alucc.alu.front.goal import Goal
from alucc.alu.front.syntax import Program
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import digit_name
from alucc.alu.optimize.rules.matching import is_comparison, is_constant, with_constant
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node, Op, unchecked
from alucc.ir.ranges import Range

_MAX_TERMS = 32


class Chunk(NamedTuple):
    position: int
    first_line: int
    last_line: int
    pops: bool
    check: int
    offset: int
    # The nodes of the old top and of the new stack. The empty stack has no top.
    top: Node | None
    stack: Node

    @property
    def lines(self) -> range:
        return range(self.first_line, self.last_line + 1)


class Pair(NamedTuple):
    push: Chunk
    pop: Chunk

    @property
    def condition(self) -> Condition:
        """What keeps the pop from pushing again."""
        minus, plus = tuple(range(0, -10, -1)), tuple(range(10))
        tables = (self.push.position, minus), (self.pop.position, plus)
        gap = self.push.offset + self.pop.check
        return Condition(tables, 0, gap, gap, False, self.pop.first_line)


class Flaw(NamedTuple):
    line: int
    reason: str


class Stack(NamedTuple):
    """Without a `flaw`, a number is valid exactly when it meets each pair's condition."""

    base: int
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
    base, chunks = _find_chunks(program, graph)
    pairs, pushes, flaws = [], [], []
    for chunk in chunks:
        if reason := _unsafe(chunk, base, goal):
            flaws.append(Flaw(chunk.first_line, reason))
        if not chunk.pops:
            pushes.append(chunk)
        elif pushes:
            pairs.append(Pair(pushes.pop(), chunk))
        else:
            flaws.append(Flaw(chunk.first_line, "it pops an empty stack"))
    if len(chunks) < len(program.inputs) or not chunks:
        unmatched = (program.inputs[len(chunks) :] or program.instructions)[0]
        what = digit_name(len(chunks)) if program.inputs else "nothing"
        verb = "is not" if program.inputs else "is"
        reason = f"{what} {verb} compared with the top of a stack and then pushed"
        return Stack(
            base, chunks, pairs, [*flaws, Flaw(unmatched.span.line, reason)][0]
        )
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
    return Stack(base, chunks, pairs, min(flaws, default=None))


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
    if not digits.misses(
        Range(chunk.check, chunk.check + (base - 1 if chunk.top else 0))
    ):
        return f"{name} can match the top, which skips its push"
    return None


def _find_chunks(program: Program, graph: Graph) -> tuple[int, list[Chunk]]:
    base = 0
    chunks: list[Chunk] = []
    for node in graph.nodes:
        previous = chunks[-1] if chunks else None
        if node.op is ops.SELECT and (found := _match(node, previous)):
            own_base, chunk = found
            if base in (0, own_base) and (own_base > 1 or not previous):
                base = own_base
                chunks.append(chunk)
    return base, list(_with_lines(program, chunks))


def _with_lines(program: Program, chunks: list[Chunk]) -> Iterator[Chunk]:
    """A chunk ends where the stack's register gets its value, and the next one starts."""
    unread = iter(program.instructions)
    for chunk in chunks:
        lines = []
        for _, target, _, span in unread:
            lines.append(span.line)
            # The first value is added to an empty stack, which leaves no node.
            is_stored = chunk.top or target == chunks[-1].stack.name
            if span.line >= chunk.last_line and is_stored:
                break
        lines = lines or [chunk.last_line]
        yield chunk._replace(first_line=lines[0], last_line=lines[-1])


def _match(node: Node, previous: Chunk | None) -> tuple[int, Chunk] | None:
    """The base, which is 0 if it does not show yet, and the chunk after `previous`."""
    flag, pushed, below = map(unchecked, node.args)
    if not is_comparison(flag):
        return None
    if flag.op is ops.EQ:
        pushed, below = below, pushed
    position = previous.position + 1 if previous else 0
    terms, offset = _linear([(pushed, 1)])
    base = terms.pop(below, 0)
    digit = next(iter(terms), node)
    if terms != {digit: 1} or digit.op is not INPUT or digit.value != position:
        return None
    terms, check = _linear([(flag.args[0], 1), (flag.args[1], -1)])
    sign = -terms.pop(digit, 0)
    top = next(iter(terms), None)
    pops = False
    if previous:
        pops = _is_of(below, ops.FLOOR_DIV, previous.stack, base)
        fits = (
            top and terms == {top: sign} and _is_of(top, ops.MOD, previous.stack, base)
        )
        if not fits or not (pops or below is previous.stack):
            return None
    elif terms or not is_constant(below, 0):
        return None
    if abs(sign) != 1:
        return None
    return base, Chunk(position, 0, node.line, pops, check * sign, offset, top, node)


def _is_of(node: Node, op: Op, stack: Node, base: int) -> bool:
    found = with_constant(node, op)
    return bool(found and unchecked(found[0]) is stack and found[1] == base)


def _linear(pending: list[tuple[Node, int]]) -> tuple[dict[Node, int], int]:
    """A short sum of multiples, as its terms and its constant."""
    terms: Counter[Node] = Counter()
    constant = 0
    for node, factor in pending:
        node = unchecked(node)
        if node.op is CONSTANT:
            constant += node.value * factor
        elif len(pending) < _MAX_TERMS and node.op is ops.ADD:
            pending += [(arg, factor) for arg in node.args]
        elif len(pending) < _MAX_TERMS and (product := with_constant(node, ops.MUL)):
            pending.append((product[0], product[1] * factor))
        else:
            terms[node] += factor
    return {node: factor for node, factor in terms.items() if factor}, constant

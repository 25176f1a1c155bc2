"""The strategy of splitting: a question for each value that makes the program linear.

A product, a quotient or a remainder of two unknowns has no closed form. It has one once
a factor, the divisor or the quotient is fixed, and often few values are possible.
"""

from collections.abc import Callable, Iterator, Sequence
from math import isqrt, prod
from typing import NamedTuple

import numpy as np

from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.closed_form.question import Question
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.linear import build, linear_form
from alucc.alu.solver.asking import polished
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.by_cases import solve_cases
from alucc.alu.solver.strategies import Findings
from alucc.diagnostics import counted
from alucc.ir.graph import INPUT, Graph, Node
from alucc.ir.ranges import Range
from alucc.ir.rewrite import Rewrites, RewritingGraph

_ACTIVITY = "splitting"
_NONLINEAR = ops.MUL, ops.DIV, ops.FLOOR_DIV, ops.MOD
# A question takes milliseconds, so that these fit in the usual budget.
_MOST_QUESTIONS = 10_000
# A search tries this many numbers in the time of one question.
_NUMBERS_A_QUESTION = 50_000
# NumPy is loaded by now, so plain Python should give way to it much sooner.
_EFFORT = 0.05
# A fixed quotient leaves two inequalities on both unknowns, which may be too hard. So
# a divisor is fixed instead, unless it has this many more values.
_QUOTIENT_COST = 200
# Trial divisions between two looks at the clock.
_BLOCK = 1 << 18


class _Split(NamedTuple):
    """`fixed` takes a new graph, the copy of `node` in it, and one of the values. It
    adds checks that only that value passes, and gives what the node then equals."""

    node: Node
    values: Sequence[int]
    fixed: Callable[[Graph, Node, int], Node]
    extra_cost: int = 0


class _Fixing(RewritingGraph):
    def __init__(self, split: _Split, value: int) -> None:
        super().__init__(Rewrites())
        self._split = split
        self._value = value

    def copy(self, node: Node) -> Node:
        copy = super().copy(node)
        if node is self._split.node:
            return self._split.fixed(self, copy, self._value)
        return copy


def solve_by_splitting(question: Question, budget: Budget) -> Findings:
    numbers = len(question.digits) ** question.length
    most = min(_MOST_QUESTIONS, numbers // _NUMBERS_A_QUESTION)
    if not any(_nonlinear(question.graph)):
        raise TooHard
    asked = 0
    for linear in _linear_questions(question, most, budget):
        asked += 1
        yield from solve_cases(linear, budget, _EFFORT)
    return f"splitting into {counted(asked, 'question')} in closed form"


def _linear_questions(
    question: Question, most: int, budget: Budget
) -> Iterator[Question]:
    """At most so many. Each value gets an equal share, so that too many show at once."""
    if not (splits := list(_splits(question, budget))):
        yield question
        return
    split = min(splits, key=lambda each: len(each.values) + each.extra_cost)
    if len(split.values) > most:
        raise TooHard
    tick = budget.ticker(_ACTIVITY)
    for value in split.values:
        graph = _Fixing(split, value).copy_of(question.graph, tick=tick)
        narrower = polished(question._replace(graph=graph), budget)
        share = most // len(split.values)
        yield from _linear_questions(narrower, share, budget)


def _splits(question: Question, budget: Budget) -> Iterator[_Split]:
    """The ways to make linear an operation on two unknowns."""
    required = question.required_ranges(budget.ticker(_ACTIVITY))
    for node in _nonlinear(question.graph):
        budget.tick(_ACTIVITY)
        a, b = node.args
        for operand in (a, b) if node.op is ops.MUL else (b,):
            if (values := _listed(required[operand.index])) is not None:
                yield _Split(operand, values, _fixed_value)
        if node.op is ops.MUL and required[node.index] == ops.ZERO:
            yield _Split(node, range(2), _first_zero_factor)
        elif node.op is ops.MUL:
            yield from _by_divisor(node, required, budget)
        else:
            yield from _by_quotient(node, required[node.index])


def _nonlinear(graph: Graph) -> Iterator[Node]:
    """But for those on one digit or by flags, which case analysis can take."""
    # A bit for each digit that a node depends on, other than through flags.
    digits: dict[Node, int] = {}
    for node in graph.nodes:
        own = 1 << node.value if node.op is INPUT else 0
        for arg in node.args:
            own |= digits[arg]
        digits[node] = 0 if node.range.within(ops.FLAG) else own
        if node.op in _NONLINEAR and own.bit_count() > 1:
            unknowns = node.args if node.op is ops.MUL else node.args[1:]
            if all(digits[arg] for arg in unknowns):
                yield node


def _listed(span: Range) -> range | None:
    low, high = span
    if isinstance(low, float) or isinstance(high, float):
        return None
    return range(low, high + 1) if high - low < _MOST_QUESTIONS else None


def _fixed_value(graph: Graph, node: Node, value: int) -> Node:
    graph.make(ops.POSITIVE, graph.make(ops.EQ, node, graph.constant(value)))
    return graph.constant(value)


def _first_zero_factor(graph: Graph, product: Node, side: int) -> Node:
    if side:
        graph.make(ops.NONZERO, product.args[0])
    return _fixed_value(graph, product.args[side], 0)


def _by_divisor(node: Node, required: list[Range], budget: Budget) -> Iterator[_Split]:
    """A factor of a product that must have one value is among that value's divisors."""
    low, high = required[node.index]
    if low != high or not 0 < (size := abs(int(low))) < 1 << 63:
        return
    factor, other = node.args
    ends = [max(map(abs, required[arg.index])) for arg in node.args]
    # The smaller factor is below this.
    end = int(min(isqrt(size), *ends)) + 1
    divisors = set()
    for start in range(1, end, _BLOCK):
        budget.tick(_ACTIVITY)
        trials = np.arange(start, min(start + _BLOCK, end))
        for small in trials[size % trials == 0].tolist():
            divisors |= {small, -small, size // small, -size // small}
    values = [
        divisor
        for divisor in sorted(divisors)
        if required[factor.index].holds(divisor)
        and required[other.index].holds(int(low) // divisor)
    ]
    yield _Split(factor, values, _fixed_value)


def _by_quotient(node: Node, required: Range) -> Iterator[_Split]:
    """Where the signs are known: a quotient q shows that 0 <= |a| - q |b| < |b|."""
    a, b = (arg.range for arg in node.args)
    # Only truncation takes the dividend's sign apart.
    truncates = node.op is ops.DIV
    signs = [-1 if truncates and span.low < 0 else 1 for span in (a, b)]
    sizes = [
        span.times(Range(sign, sign)) for span, sign in zip((a, b), signs, strict=True)
    ]
    if sizes[1].low <= 0 or (truncates and sizes[0].low < 0):
        return
    assert ops.FLOOR_DIV.bounds
    quotients = ops.FLOOR_DIV.bounds(*sizes)
    if node.op is not ops.MOD:
        signed = required if prod(signs) > 0 else required.negated()
        quotients = quotients.intersection(signed)

    def fixed(graph: Graph, copy: Node, quotient: int) -> Node:
        def combined(of_a: int, of_b: int) -> Node:
            factors = of_a * signs[0], of_b * signs[1]
            return build(
                graph, linear_form(zip(copy.args, factors, strict=True), steps=0)
            )

        rest = graph.make(ops.NONNEGATIVE, combined(1, -quotient))
        graph.make(ops.POSITIVE, combined(-1, quotient + 1))
        return rest if node.op is ops.MOD else graph.constant(quotient * prod(signs))

    if (values := _listed(quotients)) is not None:
        yield _Split(node, values, fixed, _QUOTIENT_COST)

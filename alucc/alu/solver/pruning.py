"""The strategy of pruning: fixes the weightiest digits first, and lets ranges decide.

It suits a result that rises or falls steadily with one long number, such as a square.
Whatever the other digits are, most choices of a digit then miss, or are sure to hit.
"""

from math import inf

from alucc.alu.closed_form.number_sets import Domains, NumberSet, free_parts
from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.closed_form.question import Question
from alucc.alu.optimize import operations as ops
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.strategies import Findings
from alucc.ir.graph import CONSTANT, INPUT, Node
from alucc.ir.ranges import Range

# One long number leaves a few for each root. Two leave more with every digit.
_MOST_UNDECIDED = 60
# Nodes times digits. Weighing the digits takes that long, and this is half a second.
_MOST_SIZE = 200_000


def solve_by_pruning(question: Question, budget: Budget) -> Findings:
    if len(question.graph.nodes) * question.length > _MOST_SIZE:
        raise TooHard
    everything: Domains = dict.fromkeys(range(question.length), question.digits)
    undecided = [everything]
    for position in _weightiest_first(question, everything, budget):
        boxes = [{**box, position: (d,)} for box in undecided for d in question.digits]
        undecided = []
        for box in boxes:
            verdict = _verdict(question, _ranges(question, box, budget))
            if verdict:
                yield NumberSet.of(free_parts(box))
            elif verdict is None:
                undecided.append(box)
            if len(undecided) > _MOST_UNDECIDED:
                raise TooHard
    if undecided:
        raise TooHard
    return "pruning by ranges, digit by digit"


def _ranges(question: Question, box: Domains, budget: Budget) -> dict[Node, Range]:
    """What each node can be, with each digit confined as the box says."""
    ranges: dict[Node, Range] = {}
    for node in question.graph.nodes:
        budget.tick("pruning")
        if node.op is INPUT:
            span = Range(box[node.value][0], box[node.value][-1])
        elif node.op is CONSTANT:
            span = node.range
        else:
            assert node.op.bounds
            operands = [ranges[arg] for arg in node.args]
            span = node.op.bounds(*operands)
            # The range of a remainder is loose even where its operands are known.
            if node.op is ops.MOD and all(low == high for low, high in operands):
                value = ops.EVALUATE[node.op](*[low for low, _ in operands])
                span = Range(value, value)
        ranges[node] = span
    return ranges


def _verdict(question: Question, ranges: dict[Node, Range]) -> bool | None:
    """Whether all the numbers are valid or none is, if the ranges show it."""
    result = ranges[question.result]
    checks = [(node.op, ranges[node.args[0]]) for node in ranges if node.op.is_check]
    if not result.holds(question.value) or any(ops.always_faults(*c) for c in checks):
        return False
    is_sure = result.low == result.high and all(ops.always_passes(*c) for c in checks)
    return is_sure or None


def _weightiest_first(question: Question, box: Domains, budget: Budget) -> list[int]:
    """By how much fixing a digit narrows a value, where a sum is put to use."""
    sums = {question.result}
    for node in question.graph.nodes:
        is_scaled = node.op is ops.MUL and node.args[1].op is CONSTANT
        if node.op is not ops.ADD and not is_scaled:
            sums.update(node.args)
    sums = {node for node in sums if 0 < _width(node.range) < inf}

    def weight(position: int) -> float:
        ranges = _ranges(question, {**box, position: question.digits[:1]}, budget)
        widths = [(_width(node.range), _width(ranges[node])) for node in sums]
        return sum((old - new) / old for old, new in widths if new < old)

    return sorted(box, key=weight, reverse=True)


def _width(span: Range) -> int | float:
    return inf if inf in (-span.low, span.high) else span.high - span.low

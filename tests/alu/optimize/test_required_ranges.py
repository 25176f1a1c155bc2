"""Z3 proves each step of the backward range analysis, by running the real code."""

import pytest
import z3

from alucc.alu.optimize import operations as ops
from alucc.alu.optimize import required_ranges
from alucc.ir import ranges
from alucc.ir.ranges import Range
from tests.alu.optimize.rules import symbolic

STEPS = [
    (op, side)
    for op in [*ops.ARITHMETIC, *ops.PASSING]
    for side in range(symbolic.arity(op))
]


@pytest.fixture(autouse=True)
def no_widening(monkeypatch):
    """Widening has a proof of its own."""
    monkeypatch.setattr(ranges, "_widened", Range)


def loses_no_value(operand_range, op, side, is_square=False):
    """Whether the operand lies in the range, if the node lies in its own."""
    for path in symbolic.explore():
        operands = [symbolic.Node(path) for _ in range(symbolic.arity(op))]
        operands = operands[:1] * 2 if is_square else operands
        spans = [operand.range for operand in operands]
        node = symbolic.Builder(path).make(op, *operands)
        low, high = operand_range(node, path.range_around(node.term), side, spans)
        value = operands[side].term
        holds = z3.And(symbolic.at_most(low, value), symbolic.at_most(value, high))
        if not path.proves(z3.Implies(symbolic.no_fault([node]), holds)):
            return False
    return True


@pytest.mark.parametrize(("op", "side"), STEPS, ids=str)
def test_a_required_range_loses_no_value(op, side):
    assert loses_no_value(required_ranges._operand_range, op, side)


def test_a_required_square_loses_no_value():
    assert loses_no_value(required_ranges._operand_range, ops.MUL, 0, is_square=True)


def test_a_range_that_is_too_tight_is_caught():
    def ignoring_the_remainder(node, required, side, spans):
        return required.times(spans[1])

    assert not loses_no_value(ignoring_the_remainder, ops.FLOOR_DIV, 0)

"""Runs the interpreter within the budget, which is all that it takes without digits."""

from collections.abc import Iterable
from itertools import islice

from alucc.alu.front.goal import Goal
from alucc.alu.front.interpreter import Fault, ValueTooLarge, trace
from alucc.alu.front.syntax import Program
from alucc.alu.solver.answer import LimitReached
from alucc.alu.solver.budget import Budget

RUNNING = "running"
# The slowest instruction takes a few milliseconds.
_STEPS_A_TICK = 16


class ValueLimit(LimitReached):
    """A value has passed the interpreter's limit."""


def outcome(
    program: Program, digits: Iterable[int], goal: Goal, budget: Budget
) -> int | Fault:
    """What the accepted register ends as. Raises LimitReached."""
    steps = trace(program, digits)
    try:
        # Each step gives the same dictionary, which is changed in place.
        registers = next(steps)
        for _ in islice(steps, 0, None, _STEPS_A_TICK):
            budget.tick(RUNNING)
    except Fault as fault:
        return fault
    except ValueTooLarge as stop:
        raise ValueLimit(f"at line {stop.instruction.span.line}, {stop}") from None
    return registers[goal.register]

"""All that the compiler knows about one program, each part worked out on demand."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from alucc.alu.closed_form.cases import Case
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.number_sets import NumberSet
from alucc.alu.closed_form.question import Question
from alucc.alu.closed_form.systems import solved_cases
from alucc.alu.front.goal import Goal
from alucc.alu.front.parser import parse
from alucc.alu.optimize.lowering import Lowered, lower
from alucc.alu.optimize.passes import PASSES, arithmetic_of
from alucc.diagnostics import Source
from alucc.ir.graph import Graph, Node
from alucc.ir.passes import Stage, run_passes
from alucc.ir.ranges import EVERYTHING

if TYPE_CHECKING:
    from alucc.alu.closed_form.verdict import Verdict
    from alucc.alu.optimize.stack import Stack


class ClosedForm(NamedTuple):
    """Digits are valid exactly when they meet the conditions, or never if None.

    If it `is_solved`, `numbers` holds the valid ones, or is None if there are none.
    """

    conditions: Case | None
    numbers: NumberSet | None
    is_solved: bool = True


class Analysis:
    def __init__(self, source: Source, goal: Goal) -> None:
        self.program = parse(source)
        self.goal = goal
        self.length = len(self.program.inputs)

    @cached_property
    def lowered(self) -> Lowered:
        """The program for any integers."""
        return lower(self.program, EVERYTHING)

    @cached_property
    def stages(self) -> list[Stage]:
        return run_passes(self.lowered.graph, PASSES)

    @property
    def optimized(self) -> Graph:
        return self.stages[-1].graph

    @cached_property
    def stack(self) -> "Stack":
        from alucc.alu.optimize.stack import recognize_stack

        return recognize_stack(self.program, self.optimized, self.goal)

    @cached_property
    def arithmetic(self) -> Graph:
        """The program for digits, as far as it decides whether they are valid."""
        for_digits = lower(self.program, self.goal.digit_range)
        return arithmetic_of(for_digits.graph, self.goal.register)

    @property
    def result(self) -> Node:
        return self.arithmetic.outputs[self.goal.register]

    @cached_property
    def closed_form(self) -> ClosedForm | NoClosedForm:
        try:
            found = self._only_case()
        except NoClosedForm as refusal:
            return refusal
        if found is None and not self.stack.flaw:
            # Nothing is valid, and the pairs show why.
            return ClosedForm([pair.condition for pair in self.stack.pairs], None)
        return found or ClosedForm(None, None)

    @cached_property
    def verdict(self) -> "Verdict":
        from alucc.alu.closed_form.verdict import find_verdict

        return find_verdict(self)

    def _only_case(self) -> ClosedForm | None:
        goal = self.goal
        question = Question(self.arithmetic, goal.value, goal.digits, self.length)
        found = None
        for case, numbers in solved_cases(question):
            if found:
                pairs = zip(found.conditions or (), case, strict=False)
                line = next(one.line for one, other in pairs if one != other)
                raise NoClosedForm("valid numbers take more than one path here", line)
            found = ClosedForm(case, numbers, is_solved=numbers is not None)
        return found

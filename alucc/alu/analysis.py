"""All that the compiler knows about one program, each part worked out on demand."""

from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from alucc.alu.closed_form.cases import Case
from alucc.alu.closed_form.conditions import by_places
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.number_sets import NumberSet
from alucc.alu.closed_form.question import Question
from alucc.alu.closed_form.systems import SystemSolver, solved_cases
from alucc.alu.front.goal import Goal
from alucc.alu.front.parser import parse
from alucc.alu.optimize.lowering import Lowered, lower
from alucc.alu.optimize.passes import PASSES, deciding, optimized, simplified_program
from alucc.diagnostics import Source
from alucc.ir.graph import Graph
from alucc.ir.passes import Stage, run_passes
from alucc.ir.ranges import EVERYTHING

if TYPE_CHECKING:
    from alucc.alu.closed_form.stack import Stack
    from alucc.alu.closed_form.verdict import Verdict

# More alternatives than these no longer read as one condition.
_MAX_CASES = 8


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
        """From here on the last of these is `optimized`, so that code links to it."""
        stages = run_passes(self.lowered.graph, PASSES)
        self.optimized = stages[-1].graph
        vars(self).pop("stack", None)
        return stages

    @cached_property
    def optimized(self) -> Graph:
        return optimized(self.program)

    @cached_property
    def stack(self) -> "Stack":
        from alucc.alu.closed_form.stack import recognize_stack

        return recognize_stack(self.program, self.optimized, self.goal)

    @cached_property
    def arithmetic(self) -> Graph:
        """The program for digits, as far as it decides whether they are valid."""
        graph = simplified_program(self.program, self.goal.digit_range)
        return deciding(graph, self.goal.register)

    @cached_property
    def cases(self) -> list[tuple[Case, NumberSet | None]] | NoClosedForm:
        """The few that may have numbers, each with them unless that is too hard."""
        goal = self.goal
        question = Question(self.arithmetic, goal.value, goal.digits, self.length)
        try:
            cases = list(islice(solved_cases(question), _MAX_CASES + 1))
        except NoClosedForm as refusal:
            return refusal
        return cases if len(cases) <= _MAX_CASES else _parting(cases[0][0], cases[1][0])

    @cached_property
    def closed_form(self) -> ClosedForm | NoClosedForm:
        if not self.stack.flaw:
            # Even where nothing is valid, the pairs show why.
            conditions = [pair.condition for pair in self.stack.pairs]
            solver = SystemSolver(self.length, self.goal.digits)
            return ClosedForm(conditions, solver.solve(conditions))
        match self.cases:
            case NoClosedForm() as refusal:
                return refusal
            case [(conditions, numbers)]:
                parts = (by_places(each, self.goal.digits) for each in conditions)
                distinct = list(dict.fromkeys(chain(*parts)))
                return ClosedForm(distinct, numbers, is_solved=numbers is not None)
            case [(first, _), (second, _), *_]:
                return _parting(first, second)
        return ClosedForm(None, None)

    @cached_property
    def verdict(self) -> "Verdict":
        from alucc.alu.closed_form.verdict import find_verdict

        return find_verdict(self)


def _parting(first: Case, second: Case) -> NoClosedForm:
    line = next(a.line for a, b in zip(first, second, strict=False) if a != b)
    return NoClosedForm("valid numbers take more than one path here", line)

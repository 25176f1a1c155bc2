"""The strategy of case analysis: closed forms, whose conditions are solved in groups."""

from importlib import import_module

from alucc.alu.closed_form.cases import TooManyCases
from alucc.alu.closed_form.conditions import Condition
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.number_sets import Domains, Part
from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.closed_form.question import Question
from alucc.alu.closed_form.systems import solved_cases
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.strategies import Findings, NoForm
from alucc.diagnostics import counted

# The long try may take this many times as long as the brief one: a few seconds.
_MOST_EFFORT = 30
# What the cases and the partial sums of a brief try can fill.
_BYTES_AN_EFFORT = 60e6

# For a group with too many partial sums: the files whose `solve_group` is tried, in
# order, and what to call them. Those without NumPy come first.
_GROUP_METHODS = {
    "powers": "by powers of polynomials",
    "reordering": "taking the weightiest digits first",
    "meeting": "meeting in the middle",
}


def solve_briefly(question: Question, budget: Budget) -> Findings:
    return solve_cases(question, budget, effort=1)


def solve_at_length(question: Question, budget: Budget) -> Findings:
    effort = min(_MOST_EFFORT, budget.bytes / _BYTES_AN_EFFORT)
    if effort <= 1:
        raise TooHard
    return (yield from solve_cases(question, budget, effort))


def solve_cases(question: Question, budget: Budget, effort: float) -> Findings:
    used: dict[str, None] = {}

    def solve_large(group: list[Condition], domains: Domains) -> Part | None:
        for file, name in _GROUP_METHODS.items():
            module = import_module(f"alucc.alu.solver.{file}")
            try:
                part: Part | None = module.solve_group(group, domains, budget)
            except TooHard:
                continue
            used[name] = None
            return part
        raise TooHard

    tick = budget.ticker("solving cases")
    sizes = []
    try:
        for case, numbers in solved_cases(question, solve_large, effort, tick):
            if numbers is None:
                raise TooHard
            sizes.append(len(case))
            yield numbers
    except NoClosedForm as refusal:
        raise (TooHard if isinstance(refusal, TooManyCases) else NoForm) from None
    if not sizes:
        method = "case analysis, in which every case fails"
    elif len(sizes) > 1:
        method = f"case analysis, with {len(sizes):,} cases in closed form"
    else:
        method = f"a closed form of {counted(sizes[0], 'constraint')}"
    return ", ".join([method, *used])

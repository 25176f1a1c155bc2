"""`alucc solve` for ALU code."""

import sys

from alucc.alu.analysis import Analysis
from alucc.alu.front.goal import Goal
from alucc.alu.solver.answer import BudgetSpent, LimitReached, Solution, padded
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.solving import find_solution, valid_numbers
from alucc.cli.progress import progress_bar
from alucc.diagnostics import CompileError, Source
from alucc.views.alu.answers import ANSWERS, answer_lines, answer_texts


def solve_with_progress(analysis: Analysis, budget: Budget) -> Solution | LimitReached:
    with progress_bar() as budget.report:
        try:
            return find_solution(analysis, budget)
        except LimitReached as limit:
            return limit


def report_answer(source: Source, goal: Goal, budget: Budget, as_json: bool) -> None:
    analysis = Analysis(source, goal)
    answer = solve_with_progress(analysis, budget)
    if as_json:
        import json

        print(json.dumps(answer_texts(answer, analysis.length)))
    else:
        sys.stdout.writelines(
            f"{line}\n" for line in answer_lines(answer, analysis.length)
        )
    if isinstance(answer, LimitReached):
        raise limit_error(answer)


def list_numbers(source: Source, goal: Goal, budget: Budget) -> None:
    analysis = Analysis(source, goal)
    # A slow search must not hold back the numbers that it has found.
    budget.report = lambda *_: sys.stdout.flush()
    try:
        for number in valid_numbers(analysis, budget):
            sys.stdout.write(padded(number, analysis.length) + "\n")
    except LimitReached as limit:
        raise limit_error(limit, "the rest of the list") from None


def limit_error(limit: LimitReached, unknown: str = "") -> CompileError:
    missing = [f"the {name}" for name in ANSWERS if getattr(limit, name) is None]
    unknown = unknown or " and ".join(
        filter(None, [", ".join(missing[:-1]), missing[-1]])
    )
    can_raise = isinstance(limit, BudgetSpent)
    return CompileError(
        f"{limit}, so {unknown} could not be found",
        help="--seconds and --megabytes raise the budget" if can_raise else None,
    )

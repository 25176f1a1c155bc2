"""`alucc compare`."""

import click

from alucc.alu.comparison.comparing import compare_programs
from alucc.alu.comparison.verdict import Comparison
from alucc.alu.front.goal import Goal
from alucc.alu.front.parser import parse
from alucc.alu.front.syntax import Program
from alucc.alu.solver.answer import LimitReached
from alucc.alu.solver.budget import Budget
from alucc.cli.alu.solve import limit_error, print_json
from alucc.cli.options import BUDGET_OPTIONS, GOAL_OPTIONS, SETTINGS, options
from alucc.cli.progress import progress_bar
from alucc.cli.sources import open_source
from alucc.diagnostics import CompileError
from alucc.views.alu.difference import comparison_lines, known_claims

_DIFFERENT = 3


@click.command(context_settings=SETTINGS, no_args_is_help=True)
@click.argument("a")
@click.argument("b")
@click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
@options([*GOAL_OPTIONS, *BUDGET_OPTIONS])
def command(
    a: str,
    b: str,
    as_json: bool,
    digits: range,
    accept: tuple[str, int],
    seconds: float,
    megabytes: int,
) -> None:
    """Prove that two ALU programs do the same, or show a number on which they differ.

    Exits with 0 if they accept the same numbers and give the same results, and with 3
    if not.

    \b
    Examples:
      alucc compare monad.alu shortened.alu
      alucc compare a.alu b.alu --digits 0-9 --json
    """
    if a == b == "-":
        raise click.UsageError("A and B cannot both be standard input")
    sources = [open_source(argument, None) for argument in (a, b)]
    goal, budget = Goal(digits, *accept), Budget(seconds, megabytes)
    for source in sources:
        if source.language == "ca":
            raise CompileError(
                "compare is for ALU code, and this is an automaton", source
            )
    programs = [parse(source) for source in sources]
    answer = _compared(programs, goal, budget)
    if as_json:
        print_json(known_claims(answer))
    else:
        for line in comparison_lines(answer, programs, goal):
            print(line)
    if isinstance(answer, LimitReached):
        claims = {"valid numbers": answer.same_valid, "results": answer.same_result}
        unknown = " and ".join(name for name in claims if claims[name] is None)
        raise limit_error(answer, f"whether the {unknown} are the same")
    if not answer.same_result:
        raise click.exceptions.Exit(_DIFFERENT)


def _compared(
    programs: list[Program], goal: Goal, budget: Budget
) -> Comparison | LimitReached:
    with progress_bar() as budget.report:
        try:
            return compare_programs(programs[0], programs[1], goal, budget)
        except LimitReached as limit:
            return limit

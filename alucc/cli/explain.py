"""`alucc explain`, in the terminal and as a page."""

import re
import sys
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from alucc.alu.front.goal import Goal
from alucc.alu.solver.budget import Budget
from alucc.cli.console import protect_inputs, write_result
from alucc.cli.options import (
    BUDGET_OPTIONS,
    FOR_ALU,
    GOAL_OPTIONS,
    LANGUAGE,
    SETTINGS,
    options,
    refuse,
)
from alucc.cli.progress import progress_bar
from alucc.cli.sources import open_source
from alucc.diagnostics import CompileError, Source, counted, quoted

if TYPE_CHECKING:
    from alucc.alu.analysis import Analysis
    from alucc.alu.solver.answer import LimitReached, Solution
    from alucc.alu.solver.numbers import Numbers

# For a page or a number the solver's answers are an extra, and not worth a minute.
_SECONDS_FOR_EXTRAS = 10
# Past this many instructions a search would not end in that time, so it gets less.
_LONG_PROGRAM = 20_000


@click.command(context_settings=SETTINGS, no_args_is_help=True)
@click.argument("source")
@click.argument("number", required=False)
@click.option("--lines", is_flag=True, help="List each line with its value.")
@click.option("--html", metavar="FILE", help="Write a page that links source and code.")
@options([*GOAL_OPTIONS, *BUDGET_OPTIONS, LANGUAGE])
def command(
    source: str,
    number: str | None,
    lines: bool,
    html: str | None,
    digits: range,
    accept: tuple[str, int],
    seconds: float,
    megabytes: int,
    language: str | None,
) -> None:
    """Show what a program does, or follow a number or its first digits through it.

    With NUMBER or --html the solver gets at most 10 seconds, unless --seconds is given.

    \b
    Examples:
      alucc explain monad.alu
      alucc explain monad.alu 13579246899999
      alucc explain monad.alu 9969 --lines
      alucc explain life --html life.html
    """

    program = open_source(source, language)
    if html is not None:
        refuse(["lines"], "and --html exclude each other")
        protect_inputs(html, [source])
    if program.language == "ca":
        refuse(["lines", "digits", "accept", "seconds", "megabytes"], FOR_ALU)
        _explain_automaton(program, number, html)
        return

    from alucc.alu.compiler import ProgramCompilation

    compilation = ProgramCompilation(
        program, Goal(digits, *accept), "python", optimize=True
    )
    analysis = compilation.analysis
    origin = click.get_current_context().get_parameter_source("seconds")
    if origin is ParameterSource.DEFAULT and (number, html) != (None, None):
        shrinkage = min(1, _LONG_PROGRAM / len(analysis.program.instructions))
        seconds = round(_SECONDS_FOR_EXTRAS * shrinkage)
    budget = Budget(seconds, megabytes)
    if html is not None:
        from alucc.views.explorer.page import program_page

        number = _checked(number or "", analysis.length)
        write_result(program_page(compilation, _solved(analysis, budget), number), html)
    elif number is not None:
        _explain_number(analysis, budget, lines, _checked(number, analysis.length))
    else:
        _explain_program(analysis, budget, lines)


def _explain_automaton(source: Source, number: str | None, html: str | None) -> None:
    from alucc.views.explorer.page import automaton_page

    if number is not None:
        raise click.UsageError(f"NUMBER {FOR_ALU}")
    if html is None:
        raise click.UsageError("automata are explained as a page: add --html FILE")
    write_result(automaton_page(source), html)


def _numbers(analysis: "Analysis", budget: Budget) -> "Numbers":
    from alucc.alu.solver.numbers import Numbers

    numbers = Numbers(analysis.program, analysis.goal, budget, analysis.arithmetic)
    budget.renew()
    return numbers


def _solved(analysis: "Analysis", budget: Budget) -> "Solution | LimitReached":
    from alucc.cli.alu.solve import find_solution

    with progress_bar() as budget.report:
        return find_solution(_numbers(analysis, budget))


def _explain_program(analysis: "Analysis", budget: Budget, lines: bool) -> None:
    from alucc.alu.solver.answer import LimitReached
    from alucc.cli.alu.solve import limit_error
    from alucc.views.alu.annotated_source import annotated_source
    from alucc.views.alu.console_text import rendered
    from alucc.views.alu.explanation import explanation

    if lines:
        write_result(rendered(annotated_source(analysis, None)))
        return
    answer = _solved(analysis, budget)
    write_result(rendered(explanation(analysis, answer)))
    if isinstance(answer, LimitReached):
        raise limit_error(answer)


def _explain_number(
    analysis: "Analysis", budget: Budget, lines: bool, number: str
) -> None:
    from alucc.alu.front.interpreter import ValueTooLarge
    from alucc.views.alu.annotated_source import annotated_source
    from alucc.views.alu.console_text import paragraph, rendered
    from alucc.views.alu.verdict import advice, verdict
    from alucc.views.alu.walkthrough import run_on, walkthrough

    try:
        run = run_on(analysis, list(map(int, number)))
    except ValueTooLarge as stop:
        source = analysis.program.source
        raise CompileError(stop.reason, source, stop.instruction.span) from None
    steps = (annotated_source if lines else walkthrough)(analysis, run)
    write_result(rendered([*steps, *verdict(analysis, run)]))
    sys.stdout.flush()
    with progress_bar() as budget.report:
        sentences = list(advice(_numbers(analysis, budget), number))
    if sentences:
        write_result("\n" + rendered([paragraph(" ".join(sentences))]))


def _checked(number: str, length: int) -> str:
    """The digits of a number, or of its start."""
    if not re.fullmatch("[0-9]*", digits := "".join(number.split())):
        raise CompileError(f"{quoted(number)} is not a number of plain digits")
    if len(digits) > length:
        raise CompileError(
            f"the program reads {counted(length, 'digit')}, "
            f"but {quoted(number)} has {len(digits)}"
        )
    return digits

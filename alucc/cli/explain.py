"""`alucc explain`, in the terminal and as a page."""

import re

import click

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
from alucc.cli.sources import open_source
from alucc.diagnostics import CompileError, Source, counted, quoted


@click.command(context_settings=SETTINGS, no_args_is_help=True)
@click.argument("source")
@click.argument("number", required=False)
@click.option("--lines", is_flag=True, help="List each line with its value and range.")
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
    """Show what a program does, or why it accepts or rejects a number.

    \b
    Examples:
      alucc explain monad.alu
      alucc explain monad.alu --lines
      alucc explain monad.alu 13579246899999
      alucc explain life --html life.html
    """

    program = open_source(source, language)
    goal = Goal(digits, *accept)
    if number is not None and (lines or html):
        raise click.UsageError("NUMBER cannot go with --lines or --html")
    if program.language == "ca":
        refuse(["lines", "digits", "accept", "seconds", "megabytes"], FOR_ALU)
        if html is None:
            raise click.UsageError("automata are explained as a page: add --html FILE")
    if html is not None:
        refuse(["lines", "seconds", "megabytes"], "and --html exclude each other")
        protect_inputs(html, [source])
        write_page(program, goal, html)
    else:
        explain_in_terminal(program, goal, Budget(seconds, megabytes), number, lines)


def write_page(source: Source, goal: Goal, output: str) -> None:
    from alucc.views.explorer.page import explorer_page

    write_result(explorer_page(source, goal), output)


def explain_in_terminal(
    source: Source, goal: Goal, budget: Budget, number: str | None, lines: bool
) -> None:
    from alucc.alu.analysis import Analysis
    from alucc.alu.front.interpreter import ValueTooLarge
    from alucc.alu.solver.answer import LimitReached
    from alucc.cli.alu.solve import limit_error, solve_with_progress
    from alucc.views.alu.annotated_source import annotated_source
    from alucc.views.alu.console_text import rendered
    from alucc.views.alu.explanation import explanation
    from alucc.views.alu.walkthrough import walkthrough

    analysis = Analysis(source, goal)
    if lines:
        write_result(rendered(annotated_source(analysis)))
    elif number is not None:
        try:
            write_result(
                rendered(walkthrough(analysis, _digits(number, analysis.length)))
            )
        except ValueTooLarge as stop:
            raise CompileError(stop.reason, source, stop.instruction.span) from None
    else:
        answer = solve_with_progress(analysis, budget)
        write_result(rendered(explanation(analysis, answer)))
        if isinstance(answer, LimitReached):
            raise limit_error(answer)


def _digits(number: str, length: int) -> list[int]:
    if not re.fullmatch("[0-9]*", number := number.strip()):
        raise CompileError(f"{quoted(number)} is not a number of plain digits")
    if len(number) != length:
        raise CompileError(
            f"the program reads {counted(length, 'digit')}, "
            f"but {quoted(number)} has {len(number)}"
        )
    return list(map(int, number))

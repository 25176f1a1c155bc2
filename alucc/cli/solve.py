"""`alucc solve`, for either language."""

from typing import Any

import click

from alucc.alu.front.goal import Goal
from alucc.cli.ca.options import SOLVE_OPTIONS, Count
from alucc.cli.options import (
    BACKEND,
    BUDGET_OPTIONS,
    FOR_ALU,
    FOR_AUTOMATA,
    GOAL_OPTIONS,
    LANGUAGE,
    OPTIMIZE,
    SETTINGS,
    options,
    refuse,
)
from alucc.cli.sources import open_source


@click.command(context_settings=SETTINGS, no_args_is_help=True)
@click.argument("source")
@click.argument("grid", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
@click.option(
    "--all", "list_all", is_flag=True, help="List the valid numbers in order."
)
@click.option(
    "--seed", type=Count(least=0), metavar="N", help="Make random choices repeatable."
)
@options([*GOAL_OPTIONS, *BUDGET_OPTIONS, *SOLVE_OPTIONS, BACKEND, OPTIMIZE, LANGUAGE])
def command(
    source: str,
    grid: str | None,
    as_json: bool,
    list_all: bool,
    seed: int | None,
    digits: range,
    accept: tuple[str, int],
    seconds: float,
    megabytes: int,
    language: str | None,
    **for_automata: Any,
) -> None:
    """Find a program's valid numbers, or how a grid settles or repeats.

    \b
    Examples:
      alucc solve monad.alu
      alucc solve luhn.alu --digits 0-9 --json
      alucc solve sea_cucumbers input.txt
    """
    program = open_source(source, language)
    if program.language == "ca":
        from alucc.cli.ca.solve import solve_grid

        refuse(["list_all", "digits", "accept", "seconds", "megabytes"], FOR_ALU)
        grids = [] if grid is None else [grid]
        solve_grid(program, grids, as_json=as_json, seed=seed, **for_automata)
        return

    from alucc.alu.solver.budget import Budget
    from alucc.cli.alu import solve as answering

    refuse(for_automata, FOR_AUTOMATA)
    if grid is not None:
        raise click.UsageError("ALU code takes no grid; rules need a .ca name")
    goal, budget = Goal(digits, *accept), Budget(seconds, megabytes)
    if list_all:
        refuse(["as_json"], "and --all exclude each other")
        answering.list_numbers(program, goal, budget)
    else:
        answering.report_answer(program, goal, budget, as_json)

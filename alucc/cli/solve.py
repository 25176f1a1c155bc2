"""`alucc solve`, for either language."""

from typing import Any

import click

from alucc.alu.front.goal import Goal
from alucc.cli.alu.options import BROWSING_OPTIONS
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
@options(BROWSING_OPTIONS)
@click.option(
    "--seed", type=Count(least=0), metavar="N", help="Make random choices repeatable."
)
@options([*GOAL_OPTIONS, *BUDGET_OPTIONS, *SOLVE_OPTIONS, BACKEND, OPTIMIZE, LANGUAGE])
def command(
    source: str,
    grid: str | None,
    as_json: bool,
    list_all: bool,
    like: str | None,
    sample: int | None,
    nearest: int | None,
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
      alucc solve monad.alu --like 5___9 --sample 3
      alucc solve sea_cucumbers input.txt
    """
    program = open_source(source, language)
    if program.language == "ca":
        from alucc.cli.ca.solve import solve_grid

        refuse(["list_all", "like", "sample", "nearest"], FOR_ALU)
        refuse(["digits", "accept", "seconds", "megabytes"], FOR_ALU)
        grids = [] if grid is None else [grid]
        solve_grid(program, grids, as_json=as_json, seed=seed, **for_automata)
        return

    from alucc.alu.solver.budget import Budget
    from alucc.cli.alu.solve import Inquiry

    refuse(for_automata, FOR_AUTOMATA)
    if grid is not None:
        raise click.UsageError("ALU code takes no grid; rules need a .ca name")
    if list_all:
        refuse(["as_json", "sample", "nearest"], "and --all exclude each other")
    if sample is None:
        refuse(["seed"], "needs --sample")
    else:
        refuse(["nearest"], "and --sample exclude each other")
    goal, budget = Goal(digits, *accept), Budget(seconds, megabytes)
    inquiry = Inquiry(program, goal, budget, like or "")
    if list_all:
        inquiry.print_all()
    elif sample is not None:
        inquiry.print_sample(sample, seed, as_json)
    elif nearest is not None:
        inquiry.print_nearest(nearest, as_json)
    else:
        inquiry.print_answer(as_json)

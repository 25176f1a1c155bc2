"""`alucc run`, for either language."""

from typing import Any

import click

from alucc.cli.ca.options import RUN_OPTIONS
from alucc.cli.options import (
    BACKEND,
    FOR_AUTOMATA,
    LANGUAGE,
    OPTIMIZE,
    SETTINGS,
    options,
    refuse,
)
from alucc.cli.sources import open_source


# Unknown options pass, so that -5 is an input.
@click.command(
    context_settings={**SETTINGS, "ignore_unknown_options": True}, no_args_is_help=True
)
@click.argument("source")
@click.argument("inputs", nargs=-1, metavar="[INPUT... | GRID]")
@options([*RUN_OPTIONS, BACKEND, OPTIMIZE, LANGUAGE])
def command(
    source: str, inputs: tuple[str, ...], language: str | None, **for_automata: Any
) -> None:
    """Run a program on some inputs, or rules on a grid.

    A program's inputs are integers, or the digits of one number.

    \b
    Examples:
      alucc run monad.alu 13579246899999
      alucc run negate.alu -5
      alucc run sea_cucumbers input.txt --steps 10
      alucc run life glider.rle --size 40x30 -o glider.gif
      alucc run life --random 0.3 --size 64x64 --steps 500 --json
    """
    for word in (source, *inputs):
        if word.startswith("-") and word != "-" and not word[1].isdigit():
            known = [
                name for each in command.params for name in each.opts if "-" in name
            ]
            raise click.NoSuchOption(word, possibilities=known)
    program = open_source(source, language)
    if program.language == "ca":
        from alucc.cli.ca.run import run_grid

        run_grid(program, inputs, **for_automata)
    else:
        from alucc.cli.alu.run import run_program

        refuse(for_automata, FOR_AUTOMATA)
        run_program(program, inputs)

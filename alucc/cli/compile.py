"""`alucc SOURCE`, and what `--emit` writes."""

import click

from alucc import api
from alucc.alu.front.goal import Goal
from alucc.cli.console import protect_inputs, write_result
from alucc.cli.options import (
    BACKEND,
    FOR_ALU,
    GOAL_OPTIONS,
    LANGUAGE,
    OPTIMIZE,
    SETTINGS,
    options,
    refuse,
)
from alucc.cli.sources import open_source
from alucc.diagnostics import Source
from alucc.ir.passes import Stage
from alucc.version import __version__


@click.command(context_settings=SETTINGS, no_args_is_help=True)
@click.argument("source")
@click.option("-o", "--output", metavar="FILE", help="Write here, not to the screen.")
@click.option(
    "--emit",
    type=click.Choice(["python", "constraints", "ir", "ast"], case_sensitive=False),
    default="python",
    show_default=True,
    help="What to write.",
)
@click.option(
    "--after",
    metavar="PASS|all",
    help="With --emit ir, show the graph after this pass, or after each.",
)
@options([OPTIMIZE, BACKEND, *GOAL_OPTIONS, LANGUAGE])
@click.version_option(__version__, message="alucc %(version)s")
def command(
    source: str,
    output: str | None,
    emit: str,
    after: str | None,
    optimize: bool,
    backend: str | None,
    digits: range,
    accept: tuple[str, int],
    language: str | None,
) -> None:
    """Compile ALU code or automaton rules to Python.

    SOURCE is a file, - for standard input, the name of bundled rules, or a rulestring.

    \b
    Other commands, each with its own --help:
      alucc solve     the valid numbers, or how a grid ends
      alucc compare   whether two programs do the same
      alucc run       a program on some inputs, or rules on a grid
      alucc explain   what a program does, in the terminal or as a page

    \b
    Examples:
      alucc monad.alu -o monad.py
      alucc monad.alu --emit constraints
      alucc life --backend numba -o life.py
    """
    program = open_source(source, language)
    if emit != "ir":
        refuse(["after"], "needs --emit ir")
    if emit != "python":
        refuse(["backend"], "needs --emit python")
    if emit in ("ast", "constraints"):
        refuse(["optimize"], "needs --emit python or --emit ir")
    if program.language == "ca":
        refuse(["digits", "accept"], FOR_ALU)
    protect_inputs(output, [source])
    goal = Goal(digits, *accept)
    text = emit_text(program, emit, after, goal, backend or "python", optimize)
    write_result(text, output)


def emit_text(
    source: Source,
    kind: str,
    after: str | None,
    goal: Goal,
    backend: str,
    optimize: bool,
) -> str:
    if kind == "ast":
        return _syntax_tree(source)
    if kind == "constraints":
        return _constraints(source, goal)
    compilation = api.compilation(source, goal, backend, optimize)
    if kind == "python":
        return compilation.module.formatted()

    from alucc.ir.printer import format_stages

    return format_stages(_chosen(compilation.stages, after))


def _syntax_tree(source: Source) -> str:
    if source.language == "ca":
        from alucc.ca.compiler import syntax_tree

        return syntax_tree(source)

    from alucc.alu.front.parser import parse
    from alucc.alu.front.syntax import format_tree

    return format_tree(parse(source))


def _constraints(source: Source, goal: Goal) -> str:
    if source.language == "ca":
        raise click.UsageError("automata have no constraints to emit")

    from alucc.alu.analysis import Analysis
    from alucc.alu.closed_form.spelling import format_constraints

    return format_constraints(Analysis(source, goal))


def _chosen(stages: list[Stage], after: str | None) -> list[Stage]:
    if after is None:
        return stages[-1:]
    chosen = [stage for stage in stages if after in ("all", stage.name)]
    if not chosen:
        names = ", ".join(dict.fromkeys(stage.name for stage in stages))
        raise click.UsageError(f"--after takes all, or one of: {names}")
    return chosen

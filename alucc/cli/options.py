"""The options that several commands share, and those that only ALU code has."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from alucc.alu.front.limits import (
    DEFAULT_MEGABYTES,
    DEFAULT_SECONDS,
    MAX_CONSTANT_DIGITS,
)

_F = TypeVar("_F", bound=Callable[..., Any])

SETTINGS = {"help_option_names": ["-h", "--help"]}
FOR_ALU = "is for ALU code, and this is an automaton"
FOR_AUTOMATA = "is for automata, and this is ALU code"


def _digits(_: click.Context, __: click.Parameter, text: str) -> range:
    match = re.fullmatch(r"\s*([0-9])(?:\s*(?:-|\.\.)\s*([0-9]))?\s*", text)
    digits = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
    if not digits:
        raise click.BadParameter("give the lowest and the highest digit, such as 0-9")
    return digits


def _ending(_: click.Context, __: click.Parameter, text: str) -> tuple[str, int]:
    pattern = rf"\s*([wxyz])\s*==?\s*([-+]?[0-9]{{1,{MAX_CONSTANT_DIGITS}}})\s*"
    if not (match := re.fullmatch(pattern, text.lower())):
        raise click.BadParameter("give a register and an integer, such as z=1")
    return match[1], int(match[2])


def _seconds(_: click.Context, __: click.Parameter, seconds: float) -> float:
    if not seconds > 0:
        raise click.BadParameter("it must be more than 0")
    return seconds


LANGUAGE = click.option(
    "--language",
    type=click.Choice(["alu", "ca"], case_sensitive=False),
    help="Override the guess from the file's name.",
)
BACKEND = click.option(
    "--backend",
    type=click.Choice(["python", "numba"], case_sensitive=False),
    help="Plain Python, or Numba kernels (they need the extra 'fast').",
)
OPTIMIZE = click.option(
    "-O",
    "optimize",
    type=click.Choice(["0", "1"]),
    default="1",
    metavar="0|1",
    callback=lambda _, __, level: level == "1",
    help="-O0 turns the passes off.",
)
GOAL_OPTIONS = [
    click.option(
        "--digits",
        default="1-9",
        metavar="LOW-HIGH",
        callback=_digits,
        show_default=True,
        help="The digits of a valid number.",
    ),
    click.option(
        "--accept",
        default="z=0",
        metavar="REG=N",
        callback=_ending,
        show_default=True,
        help="How the run of a valid number ends.",
    ),
]
BUDGET_OPTIONS = [
    click.option(
        "--seconds",
        type=float,
        default=DEFAULT_SECONDS,
        metavar="N",
        callback=_seconds,
        help=f"The solver's time budget.  [default: {DEFAULT_SECONDS:g}]",
    ),
    click.option(
        "--megabytes",
        type=click.IntRange(min=1),
        default=DEFAULT_MEGABYTES,
        metavar="N",
        help=f"The solver's memory budget.  [default: {DEFAULT_MEGABYTES}]",
    ),
]


def options(decorators: list[Any]) -> Callable[[_F], _F]:
    def apply(function: _F) -> _F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def refuse_repeats(context: click.Context, arguments: Sequence[str]) -> None:
    """Click would keep the last value of an option, and silently drop the others."""
    _, _, typed = context.command.make_parser(context).parse_args(list(arguments))
    for each in typed:
        takes_value = isinstance(each, click.Option) and not each.is_flag
        if takes_value and typed.count(each) > 1:
            raise click.UsageError(f"{each.opts[-1]} can be given only once", context)


def refuse(names: Iterable[str], reason: str) -> None:
    """Stop if any of these options was typed, so that none is silently ignored."""
    context = click.get_current_context()
    for parameter in context.command.params:
        name = parameter.name or ""
        typed = context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        if typed and name in names:
            raise click.UsageError(f"{parameter.opts[-1]} {reason}", context)

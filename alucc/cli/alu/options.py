"""The options of `solve` that only ALU code has."""

import re

import click

from alucc.alu.front.limits import MAX_INPUTS
from alucc.cli.ca.options import Count


def _number(_: click.Context, __: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if not re.fullmatch(f"[0-9]{{1,{MAX_INPUTS}}}", text.strip()):
        raise click.BadParameter("give a number of plain digits")
    return int(text)


BROWSING_OPTIONS = [
    click.option(
        "--all", "list_all", is_flag=True, help="List the valid numbers in order."
    ),
    click.option(
        "--like",
        metavar="PATTERN",
        help="Keep to numbers that begin so, such as 5___9. _ is any digit.",
    ),
    click.option(
        "--sample",
        type=Count(least=0),
        metavar="K",
        help="List K different valid numbers, chosen at random.",
    ),
    click.option(
        "--nearest",
        metavar="N",
        callback=_number,
        help="Give the valid number that is closest to N.",
    ),
]

"""The options that only automata have."""

import re
from typing import Any

import click

from alucc.diagnostics import quoted
from alucc.grids.pictures import DEFAULT_DELAY

DEFAULT_LIMIT = 1_000_000
# Steps are counted in 64-bit integers.
MAX_COUNT = 10**18


class Count(click.ParamType):  # type: ignore[type-arg]
    """A whole number, which may be written 1,000,000, 1_000_000, 1e6 or 10**6."""

    name = "count"

    def __init__(self, least: int, most: int = MAX_COUNT) -> None:
        self.least = least
        self.most = most

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        count = _whole_number(str(value).strip())
        if count is None:
            self.fail(f"{quoted(value)} is not a whole number, such as 500 or 1e9")
        if count < self.least:
            self.fail(f"it must be at least {self.least}")
        if count > self.most:
            self.fail(f"it must be at most {self.most:,}")
        return count


def _whole_number(text: str) -> int | None:
    if re.fullmatch(r"[0-9](_?[0-9]){0,99}|[0-9]{1,3}(,[0-9]{3}){1,30}", text):
        return int(text.replace(",", ""))
    if power := re.fullmatch(r"([0-9]{1,20})(?:\*\*|\^)([0-9]{1,3})", text):
        return int(int(power[1]) ** int(power[2]))
    if parts := re.fullmatch(r"([0-9]{1,20})\.?([0-9]{0,20})[eE]\+?([0-9]{1,3})", text):
        scaled = int(parts[1] + parts[2]) * 10 ** int(parts[3])
        whole, fraction = divmod(scaled, 10 ** len(parts[2]))
        return None if fraction else int(whole)
    return None


class Size(click.ParamType):  # type: ignore[type-arg]
    name = "size"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int]:
        match = re.fullmatch(r"\s*([0-9]{1,18})\s*[xX×,]\s*([0-9]{1,18})\s*", value)
        if not match or not all(map(int, match.groups())):
            self.fail(f"{value!r} is not a width and a height, such as 64x48")
        return int(match[1]), int(match[2])


class Share(click.ParamType):  # type: ignore[type-arg]
    name = "share"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            share = float(value.removesuffix("%")) / (100 if "%" in value else 1)
        except ValueError:
            share = -1
        if not 0 <= share <= 1:
            self.fail(f"{quoted(value)} is not a share from 0 to 1, such as 0.3 or 30%")
        return share


_OPENING_OPTIONS = [
    click.option(
        "--size",
        type=Size(),
        metavar="WxH",
        help="Center the pattern on a grid of this size.",
    ),
    click.option(
        "--edges",
        metavar="wrap|STATE",
        help="Join opposite edges, or surround the grid with cells in a state.",
    ),
    click.option(
        "--ignore-rule",
        is_flag=True,
        help="Accept a pattern file whose header names other rules.",
    ),
    click.option(
        "--random",
        "share",
        type=Share(),
        metavar="SHARE",
        help="In place of GRID, fill this share of a --size at random.",
    ),
]


def _output_option(what: str) -> Any:
    help = f"Write {what} to a file: .rle, .png, .gif, or else rows of glyphs."
    return click.option("-o", "--output", metavar="FILE", help=help)


SOLVE_OPTIONS = [
    *_OPENING_OPTIONS,
    click.option(
        "--limit",
        type=Count(least=1),
        metavar="N",
        help=f"Give up on a grid after this many steps.  [default: {DEFAULT_LIMIT}]",
    ),
    _output_option("the first grid that comes back"),
]

RUN_OPTIONS = [
    click.option(
        "--steps",
        type=Count(least=0),
        metavar="N",
        help="Steps to take.  [default: 1; animations run until the grid repeats]",
    ),
    _output_option("the grid"),
    click.option(
        "--json", "as_json", is_flag=True, help="Print the grid's population as JSON."
    ),
    click.option(
        "--census", metavar="FILE", help="Write the population at each step as CSV."
    ),
    *_OPENING_OPTIONS,
    click.option(
        "--seed",
        type=Count(least=0),
        metavar="N",
        help="Make --random give the same grid each time.",
    ),
    click.option("--watch", is_flag=True, help="Animate the grid in the terminal."),
    click.option(
        "--scale",
        type=Count(least=1),
        metavar="PIXELS",
        help="The side of a cell in a picture.  [default: to fit]",
    ),
    click.option(
        "--every",
        type=Count(least=1),
        metavar="N",
        help="Draw or count only every Nth step.  [default: 1]",
    ),
    click.option(
        "--delay",
        type=Count(least=0, most=60_000),
        metavar="MS",
        help=f"Milliseconds from one frame to the next.  [default: {DEFAULT_DELAY}]",
    ),
]

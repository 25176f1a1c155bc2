"""The options that only automata have."""

import re

import click

DEFAULT_LIMIT = 1_000_000
DEFAULT_DELAY = 80


class Count(click.ParamType):  # type: ignore[type-arg]
    name = "count"

    def __init__(self, least: int) -> None:
        self.least = least

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        if not re.fullmatch(r"[0-9]{1,18}|[0-9]{1,3}([,_][0-9]{3}){1,5}", value):
            self.fail(f"{value!r} is not a whole number of at most 18 digits")
        count = int(re.sub("[,_]", "", value))
        if count < self.least:
            self.fail(f"it must be at least {self.least}")
        return count


class Size(click.ParamType):  # type: ignore[type-arg]
    name = "size"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int]:
        match = re.fullmatch(r"\s*([0-9]{1,18})\s*[xX×,]\s*([0-9]{1,18})\s*", value)
        if not match or not all(map(int, match.groups())):
            self.fail(f"{value!r} is not a width and a height, such as 64x48")
        return int(match[1]), int(match[2])


_SIZE = click.option(
    "--size",
    type=Size(),
    metavar="WxH",
    help="Center the pattern on a grid of this size.",
)
_EDGES = click.option(
    "--edges",
    metavar="wrap|STATE",
    help="Join opposite edges, or surround the grid with cells in a state.",
)
_IGNORE_RULE = click.option(
    "--ignore-rule",
    is_flag=True,
    help="Accept an RLE file whose header names other rules.",
)

SOLVE_OPTIONS = [
    _SIZE,
    _EDGES,
    _IGNORE_RULE,
    click.option(
        "--limit",
        type=Count(least=1),
        metavar="N",
        help=f"Give up on a grid after this many steps.  [default: {DEFAULT_LIMIT}]",
    ),
]

RUN_OPTIONS = [
    click.option(
        "--steps",
        type=Count(least=0),
        metavar="N",
        help="Steps to take.  [default: 1; animations run until the grid repeats]",
    ),
    click.option(
        "-o",
        "--output",
        metavar="FILE",
        help="Write the grid to a file: .rle, .png, .gif, or else rows of glyphs.",
    ),
    _SIZE,
    _EDGES,
    _IGNORE_RULE,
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
        help="Draw only every Nth step.  [default: 1]",
    ),
    click.option(
        "--delay",
        type=click.IntRange(0, 60_000),
        metavar="MS",
        help=f"Milliseconds from one frame to the next.  [default: {DEFAULT_DELAY}]",
    ),
]

"""The options that only automata have."""

import re
from contextlib import suppress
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


def _size(_: object, __: object, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*([0-9]{1,18})\s*[xX×,]\s*([0-9]{1,18})\s*", text)
    if not match or not all(map(int, match.groups())):
        raise click.BadParameter("give a width and a height, such as 64x48")
    return int(match[1]), int(match[2])


def _share(_: object, __: object, text: str | None) -> float | None:
    if text is None:
        return None
    with suppress(ValueError):
        share = float(text.removesuffix("%")) / (100 if "%" in text else 1)
        if 0 <= share <= 1:
            return share
    raise click.BadParameter("give a share from 0 to 1, such as 0.3 or 30%")


def _option(usage: str, help: str, *name: str, **settings: Any) -> Any:
    """`usage` is as the help shows it: the option and, unless it is a flag, its value."""
    names, _, value = usage.partition(" ")
    kind = {"metavar": value} if value else {"is_flag": True}
    return click.option(*names.split(","), *name, help=help, **kind, **settings)


_OPENING_OPTIONS = [
    _option("--size WxH", "Center the pattern on a grid of this size.", callback=_size),
    _option(
        "--edges wrap|STATE",
        "Join opposite edges, or surround the grid with cells in a state.",
    ),
    _option("--ignore-rule", "Accept a pattern file whose header names other rules."),
    _option(
        "--random SHARE",
        "In place of GRID, fill this share of a --size at random.",
        "share",
        callback=_share,
    ),
]
_FORMATS = "to a file: .rle, .png, .gif, or else rows of glyphs."

SOLVE_OPTIONS = [
    *_OPENING_OPTIONS,
    _option(
        "--limit N",
        f"Give up on a grid after this many steps.  [default: {DEFAULT_LIMIT}]",
        type=Count(least=1),
    ),
    _option("-o,--output FILE", f"Write the first grid that comes back {_FORMATS}"),
]

RUN_OPTIONS = [
    _option(
        "--steps N",
        "Steps to take.  [default: 1; animations run until the grid repeats]",
        type=Count(least=0),
    ),
    _option("-o,--output FILE", f"Write the grid {_FORMATS}"),
    _option("--json", "Print the grid's population as JSON.", "as_json"),
    _option("--census FILE", "Write the population at each step as CSV."),
    *_OPENING_OPTIONS,
    _option("--seed N", "Make --random repeatable.", type=Count(least=0)),
    _option("--watch", "Animate the grid in the terminal."),
    _option(
        "--scale PIXELS", "The side of a cell.  [default: to fit]", type=Count(least=1)
    ),
    _option("--every N", "Draw or count only every Nth step.", type=Count(least=1)),
    _option(
        "--delay MS",
        f"Milliseconds from one frame to the next.  [default: {DEFAULT_DELAY}]",
        type=Count(least=0, most=60_000),
    ),
]

"""`--census`: the population at each step, as CSV."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path

from alucc.cli.ca.progress import step_progress
from alucc.diagnostics import CompileError
from alucc.files import replacing
from alucc.grids.world import World

# Some gigabytes of text.
MAX_ROWS = 100_000_000
_ROWS_A_WRITE = 4096


def check_rows(steps: int, every: int) -> None:
    if (rows := -(-steps // every)) > MAX_ROWS:
        raise CompileError(
            f"the census would have {rows:,} rows, over the limit of {MAX_ROWS:,}",
            help=f"count less often, as with --every {-(-steps // 1_000_000)}",
        )


def write_census(world: World, steps: int, every: int, name: str) -> World:
    """Returns the last world. An endless background has no count, and is left blank."""
    columns = ["step", *world.rules.names]
    row_format = ",".join(["%s"] * len(columns)) + "\n"
    last = world

    def counted() -> Iterator[tuple[int, tuple[int | None, ...]]]:
        nonlocal last
        last = yield from world.census(steps, every, progress)

    with (
        (
            nullcontext(sys.stdout.buffer) if name == "-" else replacing(Path(name))
        ) as stream,
        step_progress(steps) as progress,
    ):
        stream.write((row_format % tuple(columns)).encode())
        rows = counted()
        while batch := list(islice(rows, _ROWS_A_WRITE)):
            text = "".join([row_format % (step, *counts) for step, counts in batch])
            stream.write(text.replace("None", "").encode())
    return last

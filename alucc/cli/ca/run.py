"""`alucc run RULES GRID`."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from alucc.cli.ca import films
from alucc.cli.ca.answers import world_data, write_glyphs, write_json
from alucc.cli.ca.census import check_rows, write_census
from alucc.cli.ca.opening import open_world
from alucc.cli.ca.progress import step_progress
from alucc.cli.console import protect_inputs
from alucc.diagnostics import Source
from alucc.files import replacing
from alucc.grids.film import Film
from alucc.grids.formats.extensions import Format, output_format
from alucc.grids.pictures import DEFAULT_DELAY
from alucc.grids.saving import write_world


def run_grid(
    rules: Source,
    grids: Sequence[str],
    *,
    steps: int | None,
    output: str | None,
    as_json: bool,
    census: str | None,
    watch: bool,
    scale: int | None,
    every: int | None,
    delay: int | None,
    **opening: Any,
) -> None:
    kind = output_format(output or "")
    moves = watch or kind is Format.GIF
    if scale and not kind.is_picture:
        raise click.UsageError("--scale needs -o with a .png or .gif file")
    if delay is not None and not moves:
        raise click.UsageError("--delay needs --watch, or -o with a .gif file")
    _check_outputs(output, census, as_json, watch, [*grids, rules.name])
    if steps is None and not moves:
        steps = 1
    if census and steps:
        check_rows(steps, every or 1)
    film = Film(open_world(rules, grids, **opening), steps, every or 1)
    is_drawn = kind is Format.GIF or (kind is Format.PNG and film.is_one_row)
    if every and not (watch or is_drawn or census):
        raise click.UsageError("--every needs an animation, a diagram or --census")
    delay = DEFAULT_DELAY if delay is None else delay

    # Opened first, so that a long run is not lost to a folder that does not exist.
    with (
        replacing(Path(output)) if output and output != "-" else nullcontext()
    ) as stream:
        # Whichever of these comes first settles how long the run is.
        last = None
        if watch:
            steps, last, _, _ = films.play(film, delay)
        if stream and is_drawn:
            steps, last, _, _ = films.draw(
                film._replace(steps=steps), stream, kind, scale, delay
            )
        assert steps is not None
        if census:
            last = write_census(film.world, steps, film.every, census)
        elif last is None:
            with step_progress(steps) as progress:
                last = film.world.step(steps, progress)
        if stream and not is_drawn:
            write_world(last, stream, kind, scale)
    if as_json:
        write_json(world_data(last, steps))
    elif output == "-" or not (output or watch or census == "-"):
        write_glyphs(last)


def _check_outputs(
    output: str | None,
    census: str | None,
    as_json: bool,
    watch: bool,
    inputs: Sequence[str],
) -> None:
    printers = {
        "--json": as_json,
        "--census -": census == "-",
        "--watch": watch and (as_json or census == "-"),
        "-o -": output == "-",
    }
    if len(rivals := [name for name, prints in printers.items() if prints]) > 1:
        raise click.UsageError(f"{' and '.join(rivals)} cannot share standard output")
    if census and (
        census.startswith("--") or output_format(census) is not Format.GLYPHS
    ):
        raise click.UsageError("--census takes the name of a table, such as census.csv")
    if output and census and os.path.realpath(output) == os.path.realpath(census):
        raise click.UsageError("-o and --census name the same file")
    for name in output, census:
        protect_inputs(name, inputs)

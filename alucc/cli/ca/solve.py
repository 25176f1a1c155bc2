"""`alucc solve RULES GRID`."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from alucc.cli.ca.answers import fate_data, fate_text, write_glyphs, write_json
from alucc.cli.ca.opening import open_world
from alucc.cli.ca.options import DEFAULT_LIMIT, MAX_COUNT
from alucc.cli.ca.progress import step_progress
from alucc.cli.console import protect_inputs, write_result
from alucc.diagnostics import Source
from alucc.files import replacing
from alucc.grids.formats.extensions import output_format
from alucc.grids.saving import write_world
from alucc.grids.world import Fate, StillChanging, World


def solve_grid(
    rules: Source,
    grids: Sequence[str],
    *,
    as_json: bool,
    limit: int | None,
    output: str | None,
    **opening: Any,
) -> None:
    if as_json and output == "-":
        raise click.UsageError("--json and -o - cannot share standard output")
    kind = output_format(output or "")
    protect_inputs(output, [*grids, rules.name])
    world = open_world(rules, grids, **opening)
    # Opened first, so that a long search is not lost to a folder that does not exist.
    with (
        replacing(Path(output)) if output and output != "-" else nullcontext()
    ) as stream:
        fate = _fate(world, limit or DEFAULT_LIMIT, as_json)
        if as_json:
            write_json(fate_data(fate))
        else:
            write_result(fate_text(fate))
        if stream:
            write_world(fate.world, stream, kind)
    if output == "-":
        write_glyphs(fate.world)


def _fate(world: World, limit: int, as_json: bool) -> Fate:
    try:
        with step_progress(limit, is_limit=True) as progress:
            return world.solve(limit, progress)
    except StillChanging as error:
        if as_json:
            write_json({})
        more = min(10 * limit, MAX_COUNT)
        error.command_help = f"allow more steps, as with --limit {more}"
        if not world.size:
            error.command_help += ", or bound a pattern that grows with --size"
        raise

"""`alucc solve RULES GRID` and `alucc run RULES GRID`."""

import json
from pathlib import Path

import click

from alucc.ca.compiler import check_automaton
from alucc.cli.ca.options import DEFAULT_DELAY, DEFAULT_LIMIT
from alucc.cli.ca.progress import advance, note_compiling, step_progress
from alucc.cli.console import protect_inputs, read_argument, write_result
from alucc.diagnostics import CompileError, Source
from alucc.files import replacing
from alucc.grids.box import MAX_FILE_BYTES
from alucc.grids.engine import Rules
from alucc.grids.formats.extensions import Format, input_format, output_format
from alucc.grids.opening import Request, open_world
from alucc.grids.saving import glyph_text, rle_pieces
from alucc.grids.settling import Fate, find_fate
from alucc.grids.world import World

# A guess at a run of unknown length, for choosing the back end to start with.
_USUAL_STEPS = 500


def solve(
    rules: Source,
    grid: str,
    *,
    as_json: bool,
    backend: str | None,
    optimize: bool,
    size: tuple[int, int] | None,
    edges: str | None,
    ignore_rule: bool,
    limit: int | None,
) -> None:
    limit = limit or DEFAULT_LIMIT
    checked = Rules(rules, check_automaton(rules), backend, optimize, note_compiling)
    steps = min(limit, _USUAL_STEPS)
    world = _open(
        grid, Request(checked, steps, size, edges, ignore_rule, needs_bounds=True)
    )
    with step_progress(limit, is_limit=True) as progress:
        fate = find_fate(world, limit, progress)
    if as_json:
        write_result(json.dumps(_known(fate)) + "\n")
    elif fate != Fate():
        write_result(f"{fate}\n")
    if fate == Fate():
        raise CompileError(
            f"the grid is still changing at step {limit:,}, and no cycle has shown",
            help=f"allow more steps, as with --limit {10 * limit}",
        )


def run(
    rules: Source,
    grid: str,
    *,
    backend: str | None,
    optimize: bool,
    steps: int | None,
    output: str | None,
    size: tuple[int, int] | None,
    edges: str | None,
    ignore_rule: bool,
    watch: bool,
    scale: int | None,
    every: int | None,
    delay: int | None,
) -> None:
    kind = output_format(output)
    moves = watch or kind is Format.GIF
    if scale and kind not in (Format.PNG, Format.GIF):
        raise click.UsageError("--scale needs -o with a .png or .gif file")
    if delay is not None and not moves:
        raise click.UsageError("--delay needs --watch, or -o with a .gif file")
    protect_inputs(output, [grid, rules.name])
    if steps is None and not moves:
        steps = 1
    checked = Rules(rules, check_automaton(rules), backend, optimize, note_compiling)
    expected = _USUAL_STEPS * (every or 1) if steps is None else steps
    world = _open(grid, Request(checked, expected, size, edges, ignore_rule))
    if every and not (moves or (kind is Format.PNG and world.is_one_row)):
        raise click.UsageError("--every needs an animation or a space-time diagram")
    if not moves and kind is not Format.PNG:
        _save(world, expected, output, kind)
        return

    from alucc.cli.ca import pictures

    show = pictures.Show(
        world, steps, every or 1, DEFAULT_DELAY if delay is None else delay
    )
    if watch:
        show = show._replace(steps=pictures.play(show))
    if output and kind in (Format.PNG, Format.GIF):
        pictures.save_picture(show, Path(output), kind, scale)
    elif output:
        _save(world, show.steps or 0, output, kind)


def _open(argument: str, request: Request) -> World:
    file_format = input_format(argument)
    return open_world(read_argument(argument, MAX_FILE_BYTES), file_format, request)


def _known(fate: Fate) -> dict[str, int | None]:
    if fate.period:
        return {"settles": None, "period": fate.period}
    return {"settles": fate.settles} if fate.settles else {}


def _save(world: World, steps: int, output: str | None, kind: Format) -> None:
    if output is None or output == "-":
        write_result(glyph_text(advance(world, steps)) + "\n")
        return
    # Opened first, so that a long run is not lost to a folder that does not exist.
    with replacing(Path(output)) as stream:
        world = advance(world, steps)
        if kind is Format.RLE:
            stream.writelines(rle_pieces(world))
        else:
            stream.writelines([glyph_text(world).encode("utf-8"), b"\n"])

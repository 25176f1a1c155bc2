"""From a command's arguments to a world."""

from collections.abc import Sequence
from pathlib import Path

import click

from alucc.cli.ca.progress import note_compiling
from alucc.cli.console import read_argument
from alucc.diagnostics import Source
from alucc.grids.box import MAX_FILE_BYTES
from alucc.grids.opening import open_grid
from alucc.grids.rules import Rules
from alucc.grids.space import Space
from alucc.grids.start import Start
from alucc.grids.world import World


def open_world(
    source: Source,
    grids: Sequence[str],
    *,
    backend: str | None,
    optimize: bool,
    size: tuple[int, int] | None,
    edges: str | None,
    ignore_rule: bool,
    share: float | None,
    seed: int | None,
) -> World:
    if len(grids) != (share is None):
        raise click.UsageError("an automaton takes one GRID file, or else --random")
    rules = Rules(source, backend, optimize, note_compiling)
    if share is not None:
        from alucc.grids.soup import random_cells

        space = Space.asked(rules, size, edges)
        if not space.size:
            raise click.UsageError("--random needs --size, such as --size 64x64")
        cells = random_cells(space.size, len(rules.names), share, seed)
        return World.begin(rules, Start(cells, space.size, space.edges_or_declared))
    if seed is not None:
        raise click.UsageError("--seed needs --random")
    if "-" in grids and source.name == "<stdin>":
        raise click.UsageError("the rules and the grid cannot both be standard input")
    grid = read_argument("-", MAX_FILE_BYTES) if "-" in grids else Path(grids[0])
    return World.begin(rules, open_grid(rules, grid, size, edges, ignore_rule))

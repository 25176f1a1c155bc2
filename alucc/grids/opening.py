"""Turns a grid file into a world: reads it, and settles its size and its edges."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from alucc.ca.front import interpreter
from alucc.diagnostics import CompileError, Source, Span, quoted
from alucc.grids.box import Box, centered, check_limits
from alucc.grids.engine import Engine, Rules
from alucc.grids.formats.extensions import Format
from alucc.grids.grid import Grid
from alucc.grids.world import World

if TYPE_CHECKING:
    from alucc.grids.formats.rle_header import Header
    from alucc.grids.patch import Patch


@dataclass(frozen=True)
class Request:
    """`steps` is the expected length of the job. Size and edges overrule the file's."""

    rules: Rules
    steps: int
    size: tuple[int, int] | None = None
    edges: str | None = None
    ignore_rule: bool = False
    needs_bounds: bool = False

    @property
    def state_names(self) -> list[str]:
        return [state.name for state in self.rules.automaton.states]


def open_world(source: Source, file_format: Format, request: Request) -> World:
    if request.edges is not None:
        _check_edges(request.edges, request)
    if request.size:
        check_limits(centered(*request.size), "--size is")
    if file_format is Format.RLE:
        return _open_rle(source, request)
    if file_format is Format.CELLS:
        return _open_cells(source, request)
    try:
        return _open_glyphs(source, request)
    except CompileError:
        from alucc.grids.formats.rle_header import has_header

        # Standard input has no name to tell its format by.
        if not has_header(source.text):
            raise
    return _open_rle(source, request)


def _open_glyphs(source: Source, request: Request) -> World:
    engine = _engine(request)
    box = _apparent_box(source.text)
    check_limits(box, "the grid is", source)
    module = engine.module(box.area)
    try:
        grid: Grid = module.Grid.parse(source.text)
    except module.GridError as error:
        hint = None
        if source.text.lstrip().startswith("!"):
            hint = "a pattern with ! comments needs a name that ends in .cells"
        span = Span(error.line, error.column)
        raise CompileError(error.reason, source, span, help=hint) from None
    world = World(engine, module, grid)
    if request.size in (None, (grid.width, grid.height)):
        return world
    patch = world.patch()
    return _place(source, request, patch.cropped(), patch.box, engine)


def _apparent_box(text: str) -> Box:
    """The size of a glyph grid, if it turns out to be one."""
    rows = text.strip()
    end = rows.find("\n")
    first = rows[:end].rstrip() if end >= 0 else rows
    return Box(0, 0, len(first), rows.count("\n") + 1)


def _open_cells(source: Source, request: Request) -> World:
    from alucc.grids.formats.plaintext import read_cells

    patch = read_cells(source, len(request.state_names))
    return _place(source, request, patch.cropped(), patch.box)


def _open_rle(source: Source, request: Request) -> World:
    from alucc.ca.catalog.rule_names import check_rule
    from alucc.grids.formats.rle_header import read_header
    from alucc.grids.formats.rle_reader import read_rle

    header = read_header(source)
    if header.rule and not request.ignore_rule:
        check_rule(header.rule, source, request.rules)
    overruled = request.size and request.edges
    bounds = None if overruled else header.bounds()
    if bounds:
        check_limits(bounds.box, "the grid is", source)
    origin = header.position or (0, 0)
    patch = read_rle(header, len(request.state_names)).moved(*origin)
    frame = Box(*origin, *header.size) if header.size else patch.box
    if not bounds:
        return _place(source, request, patch, frame)
    if header.position:
        frame = bounds.box
        if not request.size and not frame.holds(patch.box):
            raise CompileError(
                f"the pattern's position puts it outside its {frame} grid",
                source,
                help="correct or remove Pos=, or give --size to center the pattern",
            )
    size = request.size or (bounds.box.width, bounds.box.height)
    edges = request.edges or ("wrap" if bounds.wraps else _walls(header, request))
    return _place(source, replace(request, size=size, edges=edges), patch, frame)


def _walls(header: "Header", request: Request) -> str:
    if header.edges is None:
        return request.state_names[0]
    _check_edges(header.edges.text, request, header.source, header.edges.span)
    return header.edges.text


def _place(
    source: Source,
    request: Request,
    patch: "Patch",
    frame: Box,
    engine: Engine | None = None,
) -> World:
    """Center the frame or, if that would cut cells off, the cells themselves."""
    if request.size is None:
        _check_endless(source, request)
        return World.endless(Engine(request.rules, "wrap", request.steps), patch)
    box = centered(*request.size)
    for guide in (frame, patch.box):
        home = centered(guide.width, guide.height)
        moved = patch.moved(home.left - guide.left, home.top - guide.top)
        if box.holds(moved.box):
            return World.bounded(engine or _engine(request), moved.seen_through(box))
    raise CompileError(
        f"the pattern is {patch.box}, and does not fit on a {box} grid",
        source,
        help="give a larger --size",
    )


def _engine(request: Request) -> Engine:
    edge = request.rules.automaton.edge
    declared = "wrap" if edge is None else request.state_names[edge]
    return Engine(request.rules, request.edges or declared, request.steps)


def _check_edges(
    edges: str, request: Request, source: Source | None = None, span: Span | None = None
) -> None:
    if edges not in ("wrap", *request.state_names):
        raise CompileError(
            f"the edges cannot be {quoted(edges)}: these rules have no such state",
            source,
            span,
            help=f"--edges takes wrap or one of: {', '.join(request.state_names)}",
        )


def _check_endless(source: Source, request: Request) -> None:
    background = request.state_names[0]
    if request.needs_bounds:
        why = "solve needs one"
    elif request.edges not in (None, background):
        why = f"--edges {request.edges} needs one"
    elif interpreter.step(request.rules.automaton._replace(edge=None), [[0]]) != [[0]]:
        why = f"these rules would change an endless plane of {quoted(background)} cells"
    else:
        return
    raise CompileError(
        f"the pattern has no grid size, and {why}",
        source,
        help="give one with --size, such as --size 64x64",
    )

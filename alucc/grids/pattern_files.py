"""Opens `.rle`, `.lif` and `.cells` files, with their header meaning what it does in Golly."""

from alucc.ca.catalog.bounds import Bounds
from alucc.ca.catalog.rulestring import Rulestring, parse_rulestring
from alucc.diagnostics import CompileError, Source
from alucc.grids.box import Box, centered, check_limits
from alucc.grids.formats import backgrounds
from alucc.grids.formats.extensions import Format
from alucc.grids.formats.header import Header
from alucc.grids.formats.lif import read_lif, read_lif_header
from alucc.grids.formats.plaintext import read_cells
from alucc.grids.formats.rle_header import read_header
from alucc.grids.formats.rle_reader import read_rle
from alucc.grids.formats.rule_names import mismatch, rulestring_for, without_history
from alucc.grids.pattern import Pattern
from alucc.grids.placing import place
from alucc.grids.rules import Rules
from alucc.grids.space import Space, state_named
from alucc.grids.start import Start

_HISTORY_STATES = 7


def open_pattern(
    source: Source, kind: Format, space: Space, ignore_rule: bool
) -> Start:
    rules = space.rules
    if kind is not Format.RLE and len(rules.names) < 2:
        raise CompileError("these rules have no state for a live cell", source)
    if kind is Format.CELLS:
        return place(*read_cells(source), space, source)
    header = read_header(source) if kind is Format.RLE else read_lif_header(source)
    refusal = None if ignore_rule else mismatch(header, rules)
    try:
        start = _open(header, kind, space)
    except CompileError as fault:
        raise refusal or fault from None
    if refusal:
        # Only now is it known that this advice would work.
        refusal.command_help = f"{refusal.help}; --ignore-rule runs it anyway"
        raise refusal
    return start


def _open(header: Header, kind: Format, space: Space) -> Start:
    bounds = _usable_bounds(header, space)
    inverting = _inverting_rule(header, bounds, space.rules)
    pattern = _read(header, kind, space.rules, inverting)
    origin = header.position or (0, 0)
    if pattern.box.area:
        pattern = pattern._replace(box=pattern.box.moved(*origin))
    frame = Box(*origin, *header.size) if header.size else pattern.box
    if bounds and not (space.size and space.edges):
        frame = _frame_within(bounds, header, pattern, space)
    if shape := space.suffix or bounds:
        edges = space.edges or (
            "wrap" if shape.wraps else _walls(header, space.rules, inverting)
        )
        space = space._replace(size=space.size or shape[:2], edges=edges)
    start = place(pattern, frame, space, header.source)
    return start._replace(generation=header.generation)


def _usable_bounds(header: Header, space: Space) -> Bounds | None:
    """A shape that is not supported is no fault if the user has asked for another."""
    try:
        return header.bounds()
    except CompileError:
        if space.suffix or (space.size and space.edges):
            return None
        raise


def _inverting_rule(
    header: Header, bounds: Bounds | None, rules: Rules
) -> Rulestring | None:
    """The header's rulestring, if it makes the file list what differs from the background."""
    named = parse_rulestring(header.rule.text) if header.rule else None
    # Version 0.1 listed the live cells under any rules, and its files look like this.
    if bounds and header.size == bounds[:2] and not header.is_extended:
        return None
    if not backgrounds.fills_emptiness(named):
        return None
    return named if backgrounds.fills_emptiness(rulestring_for(rules)) else None


def _read(
    header: Header, kind: Format, rules: Rules, inverting: Rulestring | None
) -> Pattern:
    background = backgrounds.golly_background(inverting, header.generation)
    if word := header.background:
        role = "the background"
        background = state_named(rules, word.text, role, header.source, word.span)
    meanings = backgrounds.swapped(len(rules.names), background)
    if kind is Format.LIF:
        return read_lif(header.source, meanings)
    if len(meanings) == 2 and header.rule and without_history(header.rule.text):
        meanings = [meanings[state % 2] for state in range(_HISTORY_STATES)]
    return read_rle(header, meanings)


def _frame_within(
    bounds: Bounds, header: Header, pattern: Pattern, space: Space
) -> Box:
    """The box to center, in the file's coordinates."""
    grid = centered(bounds.width, bounds.height)
    if not space.size:
        check_limits(grid, "the grid is", header.source)
    if header.position:
        if not space.size and not grid.holds(pattern.box):
            help = "correct or remove its position, or give {} to center the pattern"
            raise CompileError(
                f"the pattern's position puts it outside its {grid} grid",
                header.source,
                help=help.format("a size"),
                command_help=help.format("--size"),
            )
        return grid
    width, height = header.size or (0, 0)
    if 0 < width <= grid.width and height <= grid.height:
        return Box(0, 0, width, height)
    return Box(0, 0, grid.width, grid.height)


def _walls(header: Header, rules: Rules, inverting: Rulestring | None) -> str:
    if word := header.edges:
        if word.text != "wrap":
            state_named(rules, word.text, "the edges", header.source, word.span)
        return word.text
    walls = backgrounds.golly_walls(inverting)
    if walls is None:
        raise CompileError(
            f"under {inverting} Golly's walls flip at every step, which is not supported",
            header.source,
            header.suffix and header.suffix.span,
            help=f'give edges="{rules.names[0]}" for walls that stay so',
            command_help=f"give --edges {rules.names[0]} for walls that stay so",
        )
    return rules.names[walls]

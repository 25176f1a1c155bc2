"""A world as the text of a grid file."""

from collections.abc import Iterator

from alucc.grids.world import World


def glyph_text(world: World) -> str:
    """An endless plane is cropped to its pattern, or to one cell if it is empty."""
    if not world.is_endless:
        return str(world.grid)
    patch = world.patch()
    cells = patch.seen_through(patch.box.or_one_cell())
    return str(world.module.Grid.from_array(cells))


def rle_pieces(world: World) -> Iterator[bytes]:
    from alucc.ca.catalog.rule_names import header_name
    from alucc.grids.formats.rle_writer import bounded_header, endless_header, rle_lines

    patch, names = world.patch(), world.grid.names
    rule = header_name(world.engine.rules)
    if world.is_endless:
        yield endless_header(patch, rule).encode()
    else:
        yield bounded_header(patch.cells, rule, world.engine.edges, names[0]).encode()
    yield from rle_lines(patch.cells, len(names))

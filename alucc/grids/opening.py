"""From a grid as users give it to what a world starts from.

Rows of glyphs are the short way, which imports neither NumPy nor another reader.
"""

import os
import re
from pathlib import Path
from typing import Any, BinaryIO, cast

from alucc.diagnostics import CompileError, Source, refuse_stray_bytes
from alucc.files import read_stream
from alucc.grids.box import MAX_FILE_BYTES, Box, check_limits
from alucc.grids.formats.extensions import Format, input_format, refuse_foreign_text
from alucc.grids.rules import Rules
from alucc.grids.space import Space
from alucc.grids.start import Start

# Less than for a plain file, since a small one can claim a thousand times its size.
MAX_EXPANDED_BYTES = 256 << 20


def open_grid(
    rules: Rules,
    grid: Any,
    size: tuple[int, int] | None = None,
    edges: str | None = None,
    ignore_rule: bool = False,
) -> Start:
    """`grid` is text, a path, a `Source`, or an array of state numbers."""
    space = Space.asked(rules, size, edges)
    if isinstance(grid, str):
        grid = Source("<grid>", grid)
    elif isinstance(grid, os.PathLike):
        grid = _read_file(Path(grid))
    elif not isinstance(grid, Source):
        from alucc.grids.placing import place_array

        return place_array(grid, space)
    kind = input_format(grid.name)
    if kind is Format.GLYPHS:
        try:
            return _open_glyphs(grid, space)
        except CompileError as error:
            # Standard input has no name to tell its format by.
            if not (kind_by_text := _format_of_text(grid)):
                raise _explained(error, grid) from None
        kind = kind_by_text
    elif kind is not Format.CELLS:
        kind = _format_of_text(grid) or kind

    from alucc.grids.pattern_files import open_pattern

    return open_pattern(grid, kind, space, ignore_rule)


def _read_file(path: Path) -> Source:
    name = str(path)
    input_format(name)
    try:
        with path.open("rb") as stream:
            # Not by the name: browsers unpack a download and leave it called .gz.
            if stream.peek().startswith(b"\x1f\x8b"):
                return _expanded(stream, name)
            return read_stream(stream, name, MAX_FILE_BYTES)
    except OSError as error:
        raise CompileError(f"cannot read '{name}': {error.strerror}") from None


def _expanded(stream: BinaryIO, name: str) -> Source:
    import gzip
    import zlib

    try:
        with gzip.open(stream) as expanding:
            return read_stream(cast(BinaryIO, expanding), name, MAX_EXPANDED_BYTES)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise CompileError(
            f"cannot read '{name}': it is cut short or damaged"
        ) from None
    except CompileError:
        raise CompileError(
            f"'{name}' expands past the limit of {MAX_EXPANDED_BYTES >> 20} MB",
            help=f"unpack it first: a plain file may have {MAX_FILE_BYTES >> 30} GB",
        ) from None


def _open_glyphs(source: Source, space: Space) -> Start:
    check_limits(_apparent_box(source.text), "the grid is", source)
    grid = space.rules.read_glyphs(source, space.edges_or_declared)
    size = grid.width, grid.height
    if space.size in (None, size):
        return Start(grid, size, space.edges_or_declared)

    from alucc.grids.placing import place_array

    return place_array(grid, space, source)


def _apparent_box(text: str) -> Box:
    """The size of a glyph grid, if it turns out to be one."""
    rows = text.strip()
    end = rows.find("\n")
    first = rows[:end].rstrip() if end >= 0 else rows
    return Box(0, 0, len(first), rows.count("\n") + 1)


def _format_of_text(source: Source) -> Format | None:
    """Collections hold RLE under the name .lif, and the other way round."""
    from alucc.grids.formats.rle_header import has_header

    if has_header(source.text):
        return Format.RLE
    refuse_foreign_text(source)
    return Format.LIF if re.match(r"\s*+#Life\s+1\.0", source.text) else None


def _explained(error: CompileError, source: Source) -> CompileError:
    """Add what the text may be, since it is not rows of glyphs."""
    if error.source is not source or not error.span:
        return error
    line = source.lines()[error.span.line - 1]
    refuse_stray_bytes(source, error.span.line, line)
    if source.text.lstrip().startswith("!"):
        error.help = "a pattern with ! comments needs a name that ends in .cells"
    elif source.name == "<grid>" and re.fullmatch(r".*\w\.\w+", source.text):
        error.help = "a str holds rows of glyphs; give a file as a pathlib.Path"
    return error

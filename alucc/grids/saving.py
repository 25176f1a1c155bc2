"""Writes a world to a file, in the format that the file's name asks for."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from alucc.diagnostics import CompileError
from alucc.files import replacing
from alucc.grids.formats.extensions import Format, output_format
from alucc.grids.pictures import DEFAULT_DELAY
from alucc.grids.world import World

SPARSE_ADVICE = "write it with -o FILE.rle, or count its cells with --json"


def save(world: World, path: str | os.PathLike[str]) -> None:
    kind = output_format(os.fspath(path))
    with replacing(Path(path)) as stream:
        write_world(world, stream, kind)


def write_world(
    world: World, stream: BinaryIO, kind: Format, scale: int | None = None
) -> None:
    """A GIF runs on from the world until a frame repeats."""
    if kind is Format.GLYPHS:
        stream.writelines([glyph_text(world).encode(), b"\n"])
    elif kind is Format.RLE:
        from alucc.grids.formats.rle_writer import rle_text

        stream.writelines(rle_text(world))
    else:
        from alucc.grids.film import Film
        from alucc.grids.pictures.movie import still, write_gif

        if kind is Format.PNG:
            still(world, scale).save(stream, "PNG")
        else:
            write_gif(Film(world), stream, scale, DEFAULT_DELAY)


def glyph_text(world: World) -> str:
    with advising_sparse_output():
        return str(world)


@contextmanager
def advising_sparse_output() -> Iterator[None]:
    """For a block that spells out every cell, which a wide pattern is refused."""
    try:
        yield
    except CompileError as error:
        error.command_help = SPARSE_ADVICE
        raise


def png_bytes(world: World) -> bytes:
    from alucc.grids.pictures.movie import preview

    stream = io.BytesIO()
    preview(world).save(stream, "PNG")
    return stream.getvalue()

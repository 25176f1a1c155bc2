"""Writes a world to a file, in the format that the file's name asks for."""

import io
import os
from pathlib import Path
from typing import BinaryIO

from alucc.files import replacing
from alucc.grids.formats.extensions import Format, output_format
from alucc.grids.pictures import DEFAULT_DELAY
from alucc.grids.world import World


def save(world: World, path: str | os.PathLike[str]) -> None:
    kind = output_format(os.fspath(path))
    with replacing(Path(path)) as stream:
        write_world(world, stream, kind)


def write_world(
    world: World, stream: BinaryIO, kind: Format, scale: int | None = None
) -> None:
    """A GIF runs on from the world until a frame repeats."""
    if kind is Format.GLYPHS:
        stream.writelines([str(world).encode(), b"\n"])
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


def png_bytes(world: World) -> bytes:
    from alucc.grids.pictures.movie import preview

    stream = io.BytesIO()
    preview(world).save(stream, "PNG")
    return stream.getvalue()

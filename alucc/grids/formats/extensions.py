"""Which format a file is in, going by its name, and the formats that are refused."""

import os
import re
from enum import Enum

from alucc.diagnostics import CompileError, Source


class Format(Enum):
    GLYPHS = ""
    RLE = ".rle"
    CELLS = ".cells"
    LIF = ".lif"
    PNG = ".png"
    GIF = ".gif"

    @property
    def is_picture(self) -> bool:
        return self in (Format.PNG, Format.GIF)


_SUPPORTED = (
    "alucc reads .rle, .cells and .lif, writes .rle, .png and .gif, "
    "and takes other names for rows of glyphs"
)

_BY_EXTENSION = {each.value: each for each in Format} | {".life": Format.LIF}
# Rows of glyphs under one of these names would only mislead.
_FOREIGN = {
    "macrocell": [".mc"],
    "MCell": [".mcl"],
    "zip": [".zip"],
    "JPEG": [".jpg", ".jpeg"],
    "SVG": [".svg"],
    "WebP": [".webp"],
    "BMP": [".bmp"],
    "video": [".mp4", ".webm"],
}
# Others are known by how they start, since a name such as forest.tree may well hold glyphs.
_FOREIGN_STARTS = {
    "macrocell": r"\[M2\]",
    "MCell": "#MCell",
    "Golly's rule": "@RULE",
    "Lua": r"-- \w+ \w",
    "three-dimensional": "3D version",
}


def input_format(name: str) -> Format:
    found = _format_of(name, "read")
    if found.is_picture:
        raise CompileError(f"cannot read '{name}': pictures are only written")
    return found


def output_format(name: str) -> Format:
    found = _format_of(name, "write")
    if name.lower().endswith(".gz"):
        raise CompileError(f"cannot write '{name}': compressed files are only read")
    if found in (Format.CELLS, Format.LIF):
        raise CompileError(
            f"cannot write '{name}': a {found.value} file cannot hold a grid's bounds",
            help="name it .rle instead",
        )
    return found


def refuse_foreign_text(source: Source) -> None:
    for kind, start in _FOREIGN_STARTS.items():
        if re.match(start, source.text):
            raise CompileError(
                f"{kind} files are not supported", source, help=_SUPPORTED
            )


def _format_of(name: str, verb: str) -> Format:
    _, extension = os.path.splitext(name.lower().removesuffix(".gz"))
    for kind, extensions in _FOREIGN.items():
        if extension in extensions:
            message = f"cannot {verb} '{name}': {kind} files are not supported"
            raise CompileError(message, help=_SUPPORTED)
    return _BY_EXTENSION.get(extension, Format.GLYPHS)

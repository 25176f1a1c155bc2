"""Which format a file is in, going by its name."""

import os
from enum import Enum

from alucc.diagnostics import CompileError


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


SUPPORTED = (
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
# These may name rows of glyphs too, as forest.tree might.
_LIKELY_FOREIGN = {
    "Golly's rule": [".rule", ".table", ".tree"],
    "script": [".lua", ".py"],
    "three-dimensional": [".rle3"],
    "xz, bzip2 and Zstandard": [".xz", ".bz2", ".zst"],
}


def input_format(name: str) -> Format:
    found = _format_of(name, "read")
    if found.is_picture:
        raise CompileError(f"cannot read '{name}': pictures are only written")
    return found


def output_format(name: str) -> Format:
    found = _format_of(name, "write")
    if found in (Format.CELLS, Format.LIF):
        raise CompileError(
            f"cannot write '{name}': a {found.value} file cannot hold a grid's bounds",
            help="name it .rle instead",
        )
    return found


def refuse_likely_foreign(name: str) -> None:
    """For a file that has turned out not to be rows of glyphs."""
    _format_of(name, "read", _LIKELY_FOREIGN)


def _format_of(
    name: str, verb: str, foreign: dict[str, list[str]] = _FOREIGN
) -> Format:
    _, extension = os.path.splitext(name.lower().removesuffix(".gz"))
    for kind, extensions in foreign.items():
        if extension in extensions:
            message = f"cannot {verb} '{name}': {kind} files are not supported"
            raise CompileError(message, help=SUPPORTED)
    return _BY_EXTENSION.get(extension, Format.GLYPHS)

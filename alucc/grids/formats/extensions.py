"""Which format a file is in, going by its name."""

from enum import Enum
from pathlib import PurePath

from alucc.diagnostics import CompileError


class Format(Enum):
    GLYPHS = ""
    RLE = ".rle"
    CELLS = ".cells"
    PNG = ".png"
    GIF = ".gif"


_BY_EXTENSION = {each.value: each for each in Format}
# Rows of glyphs under one of these names would only mislead.
_FOREIGN = {
    "macrocell": [".mc"],
    "MCell": [".mcl"],
    "Life 1.05 and 1.06": [".lif", ".life"],
    "compressed": [".gz", ".zip"],
    "JPEG": [".jpg", ".jpeg"],
    "SVG": [".svg"],
    "WebP": [".webp"],
    "BMP": [".bmp"],
    "video": [".mp4", ".webm"],
}


def input_format(name: str) -> Format:
    found = _format_of(name, "read")
    if found in (Format.PNG, Format.GIF):
        raise CompileError(f"cannot read '{name}': pictures are only written")
    return found


def output_format(name: str | None) -> Format:
    found = _format_of(name or "", "write")
    if found is Format.CELLS:
        raise CompileError(
            f"cannot write '{name}': a .cells file cannot hold a grid's bounds",
            help="name it .rle instead",
        )
    return found


def _format_of(name: str, verb: str) -> Format:
    extension = PurePath(name).suffix.lower()
    for kind, extensions in _FOREIGN.items():
        if extension in extensions:
            raise CompileError(
                f"cannot {verb} '{name}': {kind} files are not supported",
                help="alucc reads .rle and .cells, writes .rle, .png and .gif, "
                "and takes other names for rows of glyphs",
            )
    return _BY_EXTENSION.get(extension, Format.GLYPHS)

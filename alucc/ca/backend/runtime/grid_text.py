"""Rows of glyphs, to and from a byte a cell."""

from alucc.ca.backend.runtime.int_planes import _Planes
from alucc.ca.backend.runtime.kernel import _GLYPHS


class GridError(ValueError):
    """Text that is not a grid. `line` and `column` count from 1."""

    def __init__(self, reason: str, line: int, column: int) -> None:
        super().__init__(reason, line, column)
        self.reason = reason
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"row {self.line}, column {self.column}: {self.reason}"


# A byte for each glyph. Control codes, which no glyph is, stand in beyond ASCII.
_SYMBOLS = bytes(ord(g) if g.isascii() else 128 + n for n, g in enumerate(_GLYPHS))
_STAND_INS = {g: chr(128 + n) for n, g in enumerate(_GLYPHS) if not g.isascii()}


def _write_rows(planes: "_Planes") -> str:
    text = planes.unpack(_SYMBOLS, b"\n").decode("latin-1")
    for glyph, stand_in in _STAND_INS.items():
        text = text.replace(stand_in, glyph)
    return text


def _read_rows(text: str) -> "_Planes":
    text = text.removeprefix("\ufeff")
    planes = _read_tidy_rows(text.strip()) or _read_tidy_rows(_tidied(text))
    if not planes:
        raise GridError("the grid is empty", 1, 1)
    return planes


def _read_tidy_rows(text: str) -> "_Planes | None":
    """None unless the text is just rows of glyphs, all of one length."""
    if any(stand_in in text for stand_in in _STAND_INS.values()):
        return None
    for glyph, stand_in in _STAND_INS.items():
        text = text.replace(glyph, stand_in)
    data = text.encode("latin-1", "ignore")
    width = data.find(b"\n") if b"\n" in data else len(data)
    height, extra = divmod(len(data) + 1, width + 1)
    strays_at_ends = data[width :: width + 1].strip(b"\n")
    if not width or extra or strays_at_ends or len(data) != len(text):
        return None
    _check_size(width * height)
    return _Planes.pack(data, _SYMBOLS, width, height)


def _check_size(cells: int) -> None:
    if cells > 2**30:
        raise ValueError("a grid has at most 2**30 cells")


def _tidied(text: str) -> str:
    """The rows without the space around them. Raises GridError at the first fault."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip().split("\n")
    without_glyphs = dict.fromkeys(map(ord, _GLYPHS))
    rows: list[str] = []
    for number, line in enumerate(lines, 1):
        row = line.strip()
        start = len(line) - len(line.lstrip()) + 1
        if strays := row.translate(without_glyphs):
            reason = f"{strays[0]!r} is not one of the glyphs {' '.join(_GLYPHS)}"
            raise GridError(reason, number, start + row.index(strays[0]))
        if rows and not row:
            raise GridError("there is a blank line between rows", number, 1)
        if rows and len(row) != len(rows[0]):
            reason = (
                f"this row is {len(row)} wide, but the first is {len(rows[0])} wide"
            )
            raise GridError(reason, number, start + min(len(row), len(rows[0])))
        if row:
            rows.append(row)
    return "\n".join(rows)

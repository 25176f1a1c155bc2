"""Rows of glyphs, to and from a state number for each cell."""

from io import StringIO

from alucc.ca.backend.runtime.written import _GLYPHS

# From a glyph to its state's number, and from any other ASCII character to "?".
_NUMBERS = dict.fromkeys(range(128), "?") | {ord(g): n for n, g in enumerate(_GLYPHS)}
_ASCII_NUMBERS = bytes(range(128)).decode().translate(_NUMBERS).encode().ljust(256)


class GridError(ValueError):
    def __init__(self, reason: str, line: int, column: int) -> None:
        self.reason, self.line, self.column = reason, line, column

    def __str__(self) -> str:
        return f"row {self.line}, column {self.column}: {self.reason}"


def _read_rows(text: str) -> tuple[bytearray, int]:
    """The state numbers, and the width."""
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    rows = text.strip()
    width = rows.find("\n") if "\n" in rows else len(rows)
    _check_size(len(rows) * width // (width + 1))
    # Most text is just rows of glyphs, and needs no look at each row.
    is_even = len(rows) % (width + 1) == width
    if width and is_even and not rows[width :: width + 1].strip("\n"):
        if rows.isascii():
            cells = bytearray(rows, "ascii").translate(_ASCII_NUMBERS)
        else:
            cells = bytearray(rows.translate(_NUMBERS), "ascii", "replace")
        del cells[width :: width + 1]
        if b"?" not in cells:
            return cells, width
    return _read_rows(_tidied(text))


def _tidied(text: str) -> str:
    """The rows without the space around them. Raises GridError at the first fault."""
    rows, width = StringIO(), 0
    for number, line in enumerate(StringIO(text.rstrip()), 1):
        row, start = line.strip(), len(line) - len(line.lstrip()) + 1
        width = width or len(row)
        if rest := row.lstrip(_GLYPHS):
            reason = f"{rest[0]!r} is not one of the glyphs {' '.join(_GLYPHS)}"
            raise GridError(reason, number, start + len(row) - len(rest))
        if width and not row:
            raise GridError("there is a blank line between rows", number, 1)
        if len(row) != width:
            reason = f"this row is {len(row)} wide, but the first is {width} wide"
            raise GridError(reason, number, start + min(len(row), width))
        rows.write(f"{row}\n")
    if not width:
        raise GridError("the grid is empty", 1, 1)
    return rows.getvalue()


def _write_rows(cells: bytearray, width: int) -> str:
    lines = _respaced(cells, width, width, width + 1, gap=len(_GLYPHS))
    return lines.decode().translate(_GLYPHS + "\n")


def _respaced(
    cells: bytes | bytearray, width: int, old: int, new: int, gap: int = 0
) -> bytearray:
    """Rows that started `old` bytes apart, moved to start `new` bytes apart."""
    height = -(-len(cells) // old)
    spaced = bytearray([gap]) * (new * (height - 1) + width)
    if width < min(height, 32):
        for x in range(width):
            spaced[x::new] = cells[x::old]
    else:
        for y in range(height):
            spaced[y * new : y * new + width] = cells[y * old : y * old + width]
    return spaced


def _check_size(cells: int) -> None:
    if cells > 2**30:
        raise ValueError("a grid has at most 2**30 cells")

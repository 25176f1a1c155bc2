"""Encodes cells as an RLE file with array operations, a block at a time."""

import re
from collections.abc import Iterator

import numpy as np

from alucc.grids.formats.rle_header import EDGES_COMMENT
from alucc.grids.formats.rle_reader import LETTERS, Integers, Runs
from alucc.grids.patch import Cells, Patch

_BLOCK_CELLS = 1 << 16
# As much as fits in the format's 70 columns without cutting a run.
_LINE = re.compile(rb".{0,69}[^0-9p]")


def endless_header(patch: Patch, rule: str) -> str:
    return f"#CXRLE Pos={patch.left},{patch.top}\n{_size_line(patch.cells, rule)}"


def bounded_header(cells: Cells, rule: str, edges: str, background: str) -> str:
    """The size is the whole grid's, so readers that center the pattern keep it still."""
    height, width = cells.shape
    topology = "T" if edges == "wrap" else "P"
    comment = "" if edges in ("wrap", background) else f"{EDGES_COMMENT} {edges}\n"
    return comment + _size_line(cells, f"{rule}:{topology}{width},{height}")


def rle_lines(cells: Cells, state_count: int) -> Iterator[bytes]:
    """What follows the header, several lines at a time."""
    letters = ["b", "o"] if state_count == 2 else LETTERS[:state_count]
    # Two bytes a tag. Zero bytes are padding, and are dropped at the end.
    spellings = np.array([*letters, "$"], "S2")
    row = column = 0
    open_line = b""
    for runs in _live_runs(cells):
        counts, tags = _items(runs, row, column, next_row=len(letters))
        row, column = int(runs.rows[-1]), int(runs.columns[-1] + runs.lengths[-1])
        text = _spelled(counts, spellings[tags].view(np.uint8).reshape(-1, 2))
        *lines, open_line = _LINE.findall(open_line + text)
        yield b"\n".join([*lines, b""])
    yield b"\n".join([*_LINE.findall(open_line + b"!"), b""])


def _size_line(cells: Cells, rule: str) -> str:
    height, width = cells.shape
    return f"x = {width}, y = {height}, rule = {rule}\n"


def _live_runs(cells: Cells) -> Iterator[Runs]:
    height, width = cells.shape
    rows_a_block = max(1, _BLOCK_CELLS // max(1, width))
    for top in range(0, height, rows_a_block):
        for left in range(0, width, _BLOCK_CELLS):
            block = cells[top : top + rows_a_block, left : left + _BLOCK_CELLS]
            if block.any():
                yield _runs_in(block, left, top)


def _runs_in(block: Cells, left: int, top: int) -> Runs:
    height, width = block.shape
    # Background between the rows ends every run within its own row.
    flat = np.zeros(height * (width + 1) + 1, np.uint8)
    flat[1:].reshape(height, width + 1)[:, :width] = block
    changes = np.flatnonzero(flat[1:] != flat[:-1])
    states = flat[changes + 1]
    live = np.flatnonzero(states != 0)
    starts = changes[live]
    rows = starts // (width + 1)
    columns = starts - rows * (width + 1)
    return Runs(rows + top, columns + left, changes[live + 1] - starts, states[live])


def _items(
    runs: Runs, row: int, column: int, next_row: int
) -> tuple[Integers, Integers]:
    """Counts and tags: for each run, the rows to skip, the gap to leave, and itself."""
    downs = np.diff(runs.rows, prepend=row)
    previous_ends = np.append(column, (runs.columns + runs.lengths)[:-1])
    gaps = runs.columns - previous_ends * (downs == 0)
    counts = np.stack([downs, gaps, runs.lengths], axis=1).ravel()
    tags = np.zeros(len(counts), np.int64)
    tags[0::3], tags[2::3] = next_row, runs.states
    needed = np.flatnonzero(counts != 0)
    return counts[needed], tags[needed]


def _spelled(counts: Integers, letters: Cells) -> bytes:
    width = len(str(counts.max()))
    table = np.empty((len(counts), width + 2), np.uint8)
    table[:, width], table[:, width + 1] = letters.T
    rest = (counts * (counts > 1)).astype(np.uint32)
    for place in reversed(range(width)):
        higher = rest // 10
        table[:, place] = (rest - higher * 10 + ord("0")) * (rest > 0)
        rest = higher
    return table.tobytes().translate(None, b"\0")

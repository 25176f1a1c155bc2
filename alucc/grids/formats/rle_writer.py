"""Writes a world as an RLE file with array operations, a piece at a time."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from alucc.grids.box import Box, centered
from alucc.grids.formats.backgrounds import golly_background, golly_walls, swapped
from alucc.grids.formats.gathering import runs_of_cells
from alucc.grids.formats.rle_header import OWN_COMMENT
from alucc.grids.formats.rle_reader import LETTERS
from alucc.grids.formats.rule_names import header_name
from alucc.grids.pattern import Cells, Integers, Runs
from alucc.grids.world import World

# As much as fits in the format's 70 columns without cutting a run.
_LINE = re.compile(rb".{0,69}[^0-9p]")


def rle_text(world: World) -> Iterator[bytes]:
    """A bounded grid is written whole, so readers that center the pattern keep it still."""
    names = world.rules.names
    rule, rulestring = header_name(world.rules)
    background = implied = golly_background(rulestring, world.generation)
    notes = {}
    if world.size:
        box = centered(*world.size)
        pieces: Iterable[Runs] = runs_of_cells(world.cells(), background)
        rule += f":{'T' if world.edges == 'wrap' else 'P'}{box.width},{box.height}"
        walls = golly_walls(rulestring)
        if world.edges != "wrap" and names.index(world.edges) != walls:
            notes["edges"] = world.edges
    else:
        pieces, box, background = world.pattern()
        if background != implied:
            notes["background"] = names[background]
    yield _header(box, world.generation, notes, rule).encode()
    yield from rle_lines(pieces, swapped(len(names), background))


def _header(box: Box, generation: int, notes: dict[str, str], rule: str) -> str:
    lines = [
        f"#CXRLE Pos={box.left},{box.top}" + f" Gen={generation}" * bool(generation),
        *(f"{OWN_COMMENT} {name} = {state}" for name, state in notes.items()),
        f"x = {box.width}, y = {box.height}, rule = {rule}",
    ]
    return "\n".join(lines) + "\n"


def rle_lines(pieces: Iterable[Runs], spelled_as: list[int]) -> Iterator[bytes]:
    """Runs in reading order as text, several lines at a time."""
    letters = ["b", "o"] if len(spelled_as) == 2 else LETTERS[: len(spelled_as)]
    # Two bytes a tag. Zero bytes are padding, and are dropped at the end.
    spellings = np.array([*letters, "$"], "S2")
    in_file = np.array(spelled_as, np.uint8)
    row = column = 0
    open_line = b""
    for runs in pieces:
        if not len(runs.rows):
            continue
        runs = runs._replace(states=in_file[runs.states])
        counts, tags = _items(runs, row, column, next_row=len(letters))
        row, column = int(runs.rows[-1]), int(runs.columns[-1] + runs.lengths[-1])
        text = _spelled(counts, spellings[tags].view(np.uint8).reshape(-1, 2))
        *lines, open_line = _LINE.findall(open_line + text)
        yield b"\n".join([*lines, b""])
    yield b"\n".join([*_LINE.findall(open_line + b"!"), b""])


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
    rest = (counts * (counts > 1)).astype(np.min_scalar_type(10**width))
    for place in reversed(range(width)):
        higher = rest // 10
        table[:, place] = (rest - higher * 10 + ord("0")) * (rest > 0)
        rest = higher
    return table.tobytes().translate(None, b"\0")

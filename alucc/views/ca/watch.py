"""Plays a film in the terminal."""

import time

from rich.console import Console
from rich.control import Control
from rich.segment import Segment, Segments
from rich.style import Style

from alucc.files import unwinding_on_signals
from alucc.grids.box import MAX_CELLS, Box
from alucc.grids.film import Film, Frame
from alucc.grids.pattern import Cells
from alucc.grids.pictures.drawing import colors_of
from alucc.grids.pictures.shrinking import LARGE_VIEW, sampled, shrunk
from alucc.grids.pictures.spacetime import Scroll
from alucc.grids.world import World
from alucc.views.ca.terminal_art import Line, Room, block_lines, glyph_lines

_LEAST_MARGIN = 3
# These bound the history that is kept of a row far wider than the terminal.
_WIDEST_ROW = 1 << 13
_MOST_ROWS_A_PLACE = 8
_DIM = Style(dim=True)


def watch(film: Film, delay: int, console: Console) -> Frame:
    """Show frames `delay` milliseconds apart. The last stays when the screen returns."""
    screen = _Screen(film, console)
    with unwinding_on_signals(), console.screen(hide_cursor=True):
        due = time.monotonic()
        for frame in film.frames():
            lines = screen.lines(frame)
            time.sleep(max(0, due - time.monotonic()))
            due = time.monotonic() + delay / 1000
            screen.show(lines, f"step {frame.step}   {frame.world.box}")
    console.print(Segments(_joined(lines)), end="", crop=False)
    return frame


class _Screen:
    def __init__(self, film: Film, console: Console) -> None:
        self._console = console
        world = film.world
        self._colors = colors_of(world)
        self._glyphs = [state.glyph for state in world.rules.automaton.states]
        self._has_blocks = not (
            console.no_color or not console.color_system or console.options.ascii_only
        )
        self._layout: object = None
        self._view = world.box
        self._scroll = self._new_scroll(film) if film.is_one_row else None

    def lines(self, frame: Frame) -> list[Line]:
        cells = self._cells(frame)
        height, width = cells.shape
        room = self._room(width, height)
        side = room.shrinkage(width, height)
        if room == Room.for_glyphs(*self._space()):
            return glyph_lines(sampled(cells, side), self._glyphs, self._colors)
        # With fewer colors, blends come out muddy.
        if self._console.color_system == "truecolor" and cells.size <= LARGE_VIEW:
            return block_lines(cells, self._colors, blend=side)
        return block_lines(sampled(cells, side), self._colors)

    def show(self, lines: list[Line], caption: str) -> None:
        layout = self._console.size, len(lines), Segment.get_line_length(lines[0])
        status = Segment(f"{caption}   Ctrl-C stops"[: self._console.width - 1], _DIM)
        # Written at once and over the old frame, so that nothing flickers.
        with self._console:
            if layout != self._layout:
                self._console.control(Control.clear())
            self._console.control(Control.home())
            self._console.print(Segments([*_joined(lines), status]), end="", crop=False)
        self._layout = layout

    def _space(self) -> tuple[int, int]:
        """Columns and lines, less the caption's."""
        columns, lines = self._console.size
        return columns, max(1, lines - 1)

    def _room(self, width: int, height: int) -> Room:
        """Glyphs if the grid fits that way, or if the terminal can do no better."""
        room = Room.for_glyphs(*self._space())
        if self._has_blocks and room.shrinkage(width, height) > 1:
            return Room.for_blocks(*self._space())
        return room

    def _cells(self, frame: Frame) -> Cells:
        world = frame.world
        if self._scroll:
            return self._scroll.add(self._seen(world, self._row_shrinkage()))
        if not world.size and not (frame.step and self._view.holds(world.box)):
            self._view = self._screenful_around(world.box)
        _, _, width, height = self._view
        side = self._room(width, height).shrinkage(width, height)
        return self._seen(world, side if self._view.area > LARGE_VIEW else 1)

    def _seen(self, world: World, side: int) -> Cells:
        return shrunk(world, self._view, side) if side > 1 else world.cells(self._view)

    def _row_shrinkage(self) -> int:
        return -(-self._view.width // _WIDEST_ROW)

    def _screenful_around(self, pattern: Box) -> Box:
        margin = max(_LEAST_MARGIN, min(pattern.width, pattern.height) // 16)
        wanted = pattern.grown(margin, margin)
        room = self._room(wanted.width, wanted.height)
        side = room.shrinkage(wanted.width, wanted.height)
        return wanted.resized(room.width * side, room.height * side)

    def _new_scroll(self, film: Film) -> Scroll:
        if not film.world.size:
            widest = self._room(MAX_CELLS, 1).width
            self._view = self._view.resized(max(widest, self._view.width), 1)
        width = -(-self._view.width // self._row_shrinkage())
        room = self._room(width, film.most_frames)
        side = min(room.shrinkage(width, 1), _MOST_ROWS_A_PLACE)
        return Scroll(width, min(room.height * side, film.most_frames))


def _joined(lines: list[Line]) -> list[Segment]:
    return [segment for line in lines for segment in (*line, Segment.line())]

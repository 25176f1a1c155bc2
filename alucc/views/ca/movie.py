"""Runs as pictures: an animation, a space-time diagram, or how a run ended."""

from typing import BinaryIO

import numpy as np
from PIL import Image

from alucc.grids.film import Film, Frame
from alucc.grids.world import World
from alucc.views.ca.gif import GifWriter
from alucc.views.ca.palette import palette
from alucc.views.ca.picture import choose_scale, draw
from alucc.views.ca.spacetime import Scroll

# The end of a run stays for this many milliseconds before the animation starts over.
_FINAL_PAUSE = 1500
_DIAGRAM_ROWS = range(32, 541)


def write_gif(film: Film, stream: BinaryIO, scale: int | None, delay: int) -> Frame:
    """Returns the last frame."""
    box = film.box()
    height = _diagram_height(film, box.width) if film.world.is_one_row else box.height
    gif = GifWriter(stream, (box.width, height), palette(film.world.grid.colors), scale)
    scroll = Scroll(box.width, height) if film.world.is_one_row else None
    for frame in film:
        cells = frame.patch.seen_through(box)
        loops_smoothly = frame.repeats == 0 and not scroll
        pauses = frame.is_last and not loops_smoothly
        gif.add(
            scroll.add(cells) if scroll else cells,
            max(delay, _FINAL_PAUSE) if pauses else delay,
        )
    gif.finish()
    return frame


def diagram(film: Film, scale: int | None) -> Image.Image:
    """Every frame of a one-row automaton, the first at the top."""
    # Refuse too many steps before taking any.
    choose_scale(1, film.most_frames, scale)
    box = film.box()
    scale = choose_scale(box.width, film.most_frames, scale)
    cells = np.empty((film.most_frames, box.width), np.uint8)
    for row, frame in zip(cells, film, strict=True):
        row[:] = frame.patch.seen_through(box)[0]
    return draw(cells, palette(film.world.grid.colors), scale)


def still(world: World, scale: int | None) -> Image.Image:
    patch = world.patch()
    box = patch.box.or_one_cell()
    scale = choose_scale(box.width, box.height, scale)
    return draw(patch.seen_through(box), palette(world.grid.colors), scale)


def _diagram_height(film: Film, width: int) -> int:
    height = min(max(width * 3 // 4, _DIAGRAM_ROWS[0]), _DIAGRAM_ROWS[-1])
    return min(height, film.most_frames)

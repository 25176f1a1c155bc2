"""Runs as pictures: an animation, a space-time diagram, or how a run ended."""

from typing import BinaryIO

import numpy as np
from PIL import Image

from alucc.grids.film import Film, Frame
from alucc.grids.pictures.drawing import choose_scale, colors_of, draw
from alucc.grids.pictures.gif import GifWriter
from alucc.grids.pictures.shrinking import shrunk
from alucc.grids.pictures.spacetime import Scroll
from alucc.grids.world import World

# The end of a run stays for this many milliseconds before the animation starts over.
_FINAL_PAUSE = 1500
_DIAGRAM_ROWS = range(32, 541)
# In pixels. A notebook stores every picture that it shows.
_PREVIEW_SIDE = 1024


def write_gif(film: Film, stream: BinaryIO, scale: int | None, delay: int) -> Frame:
    """Returns the last frame."""
    box = film.box()
    height = _diagram_height(film, box.width) if film.is_one_row else box.height
    gif = GifWriter(stream, (box.width, height), colors_of(film.world), scale)
    scroll = Scroll(box.width, height) if film.is_one_row else None
    for frame in film.frames():
        cells = frame.world.cells(box)
        loops_smoothly = frame.repeats == 0 and not scroll
        pauses = frame.is_last and not loops_smoothly
        gif.add(
            scroll.add(cells) if scroll else cells,
            max(delay, _FINAL_PAUSE) if pauses else delay,
        )
    gif.finish()
    return frame


def write_diagram(film: Film, stream: BinaryIO, scale: int | None) -> Frame:
    """Every frame of a one-row automaton, the first at the top. Returns the last."""
    # Refuse too many steps before taking any.
    choose_scale(1, film.most_frames, scale)
    box = film.box()
    scale = choose_scale(box.width, film.most_frames, scale)
    cells = np.empty((film.most_frames, box.width), np.uint8)
    for row, frame in zip(cells, film.frames(), strict=True):
        row[:] = frame.world.cells(box)[0]
    draw(cells, colors_of(film.world), scale).save(stream, "PNG")
    return frame


def still(world: World, scale: int | None) -> Image.Image:
    box = world.box.or_one_cell()
    scale = choose_scale(box.width, box.height, scale)
    return draw(world.cells(box), colors_of(world), scale)


def preview(world: World) -> Image.Image:
    """A still, shrunk if it is larger than a screen."""
    side = -(-max(world.box.width, world.box.height) // _PREVIEW_SIDE)
    if side <= 1:
        return still(world, None)
    return draw(shrunk(world, world.box, side), colors_of(world), 1)


def _diagram_height(film: Film, width: int) -> int:
    height = min(max(width * 3 // 4, _DIAGRAM_ROWS[0]), _DIAGRAM_ROWS[-1])
    return min(height, film.most_frames)

"""Writes an animated GIF a frame at a time. Pillow's `save` would hold them all."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin

from alucc.grids.pattern import Cells
from alucc.grids.pictures.drawing import PictureTooLarge, choose_scale, draw
from alucc.grids.pictures.palette import Color

MAX_SIDE = 65_535
# Browsers slow anything faster down to a tenth of a second.
_LEAST_DELAY = 20
_KEEP_PIXELS = 1


class GifWriter:
    def __init__(
        self,
        stream: BinaryIO,
        size: tuple[int, int],
        colors: Sequence[Color],
        scale: int | None,
    ) -> None:
        self._stream = stream
        self._scale = choose_scale(*size, scale)
        if max(size) * self._scale > MAX_SIDE:
            raise PictureTooLarge(
                f"the GIF would be {size[0] * self._scale}x{size[1] * self._scale}, "
                f"over the format's limit of {MAX_SIDE:,} pixels a side"
            )
        self._clear = len(colors)
        self._colors = [*colors, colors[0]]
        self._shown: Cells | None = None

    def add(self, cells: Cells, delay: int) -> None:
        """Show the cells for `delay` milliseconds."""
        # The format counts in hundredths of a second.
        duration = max(_LEAST_DELAY, round(delay, -1))
        if self._shown is None:
            image = draw(cells, self._colors, self._scale)
            header, _ = GifImagePlugin.getheader(image, info={"loop": 0})
            self._stream.writelines(header)
            data = GifImagePlugin.getdata(
                image, disposal=_KEEP_PIXELS, duration=duration
            )
        else:
            left, top, change = self._change(self._shown, cells)
            data = GifImagePlugin.getdata(
                draw(change, self._colors, self._scale),
                (left * self._scale, top * self._scale),
                disposal=_KEEP_PIXELS,
                transparency=self._clear,
                duration=duration,
            )
        self._stream.writelines(data)
        # Pillow keeps this list in a class, which only a full collection would free.
        data.clear()
        self._shown = cells

    def finish(self) -> None:
        self._stream.write(b";")

    def _change(self, shown: Cells, cells: Cells) -> tuple[int, int, Cells]:
        """The corner and the cells of a box around what differs, clear where it can help."""
        changed = cells != shown
        rows, columns = (np.flatnonzero(changed.any(axis)) for axis in (1, 0))
        if not len(rows):
            return 0, 0, np.full((1, 1), self._clear, np.uint8)
        window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        holed = np.where(changed[window], cells[window], np.uint8(self._clear))
        # Whichever has fewer borders between colors compresses better.
        return int(columns[0]), int(rows[0]), min(holed, cells[window], key=_borders)


def _borders(cells: Cells) -> int:
    return int(np.count_nonzero(cells[:, 1:] != cells[:, :-1]))

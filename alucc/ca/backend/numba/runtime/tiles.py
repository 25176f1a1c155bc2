"""A grid as tiles that sleep while nothing near them changes.

Nothing here needs Numba: worlds run the same tiles with the python back end's kernels.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.uint64]
Numbers = NDArray[Any]

# A tile is loaded with so many cells from around it, which a round of steps spoils.
MARGIN = 6
# A row of a tile and its margins fill one word.
TILE_COLUMNS = 64 - 2 * MARGIN
# Tall tiles waste less on margins, and these still fit the first-level cache.
TILE_ROWS = 256 - 2 * MARGIN


class Rounds(NamedTuple):
    """At most `most` rounds, each of which runs a group of phases `repeats` times."""

    awake: Numbers
    group: int
    repeats: int
    most: int


class Kernels(NamedTuple):
    """`run` returns the rounds that it took, and if their last step changed a cell."""

    codes: tuple[int, ...]
    reaches: tuple[tuple[int, int], ...]
    wraps: bool
    patience: int
    run: Callable[["Tiles", Rounds], tuple[int, bool]]

    @property
    def margin_rows(self) -> int:
        """Rules that reach neither up nor down need none."""
        return MARGIN if any(down for _, down in self.reaches) else 0


class Layout(NamedTuple):
    """`links[tile]` is the 3x3 tiles around one. Tile 0 is all that is outside."""

    links: Numbers
    widths: Numbers
    heights: Numbers


class Tiles:
    """Cells that change in place, as `words[tile, plane, row]` with empty margins.

    A round reads `words` and writes `spare`, and then the two trade places. A tile that
    it changes stamps the `clock` on itself, and on the tiles whose margins it touches.
    """

    def __init__(self, kernels: Kernels, layout: Layout) -> None:
        self.kernels, self.layout = kernels, layout
        planes = max(1, *kernels.codes).bit_length()
        shape = len(layout.links), planes, max(MARGIN, layout.heights[1])
        self.words = np.zeros(shape, np.uint64)
        self.spare: Words | None = None
        self.stamps = np.zeros(len(self.words), np.int64)
        self.stamps[0] = -1
        self.clock = self.singly_until = 0
        self.last_rounds: dict[tuple[int, int], int] = {}

    @property
    def patience(self) -> int:
        return self.kernels.patience

    def run(self, group: int, times: int) -> int:
        """Up to so many times, and never a run that changes nothing. Returns how many."""
        # An even number, so that what blinks can sleep.
        full = {0: 6, 1: 6, 2: 2, 3: 2}.get(max(self.kernels.reaches[group]), 1)
        while True:
            repeats = full if times >= full and self.clock >= self.singly_until else 1
            if not len(awake := self._awake(group, repeats)):
                is_still = not len(self._awake(group, 1))
                return 0 if is_still else times - times % repeats
            if self.spare is None:
                self._own_arrays()
            most = min(times // repeats, 2**30 if repeats == full else full)
            rounds, moved = self.kernels.run(self, Rounds(awake, group, repeats, most))
            self.clock += rounds
            if moved:
                self.last_rounds[group, repeats] = self.clock
            elif repeats == 1:
                self.last_rounds[group, 1] = self.last_rounds[group, full] = self.clock
            else:
                # The last round may hold the first still step, so take it singly.
                self.singly_until = self.clock + full
            if kept := rounds - (not moved):
                if kept % 2 and self.spare is not None:
                    self.words, self.spare = self.spare, self.words
                return kept * repeats

    def _awake(self, group: int, repeats: int) -> Numbers:
        """The rest would come out of this kind of round as they did the last time."""
        since = self.last_rounds.get((group, repeats), 0)
        return (self.stamps >= since).nonzero()[0]

    def _own_arrays(self) -> None:
        self.words, self.spare = self.words.copy(), self.words.copy()
        self.stamps, self.last_rounds = self.stamps.copy(), dict(self.last_rounds)

    def __copy__(self) -> Self:
        """Both share the arrays, until they run."""
        self.spare = None
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def count_code(self, words: Words, code: int, cells: int) -> int:
        """Among words that hold so many cells."""
        if not code:
            return cells - int(np.bitwise_count(np.bitwise_or.reduce(words, 1)).sum())
        planes = enumerate(words.swapaxes(0, 1))
        matches = [bits if code >> plane & 1 else ~bits for plane, bits in planes]
        return int(np.bitwise_count(reduce(np.bitwise_and, matches)).sum())

"""A run as a series of frames."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from alucc.grids.box import NOWHERE, Box
from alucc.grids.patch import Patch
from alucc.grids.world import World


class Frame(NamedTuple):
    """If the next frame would be the same as an earlier one, `repeats` is its step."""

    step: int
    patch: Patch
    is_last: bool
    repeats: int | None = None


@dataclass(frozen=True)
class Film:
    """Step 0, every so many steps after it, and the last. It is made anew when read."""

    world: World
    steps: int
    every: int
    stops_at_repeat: bool
    progress: Callable[[int], None]

    def __iter__(self) -> Iterator[Frame]:
        world, step, patch = self.world, 0, self.world.patch()
        seen = {_fingerprint(patch): 0} if self.stops_at_repeat else {}
        while step < self.steps:
            stride = min(self.every, self.steps - step)
            world = self._advanced(world, step, stride)
            following = world.patch()
            if self.stops_at_repeat:
                first_seen = seen.setdefault(_fingerprint(following), step + stride)
                if first_seen <= step:
                    yield Frame(step, patch, is_last=True, repeats=first_seen)
                    return
            yield Frame(step, patch, is_last=False)
            step, patch = step + stride, following
        yield Frame(step, patch, is_last=True)

    @property
    def most_frames(self) -> int:
        return -(-self.steps // self.every) + 1

    def box(self) -> Box:
        """What it takes to show every frame. On an endless plane this runs the film."""
        if not self.world.is_endless:
            return Box(0, 0, self.world.grid.width, self.world.grid.height)
        box = NOWHERE
        for frame in self:
            box = box.union(frame.patch.box)
        return box.or_one_cell()

    def _advanced(self, world: World, step: int, stride: int) -> World:
        return world.after(stride, lambda done: self.progress(step + done))


def _fingerprint(patch: Patch) -> bytes:
    digest = hashlib.sha256(repr(patch.box).encode())
    digest.update(patch.cells.tobytes())
    return digest.digest()

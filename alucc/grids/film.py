"""A run as a series of frames."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from alucc.grids.box import MAX_CELLS, NOWHERE, Box
from alucc.grids.world import World

# How far a film with no set length may go: when it is stored, and when it is only watched.
STORED_FRAMES = 1_000
WATCHED_FRAMES = 100_000


class Frame(NamedTuple):
    """If the next frame would be the same as an earlier one, `repeats` is its step."""

    step: int
    world: World
    is_last: bool
    repeats: int | None = None


class Film(NamedTuple):
    """Step 0, every so many steps after it, and the last.

    With no `steps`, it goes on until a frame would repeat.
    """

    world: World
    steps: int | None = None
    every: int = 1
    is_stored: bool = True
    progress: Callable[[int], None] = lambda _: None

    def frames(self) -> Iterator[Frame]:
        """They are made anew at each call."""
        world, step, end = self.world, 0, self.most_steps
        seen = {hash(world): 0} if self.steps is None else {}
        while step < end:
            stride = min(self.every, end - step)
            following = self._advanced(world, step, stride)
            if self.steps is None:
                first_seen = seen.setdefault(hash(following), step + stride)
                # Only hashes are kept, so a match is confirmed by running again.
                if first_seen <= step and self.world.step(first_seen) == following:
                    yield Frame(step, world, is_last=True, repeats=first_seen)
                    return
            yield Frame(step, world, is_last=False)
            step, world = step + stride, following
        yield Frame(step, world, is_last=True)

    @property
    def most_steps(self) -> int:
        if self.steps is not None:
            return self.steps
        stored = min(STORED_FRAMES, MAX_CELLS // self.world.box.or_one_cell().area)
        return self.every * (stored if self.is_stored else WATCHED_FRAMES)

    @property
    def most_frames(self) -> int:
        return -(-self.most_steps // self.every) + 1

    @property
    def is_one_row(self) -> bool:
        """Whether the world is one row, and stays so."""
        phases = self.world.rules.automaton.phases
        leaves_its_row = any(
            rule.condition or any(down for _, down in [*rule.reads, *rule.writes])
            for phase in phases
            for rule in phase.rules
        )
        is_bounded = self.world.size is not None
        return self.world.box.height <= 1 and (is_bounded or not leaves_its_row)

    def box(self) -> Box:
        """What it takes to show every frame. On an endless plane this runs the film."""
        if self.world.size:
            return self.world.box
        box = NOWHERE
        for frame in self.frames():
            box = box.union(frame.world.box)
            if box.area > MAX_CELLS:
                break  # Nothing can show it, so the rest of the run would be in vain.
        return box.or_one_cell()

    def _advanced(self, world: World, step: int, stride: int) -> World:
        following = world.step(stride, lambda done: self.progress(step + done))
        self.progress(step + stride)
        return following

"""The ways in which `alucc run` shows a grid: in the terminal, or as a picture."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NamedTuple

from alucc.cli.ca.progress import advance, step_progress
from alucc.cli.console import write_result
from alucc.diagnostics import CompileError
from alucc.files import replacing
from alucc.grids.box import MAX_CELLS
from alucc.grids.film import Film, Frame
from alucc.grids.formats.extensions import Format
from alucc.grids.settling import Fate
from alucc.grids.world import World
from alucc.views.ca import movie
from alucc.views.ca.picture import PictureTooLarge

# How far a run with no --steps may go: when it is stored, and when it is only watched.
STORED_FRAMES = 1_000
WATCHED_FRAMES = 100_000


class Show(NamedTuple):
    """With no `steps`, it goes on until the grid settles or repeats."""

    world: World
    steps: int | None
    every: int
    delay: int

    def length(self, is_stored: bool = True) -> int:
        if self.steps is not None:
            return self.steps
        cells = self.world.grid.width * self.world.grid.height
        stored = min(STORED_FRAMES, MAX_CELLS // cells)
        return self.every * (stored if is_stored else WATCHED_FRAMES)

    def film(
        self, steps: int, progress: Callable[[int], None] = lambda _: None
    ) -> Film:
        return Film(self.world, steps, self.every, self.steps is None, progress)


def play(show: Show) -> int:
    """Animate on a terminal, and otherwise print the frames. Returns the last step."""
    from rich.console import Console

    from alucc.views.ca.watch import watch

    console = Console()
    if console.is_terminal and not console.is_dumb_terminal:
        film = show.film(show.length(is_stored=False))
        last = watch(film, show.delay, console)
    else:
        last = _print_frames(show.film(show.length()))
    _report_ending(show, last)
    return last.step


def save_picture(show: Show, path: Path, kind: Format, scale: int | None) -> None:
    try:
        with replacing(path) as stream:
            if kind is Format.GIF:
                _write_gif(show, stream, scale)
            else:
                _write_png(show, stream, scale)
    except PictureTooLarge as error:
        help = "make it smaller with --scale, --size, --steps or --every"
        raise CompileError(str(error), help=help) from None


def _write_gif(show: Show, stream: BinaryIO, scale: int | None) -> None:
    steps = show.length()
    with step_progress(steps, is_limit=show.steps is None) as progress:
        last = movie.write_gif(show.film(steps, progress), stream, scale, show.delay)
    _report_ending(show, last)


def _write_png(show: Show, stream: BinaryIO, scale: int | None) -> None:
    steps = show.length()
    if show.world.is_one_row:
        with step_progress(steps) as progress:
            image = movie.diagram(show.film(steps, progress), scale)
    else:
        image = movie.still(advance(show.world, steps), scale)
    image.save(stream, "PNG")


def _print_frames(film: Film) -> Frame:
    box = film.box()
    for frame in film:
        grid = film.world.module.Grid.from_array(frame.patch.seen_through(box))
        caption = "" if film.world.is_one_row else f"step {frame.step}\n"
        gap = "" if film.world.is_one_row or frame.is_last else "\n"
        write_result(f"{caption}{grid}\n{gap}")
    return frame


def _report_ending(show: Show, last: Frame) -> None:
    """Say why a run with no set length has stopped."""
    if show.steps is not None:
        return
    following = last.step + show.every
    if last.repeats is None:
        ending = f"stopped at step {last.step}, still changing; --steps goes further"
    elif show.every > 1:
        ending = f"stopped at step {last.step}: the next frame repeats an earlier one"
    elif last.repeats == last.step:
        ending = str(Fate(settles=following))
    else:
        ending = str(Fate(period=following - last.repeats))
    sys.stdout.flush()
    print(ending, file=sys.stderr)

"""The ways in which `alucc run` shows many steps: in the terminal, or as a picture."""

import sys
from typing import BinaryIO

from alucc.cli.ca.answers import ending
from alucc.cli.ca.progress import step_progress
from alucc.cli.console import write_result
from alucc.grids.film import Film, Frame
from alucc.grids.formats.extensions import Format


def play(film: Film, delay: int) -> Frame:
    """Animate on a terminal, and otherwise print the frames. Returns the last."""
    from rich.console import Console

    console = Console()
    if console.is_terminal and not console.is_dumb_terminal:
        from alucc.views.ca.watch import watch

        last = watch(film._replace(is_stored=False), delay, console)
    else:
        last = _print_frames(film)
    _report_ending(film, last)
    return last


def draw(
    film: Film, stream: BinaryIO, kind: Format, scale: int | None, delay: int
) -> Frame:
    """Write a GIF or a space-time diagram. Returns the last frame."""
    from alucc.grids.pictures.movie import write_diagram, write_gif

    with step_progress(film.most_steps, is_limit=film.steps is None) as progress:
        film = film._replace(progress=progress)
        if kind is Format.GIF:
            last = write_gif(film, stream, scale, delay)
        else:
            last = write_diagram(film, stream, scale)
    _report_ending(film, last)
    return last


def _print_frames(film: Film) -> Frame:
    box, is_one_row = film.box(), film.is_one_row
    glyphs = [state.glyph for state in film.world.rules.automaton.states]
    for frame in film.frames():
        text = frame.world.cells(box).tobytes().decode().translate(glyphs)
        rows = [text[at : at + box.width] for at in range(0, len(text), box.width)]
        caption = [] if is_one_row else [f"step {frame.step}"]
        gap = [] if is_one_row or frame.is_last else [""]
        write_result("\n".join([*caption, *rows, *gap, ""]))
    return frame


def _report_ending(film: Film, last: Frame) -> None:
    """Say why a run with no set length has stopped."""
    if film.steps is not None:
        return
    following = last.step + film.every
    if last.repeats is None:
        why = f"stopped at step {last.step}, still changing; --steps goes further"
    elif film.every > 1:
        why = f"stopped at step {last.step}: the next frame repeats an earlier one"
    elif last.repeats == last.step:
        why = ending(following, None)
    else:
        why = ending(None, following - last.repeats)
    sys.stdout.flush()
    print(why, file=sys.stderr)

import io
import os
import signal
import subprocess
import sys

import pytest
from rich.console import Console
from rich.text import Text

from alucc.grids.film import Film
from alucc.views.ca.watch import watch
from tests.grids.samples import GLIDER, opened

ENTER, LEAVE = "\x1b[?1049h", "\x1b[?1049l"
SHOW_CURSOR = "\x1b[?25h"


def terminal(encoding="utf-8", **options):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    options = {"color_system": "truecolor", "no_color": False, **options}
    return Console(
        file=stream,
        force_terminal=True,
        legacy_windows=False,
        width=20,
        height=7,
        _environ={},
        **options,
    )


def written(console):
    console.file.flush()
    return console.file.buffer.getvalue().decode()


def last_frame(world, steps, **options):
    """What stays on the screen."""
    console = terminal(**options)
    watch(Film(world, steps), 0, console)
    output = written(console)
    assert output.count(ENTER) == output.count(LEAVE) == 1
    return Text.from_ansi(output.rpartition(SHOW_CURSOR)[2])


def lines(text):
    return [line.rstrip() for line in text.plain.splitlines()]


def test_a_small_grid_shows_its_glyphs():
    assert lines(last_frame(opened("sea_cucumbers", ">..\n..v"), 1)) == [
        ". > v",
        ". . .",
    ]


def test_glyphs_stay_text():
    rules = "".join(f'state s{n} "{glyph}"\n' for n, glyph in enumerate("[b]鱼"))
    assert lines(last_frame(opened(rules, "[b]鱼\n鱼[b]"), 0)) == [
        "[ b ] 鱼",
        "鱼[ b ]",
    ]


def test_a_larger_grid_has_two_cells_a_character():
    frame = last_frame(opened("sea_cucumbers", ">" * 20 + "\n" + "v" * 20), 0)
    assert lines(frame) == ["▀" * 20]
    style = frame.spans[0].style
    assert (style.color.name, style.bgcolor.name) == ("#e4572e", "#29b6c8")


def test_a_huge_grid_is_shrunk_and_a_glider_still_shows():
    frame = last_frame(opened("life", GLIDER, size=(200, 120)), 1)
    assert lines(frame) == ["▀" * 20] * 6
    assert len({span.style for span in frame.spans}) > 1


@pytest.mark.parametrize(
    "options", [{"no_color": True}, {"color_system": None}, {"encoding": "ascii"}]
)
def test_a_plain_terminal_gets_glyphs(options):
    frame = last_frame(opened("life", GLIDER, size=(200, 120)), 1, **options)
    assert set(frame.plain) == set(". #\n")
    assert len(lines(frame)) == 6


def test_with_few_colors_a_shrunken_grid_keeps_its_states_own():
    world = opened("life", GLIDER, size=(200, 120))
    frame = last_frame(world, 1, color_system="256")
    colors = {c.name for s in frame.spans for c in (s.style.color, s.style.bgcolor)}
    assert len(colors) == 2


def test_an_endless_plane_fills_the_screen():
    assert lines(last_frame(opened("life", GLIDER, "a.rle"), 0)) == ["▀" * 20] * 6


def test_one_row_grows_a_diagram():
    frame = last_frame(opened("rule110", "...#"), 2)
    assert lines(frame) == [". . . #", ". . # #", ". # # #"]


def test_the_view_follows_a_pattern_over_an_endless_plane():
    assert "#" in last_frame(opened("life", GLIDER, "a.rle"), 200, no_color=True).plain


def test_cells_far_apart_share_a_screen():
    world = opened("life", "3o5000000000$8000000000b3o!", "a.rle")
    assert last_frame(world, 1, no_color=True).plain.count("#") == 2


def test_a_very_wide_row_is_shrunk_before_it_is_kept():
    world = opened("rule110", "o5000000000bo!", "a.rle")
    assert lines(last_frame(world, 3, no_color=True)) == [f"# {'. ' * 8}#"]


@pytest.mark.parametrize(
    ("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)]
)
def test_the_terminal_is_restored_after_a_signal(number, code):
    command = "run life --random 0.5 --size 9x9 --watch --steps 999"
    # A test run in the background would pass on a SIGINT that is ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(
        [sys.executable, "-m", "alucc", *command.split()],
        stdout=subprocess.PIPE,
        env={**os.environ, "FORCE_COLOR": "1", "TERM": "xterm"},
    ) as process:
        signal.signal(signal.SIGINT, inherited)
        assert ENTER in process.stdout.readline().decode()
        process.send_signal(number)
        assert process.stdout.read().decode().endswith(LEAVE + SHOW_CURSOR)
    assert process.returncode == code

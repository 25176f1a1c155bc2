import io
from itertools import combinations
from math import dist

import numpy as np
import pytest
from PIL import Image, ImageSequence

import alucc
from alucc.grids.film import Film
from alucc.grids.pictures import movie
from alucc.grids.pictures.drawing import PictureTooLarge
from alucc.grids.pictures.palette import palette
from alucc.views.ca.picture import picture
from tests.grids.samples import GLIDER, opened


def pixels(image):
    return np.asarray(image.convert("RGB"))


def diagram_of(film):
    stream = io.BytesIO()
    movie.write_diagram(film, stream, 1)
    return Image.open(stream)


def gif_of(film, scale=1, delay=80):
    """Each frame's pixels and duration, as Pillow reads them back."""
    stream = io.BytesIO()
    movie.write_gif(film, stream, scale, delay)
    with Image.open(stream) as image:
        assert image.info["loop"] == 0
        frames = ImageSequence.Iterator(image)
        return zip(*[(pixels(f), f.info["duration"]) for f in frames], strict=True)


def test_cells_are_squares_in_their_states_colors():
    grid = opened('state a "a" color "#010203"\nstate b "b" color "#f0e0d0"\n', "ab")
    dark, light = [1, 2, 3], [0xF0, 0xE0, 0xD0]
    assert pixels(picture(grid, scale=2)).tolist() == [[dark, dark, light, light]] * 2


@pytest.mark.parametrize(
    ("size", "expected"),
    [((3, 2), (72, 48)), ((139, 137), (695, 685)), ((2000, 9), (2000, 9))],
)
def test_the_default_scale_suits_a_screen(size, expected):
    assert picture(opened("life", "#", size=size)).size == expected


def test_rows_make_a_space_time_diagram():
    world = opened("rule110", "...#")
    expected = [[0, 0, 0, 1], [0, 0, 1, 1], [0, 1, 1, 1]]
    rows = (world.step(step) for step in range(3))
    assert np.asarray(picture(rows, scale=1)).tolist() == expected
    assert np.asarray(diagram_of(Film(world, 2))).tolist() == expected
    endless = opened("rule110", "o!", "a.rle")
    assert np.asarray(diagram_of(Film(endless, 2))).tolist() == [
        row[1:] for row in expected
    ]


def test_worlds_on_a_plane_keep_their_places():
    world = opened("rule110", "o!", "a.rle")
    image = picture([world, world.step()], scale=1)
    assert np.asarray(image).tolist() == [[0, 1], [1, 1]]


def test_a_notebook_gets_a_shrunken_picture_of_a_wide_pattern():
    world = opened("life", "5000o102399$102399bo!", "a.rle")
    cells = np.asarray(Image.open(io.BytesIO(world._repr_png_())))
    assert cells.shape == (1024, 1024)
    assert cells[0, :50].all() and cells[-1, -1] and cells.sum() == 51


def test_bad_arguments():
    grid = alucc.load("life").Grid.parse("#.")
    for argument in ["#.", [], 7, np.asarray(grid)]:
        with pytest.raises(TypeError):
            picture(argument)
    with pytest.raises(ValueError, match="same rules and width"):
        picture([grid, grid.parse("#")])
    with pytest.raises(ValueError, match="at least 1"):
        picture(grid, scale=0)
    with pytest.raises(PictureTooLarge, match="200000x100000"):
        picture(grid, scale=100_000)


@pytest.mark.parametrize(
    "declared",
    [[None] * 32, [None, "#000000"], [None, None, "#f5c451"], ["#f5c451", None]],
)
def test_default_colors_stand_apart(declared):
    assert min(dist(*pair) for pair in combinations(palette(declared), 2)) > 45


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("sea_cucumbers", ">.v..\n.>>.v\nv...>"),
        ("sand", "oo.\n...\n..."),
        ("life", "#.\n.."),
        ("B2/S/C32", "......\n..##..\n..d...\n......"),
    ],
)
def test_a_gif_shows_every_step(rules, text):
    world = opened(rules, text)
    frames, _ = gif_of(Film(world, 12), scale=3)
    expected = [pixels(picture(world.step(n), scale=3)) for n in range(13)]
    assert np.array_equal(frames, expected)


def test_a_gif_of_an_endless_plane_holds_the_whole_flight():
    frames, _ = gif_of(Film(opened("life", GLIDER, "a.rle"), 40, every=4))
    assert np.shape(frames) == (11, 13, 13, 3)
    assert np.array_equal(frames[0][:3, :3], frames[-1][-3:, -3:])


def test_a_gif_of_one_row_scrolls():
    world = opened("rule110", "." * 19 + "#")
    frames, _ = gif_of(Film(world, 40))
    whole = pixels(diagram_of(Film(world, 40)))
    assert np.array_equal(frames[31], whole[:32])
    assert np.array_equal(frames[40], whole[9:])


@pytest.mark.parametrize(
    ("text", "delay", "expected"),
    [(">..\n...", 47, (50, 50, 50)), (">.v\n..v", 0, (20, 1500))],
)
def test_a_gif_pauses_at_the_end_unless_it_loops_smoothly(text, delay, expected):
    film = Film(opened("sea_cucumbers", text))
    _, durations = gif_of(film, delay=delay)
    assert durations == expected


def test_a_gif_is_written_as_it_goes():
    stream, sizes = io.BytesIO(), []
    world = opened("life", GLIDER, size=(9, 9))
    film = Film(world, 9, progress=lambda done: sizes.append(stream.tell()))
    movie.write_gif(film, stream, 1, 80)
    assert len(set(sizes)) == 9


def test_a_gif_has_a_longest_side():
    frames, _ = gif_of(Film(opened("life", "#", size=(65_535, 2)), 0))
    assert np.shape(frames) == (1, 2, 65_535, 3)
    with pytest.raises(PictureTooLarge, match="65,535 pixels a side"):
        gif_of(Film(opened("life", "#", size=(65_536, 2)), 0))

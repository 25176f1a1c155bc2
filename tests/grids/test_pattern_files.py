import gzip
from random import Random

import numpy as np
import pytest
from PIL import Image

from alucc.diagnostics import CompileError
from alucc.grids import opening
from alucc.grids.world import World
from tests.grids.samples import GLIDER, opened, rle, rules_of

ANTILIFE, FLIPPING = "B0123478/S01234678", "B0123/S12"
LIFE = rules_of("life")


@pytest.mark.parametrize(
    ("rule", "before", "header", "row", "edges"),
    [
        (ANTILIFE, "", "x=1,y=1,rule={}:T3,1", "#.#", "wrap"),
        (ANTILIFE, "", "x=1,y=1,rule={}:P3,1", "#.#", "alive"),
        (ANTILIFE, "#CXRLE Gen=1\n", "x=3,y=1,rule={}:P3,1", ".##", "alive"),
        (ANTILIFE, "", "x=3,y=1,rule={}:P3,1", "#..", "dead"),
        (FLIPPING, "#CXRLE Gen=4\n", "x=1,y=1,rule={}:T3,1", ".#.", "wrap"),
        (FLIPPING, "#CXRLE Gen=5\n", "x=1,y=1,rule={}:T3,1", "#.#", "wrap"),
        ("B0/S8/C3", "", "x=1,y=1,rule={}:T3,1", ".#.", "wrap"),
    ],
)
def test_under_b0_a_file_lists_what_differs(rule, before, header, row, edges):
    world = opened(rule, f"{before}{header.format(rule)}\no!", "a.rle")
    assert (str(world), world.edges) == (row, edges)


def test_walls_that_flip_are_refused_unless_edges_are_given():
    text = f"x=1,y=1,rule={FLIPPING}:P3,1\no!"
    with pytest.raises(CompileError, match="walls flip"):
        opened(FLIPPING, text, "a.rle")
    assert opened(FLIPPING, text, "a.rle", edges="dead").edges == "dead"


@pytest.mark.parametrize("steps", [0, 1, 2])
@pytest.mark.parametrize(
    "options", [{}, {"size": (5, 4)}, {"size": (5, 4), "edges": "dead"}], ids=str
)
@pytest.mark.parametrize("rules", [ANTILIFE, FLIPPING, "B02/S2/C3", "rule1"])
def test_any_background_reads_back(rules, options, steps):
    if rules == "rule1" and options.get("edges"):
        options = options | {"edges": "on"}
    world = opened(rules, ".O\nOO", "a.cells", **options).step(steps)
    again = opened(rules, rle(world), "a.rle")
    assert (again, again.generation, again.edges) == (world, steps, world.edges)
    assert rle(world).startswith("#CXRLE Pos=")


def test_generations_add_up():
    world = opened("life", f"#CXRLE Pos=7,-2 Gen={10**30}\n{GLIDER}", "a.rle")
    assert rle(world.step(4)).startswith(f"#CXRLE Pos=8,-1 Gen={10**30 + 4}\n")


@pytest.mark.parametrize(("rules", "ignores"), [("life", False), ("B36/S23", True)])
def test_the_odd_states_of_life_history_are_alive(rules, ignores):
    text = "x=7,y=1,rule=LifeHistory\nABCDEFA!"
    assert str(opened(rules, text, "a.rle", ignore_rule=ignores)) == "#.#.#.#"


@pytest.mark.parametrize(
    ("rules", "options", "size", "edges"),
    [
        ("B3/S23:T8,5", {}, (8, 5), "wrap"),
        ("life:P4", {}, (4, 4), "dead"),
        ("B3/S23:P8,5", {"size": (3, 3)}, (3, 3), "dead"),
        ("B3/S23:T8,5", {"edges": "alive"}, (8, 5), "alive"),
    ],
)
@pytest.mark.parametrize(
    "text", ["#", "x=1,y=1\no!", "x=1,y=1,rule=Life:P9\no!", "x=1,y=1,rule=Life:S9\no!"]
)
def test_a_suffix_ranks_between_options_and_file(rules, options, size, edges, text):
    world = opened(rules, text, **options)
    assert (world.size, world.edges) == (size, edges)


@pytest.mark.parametrize("name", ["a.RLE", "a.txt", "a.tree"])
def test_a_saved_world_opens_again(tmp_path, name):
    world = World("life", ".#..\n..#.\n###.\n....").step(3)
    world.save(tmp_path / name)
    assert World("life", tmp_path / name) == world


def test_a_world_saves_pictures(tmp_path):
    world = World("life", ".....\n.###.\n.....\n.....")
    for name, frames in ("a.png", 1), ("a.gif", 2):
        world.save(str(tmp_path / name))
        with Image.open(tmp_path / name) as image:
            assert (image.size, image.n_frames) == ((120, 96), frames)


@pytest.mark.parametrize(
    ("name", "data"), [("a.rle.gz", b"3o!"), ("a.rle", gzip.compress(b"3o!", mtime=0))]
)
def test_the_content_says_whether_a_file_is_compressed(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert str(World("life", tmp_path / name)) == "###"


def test_any_space_will_do_in_a_comment_that_counts():
    text = (
        "#CXRLE\tPos = -1 ,\xa00\n#C\xa0alucc edges=alive\nx=1,y=1,rule=Life:P3,1\no!"
    )
    world = opened("life", text, "a.rle")
    assert (str(world), world.edges) == ("#..", "alive")


def test_a_compressed_file_may_only_expand_so_far(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "MAX_EXPANDED_BYTES", 1 << 20)
    path = tmp_path / "a.rle.gz"
    path.write_bytes(gzip.compress(b"o!".ljust(1 << 20)))
    assert World("life", path).population == {"alive": 1}
    path.write_bytes(gzip.compress(b"o!".ljust((1 << 20) + 1)))
    with pytest.raises(CompileError, match="expands past the limit of 1 MB"):
        World("life", path)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.rle.gz", gzip.compress(b"o!", mtime=0)[:-9], "cut short or damaged"),
        ("a.rle", b"[M2] (golly)\n4 0 0 0 1", "macrocell files"),
        ("a.txt", b"#MCell 4.20\n#L 3A", "MCell files"),
        ("a.rule", b"@RULE a", "Golly's rule files"),
        ("a.txt", b".#\n\xe9.", "not UTF-8"),
        ("a.txt", ".#\n#.".encode("utf-16"), "not UTF-8"),
        ("a.rle", GLIDER.encode("utf-16"), "not UTF-8"),
    ],
)
def test_files_that_are_not_what_they_are_called(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(CompileError, match=message):
        World("life", tmp_path / name)


def test_arrays_are_checked_and_copied():
    cells = np.array([[0, 1]], np.uint8)
    world = World("life", cells)
    cells[0, 0] = 1
    assert (str(world), str(World("life", [[True]], size=(3, 1)))) == (".#", ".#.")
    for bad in [0, 1], [[]], [[2]], [[-1]], [[256]]:
        with pytest.raises(ValueError):
            World("life", bad)
    for bad in [[0.5]], [".#", "#."], None, world:
        with pytest.raises(TypeError, match="array"):
            World("life", bad)
    with pytest.raises(TypeError, match="a pair"):
        World("life", "#", size="3x3")
    with pytest.raises(CompileError, match="pathlib.Path"):
        World("life", "glider.rle")


SAMPLES = {
    "a.rle": "#CXRLE Pos=-1,-1 Gen=3\n#C alucc edges = alive\n#r 23/3\n"
    "x = 3, y = 3, rule = B3/S23:P9,8\nbo$2bo$\n#C c\n3o!\n",
    "b.rle": "#C alucc background = alive\nx = 4, y = 2, rule = LifeHistory\n2.A$BCE!",
    "a.cells": "!Name\n .O\n\n OO*\n",
    "a.lif": "#Life 1.05\n#N\n#R 23/3:T9,9\n#P -1 2\n.*\n**\n3 -4\n",
    "a.txt": ".#.\n##.\n",
}
SCRAPS = [
    *"bo$!#xy=,:-+019ApX.*O \t\r\n\0\ufeff\u2028\u0665\udce9\x1b\x0c\xa0",
    *["#P", "#R ", "#r ", "#CXRLE ", "Pos=", "Gen=", "rule=", "B0", ":T", ":K", "/"],
    "9" * 12,
    "9" * 19,
    "9" * 5000,
]


def check_mangled_file(rng):
    """Any text opens as a world that reads back, or gets an error that is safe to print."""
    name, text = rng.choice(list(SAMPLES.items()))
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *SCRAPS]) + text[at + rng.randint(0, 3) :]
    try:
        world = opened(LIFE, text, name, ignore_rule=rng.random() < 0.3)
    except CompileError as error:
        assert str(error).replace("\n", "").isprintable(), text
    else:
        assert opened(LIFE, rle(world), "a.rle") == world, text


def test_mangled_files():
    for seed in range(400):
        check_mangled_file(Random(seed))

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alucc.diagnostics import CompileError, Source
from alucc.grids.box import Box
from alucc.grids.formats.rle_header import read_header
from alucc.grids.formats.rle_reader import read_rle
from alucc.grids.formats.rle_writer import bounded_header, endless_header, rle_lines
from alucc.grids.patch import Patch

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def header(text):
    return read_header(Source("a.rle", text))


def read(text, states=2):
    return read_rle(header(text), states)


def written(cells, states=2):
    return b"".join(rle_lines(np.asarray(cells, np.uint8), states)).decode()


def fault(text, states=2):
    with pytest.raises(CompileError) as caught:
        read(text, states)
    error = caught.value
    return error.message, error.span and error.span[:2]


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
        "\ufeff#N Glider\r\n#C wow!\r\n\r\nx=3,y=3\r\nbob$2bo$\r\n3o!\r\n",
        "x = 3, y = 3\rbo$2bo$3o!\r",
        "x = 3, y = 3\nbo$\n#C in the middle! 9o\n  # again\n2bo$3o",
        "x = 3, y = 3\nbo$2bo$3o!Found by 3 people\nx = 1, y = 1\no!",
        "x = 1, y = 1000000000\nbo$2bo$3o!",
        "  X = 3 , Y = 3 , RULE = b3/s23 \n b o $ 2\nb o\t$\xa03o\u2003!",
        "x = 3, y = 3\n.A$2.A$3A4$!",
        "x = 3, y = 3\nbx$2by$zxo!",
        "bo$2bo$3o!",
    ],
)
def test_files_as_people_save_them(text):
    assert read(text).cells.tolist() == GLIDER


def test_background_before_the_first_cell_moves_the_pattern():
    assert read("3$12bo2$11b2o!").box == Box(11, 3, 2, 3)


def test_two_letter_states():
    assert read("XpA2pG.B!", 32).cells.tolist() == [[24, 25, 31, 31, 0, 2]]
    assert written([[24, 25, 31, 31, 0, 2]], 32) == "XpA2pG.B!\n"


def test_no_cells():
    assert read("x = 0, y = 0\n!").box.area == 0
    assert written([[0, 0]]) == "!\n"


@pytest.mark.parametrize(
    ("text", "message", "place"),
    [
        ("x = 3, y = 3\nbo$\n 2bk!", "unexpected 'k' in the pattern", (3, 4)),
        ("#C a\nbo\n#C b\né", "unexpected 'é' in the pattern", (4, 1)),
        ("My glider\nx = 3, y = 3\no!", "these rules have no state 'M'", (1, 1)),
        ("x = 3, y = 3\no2B!", "these rules have no state 'B'", (2, 3)),
        ("x = 3, y = 3\noxA!", "these rules have no state 'xA'", (2, 2)),
        ("x = 3, y = 3\no pA!", "these rules have no state 'pA'", (2, 3)),
        ("x = 3, y = 3\nop!", "unexpected 'p' in the pattern", (2, 2)),
        ("x = 3, y = 3\no$3", "this count has nothing after it to repeat", (2, 3)),
        ("x = 3, y = 3\no 0b!", "a count must be from 1 to 1,073,741,824", (2, 3)),
        (f"o{'9' * 10_000}o!", "a count must be from 1 to 1,073,741,824", (1, 2)),
        ("x = 3\no!", "cannot read the RLE header", (1, 1)),
        ("x = 3, y = 3 bo$2bo$3o!", "cannot read the RLE header", (1, 1)),
        ("#CXRLE Pos=4\no!", "cannot read the pattern's position", (1, 12)),
        ("#C only words\n", "the file holds no pattern", None),
    ],
)
def test_faults(text, message, place):
    assert fault(text) == (message, place)


def test_a_fault_far_into_the_file_keeps_its_place():
    assert fault("bo2bo$\n" * 20_000 + "3o?")[1] == (20_001, 3)


@pytest.mark.parametrize(
    ("text", "limit"),
    [("o999999999$o!", "16,777,216 rows"), ("40000o39999$o!", "1,073,741,824 cells")],
)
def test_huge_patterns_are_refused_before_they_are_made(text, limit):
    assert fault(text)[0].endswith(f"over the limit of {limit}")


def test_header_fields():
    fields = header("#CXRLE Gen=7 Pos=-4,9\nx = 5, y = 6, rule = B3/S23:T30,20\n!")
    assert (fields.size, fields.position) == ((5, 6), (-4, 9))
    assert fields.rule.text == "B3/S23"
    assert fields.bounds() == (Box(-15, -10, 30, 20), True)
    assert header("#r 23/36\nx = 1, y = 1\n!").rule.text == "23/36"
    assert header("#C it had #CXRLE Pos=1,2\no!").position is None


@pytest.mark.parametrize(
    ("suffix", "bounds"),
    [("p7", (Box(-3, -3, 7, 7), False)), ("T0,0", None), ("", None)],
)
def test_short_suffixes(suffix, bounds):
    assert header(f"x=1,y=1,rule=Life:{suffix}").bounds() == bounds


@pytest.mark.parametrize(
    ("suffix", "name"),
    [
        ("K40*,20", "a Klein bottle"),
        ("C40,20", "a cross-surface"),
        ("S30", "a sphere"),
        ("T30+7,20", "a shifted torus"),
        ("T0,68", "an endless tube"),
        ("P30,0", "an endless strip"),
        ("Q", "the topology 'Q'"),
    ],
)
def test_other_topologies_are_refused_by_name(suffix, name):
    with pytest.raises(CompileError, match=f"lives on {name},"):
        header(f"x=1,y=1,rule=B3/S23:{suffix}").bounds()


def test_written_headers():
    cells = np.zeros((2, 5), np.uint8)
    assert endless_header(Patch(cells, -3, 8), "B3/S23") == (
        "#CXRLE Pos=-3,8\nx = 5, y = 2, rule = B3/S23\n"
    )
    assert bounded_header(cells, "a", "air", "air") == "x = 5, y = 2, rule = a:P5,2\n"
    assert header(bounded_header(cells, "a", "wall", "air")).edges.text == "wall"


def test_writing_leaves_out_all_that_it_can():
    cells = np.zeros((6, 120), np.uint8)
    cells[1, 101:111] = cells[4, 0] = cells[4, 119] = 1
    assert written(cells) == "$101b10o3$o118bo!\n"


@given(
    st.sampled_from([(1, 1), (7, 9), (1, 200), (90, 1), (300, 400), (2, 70_000)]),
    st.sampled_from([2, 3, 32]),
    st.sampled_from([0.001, 0.5, 0.999]),
    st.integers(0, 1000),
)
def test_what_is_written_reads_back(shape, states, density, seed):
    random = np.random.default_rng(seed)
    cells = random.integers(1, states, shape, np.uint8) * (
        random.random(shape) < density
    )
    text = written(cells, states)
    assert not re.search(r".{71}|[0-9p]\n|\n\n", text)
    assert np.array_equal(read(text, states).seen_through(Patch(cells).box), cells)

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alucc.diagnostics import CompileError, Source
from alucc.grids.box import Box
from alucc.grids.formats.gathering import MAX_SIDE, runs_of_cells
from alucc.grids.formats.rle_header import read_header
from alucc.grids.formats.rle_reader import read_rle
from alucc.grids.formats.rle_writer import rle_lines
from alucc.grids.pattern import painted
from tests.grids.samples import listed

GLIDER = {(1, 0): 1, (2, 1): 1, (0, 2): 1, (1, 2): 1, (2, 2): 1}


def header(text):
    return read_header(Source("a.rle", text))


def read(text, states=2):
    return read_rle(header(text), range(states))


def written(cells, states=2):
    runs = runs_of_cells(np.asarray(cells, np.uint8))
    return b"".join(rle_lines(runs, list(range(states)))).decode()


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
        "#O Caf\udce9\nx = 3, y = 3\nbo$\n#C \udcff\n2bo$3o!\udce9",
    ],
)
def test_files_as_people_save_them(text):
    assert listed(read(text)) == GLIDER


def test_background_before_the_first_cell_moves_the_pattern():
    assert read("3$12bo2$11b2o!").box == Box(11, 3, 2, 3)


def test_two_letter_states():
    assert list(listed(read("XpA2pG.B!", 32)).values()) == [24, 25, 31, 31, 2]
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
        ("x = 3, y = 3\no 0b!", "a count must be from 1 to 50,000,000,000", (2, 3)),
        (f"o{'9' * 10_000}o!", "a count must be from 1 to 50,000,000,000", (1, 2)),
        ("x = 3, y = 3\no\udce9!", "this is not UTF-8 text", (2, 2)),
        ("x = 3, y = 3, rule = \udce9\no!", "this is not UTF-8 text", (1, 22)),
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
    [
        ("{}o!", 2**30),
        ("o{}$o!", MAX_SIDE - 1),
        ("o{}bo!", MAX_SIDE - 2),
    ],
)
def test_limits_count_stored_cells_and_not_the_box(text, limit):
    assert read(text.format(limit)).box.area >= limit
    assert "more than the limit" in fault(text.format(limit + 1))[0]


def test_blank_stretches_cannot_overflow():
    assert "more than the limit" in fault(f"{MAX_SIDE}b" * 20_000 + "o!")[0]


def test_far_cells_are_written_as_they_were_read():
    text = "o49999999998$5000000000b3o!\n"
    assert b"".join(rle_lines(read(text).pieces, [0, 1])).decode() == text


def test_header_fields():
    fields = header("#CXRLE Gen=7 Pos=-4,9\nx = 5, y = 6, rule = B3/S23:T30,20\n!")
    assert (fields.size, fields.position) == ((5, 6), (-4, 9))
    assert fields.rule.text == "B3/S23"
    assert fields.bounds() == (30, 20, True)
    assert fields.generation == 7


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("#r 23/36 or so", "23/36"),
        ("#r\tB2-a/S12", "B2-a/S12"),
        ("#r Life", "Life"),
        ("#r is for rules", None),
        ("#remark", None),
    ],
)
def test_the_old_way_to_name_rules(line, rule):
    word = header(f"{line}\nx = 1, y = 1\n!").rule
    assert (word and word.text) == rule


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("\n #CXRLE Gen=3\n#CXRLE Pos=1,2\n#C a", True),
        ("#C a\n#CXRLE Pos=1,2 Gen=3", False),
        ("#C it had #CXRLE Pos=1,2 Gen=3", False),
    ],
)
def test_extensions_count_only_at_the_start(text, counts):
    fields = header(f"{text}\no!")
    assert (fields.position, fields.generation) == (
        ((1, 2), 3) if counts else (None, 0)
    )


@pytest.mark.parametrize(
    ("suffix", "bounds"),
    [("p7", (7, 7, False)), ("T0,0", None), ("", None)],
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
    with pytest.raises(CompileError, match=f"{name} is not supported"):
        header(f"x=1,y=1,rule=B3/S23:{suffix}").bounds()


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
    assert np.array_equal(painted(read(text, states), *shape[::-1]), cells)

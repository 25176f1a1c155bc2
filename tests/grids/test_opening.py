import re

import pytest

from alucc.diagnostics import CompileError
from alucc.grids.box import Box, check_limits
from alucc.grids.formats.extensions import Format, input_format, output_format
from tests.grids.samples import GLIDER, opened, rle


def rows(world):
    return str(world).split("\n")


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("x=1,y=1,rule=B3/S23:T4,3\no!", {}, ["....", "..#.", "...."]),
        ("x=2,y=2,rule=B3/S23:T4,3\no!", {}, [".#..", "....", "...."]),
        ("#CXRLE Pos=-2,1\nx=1,y=1,rule=B3/S23:P4,3\no!", {}, ["....", "....", "#..."]),
        ("x=99,y=1000000000,rule=B3/S23:T3,1\no!", {}, ["#.."]),
        ("x=0,y=0,rule=B3/S23:T4,2\nbo!", {}, [".#..", "...."]),
        ("x=0,y=0,rule=B3/S23:T3,1\n3o!", {}, ["###"]),
        ("x=1,y=1,rule=B3/S23:T3,1\n3o!", {}, ["###"]),
        ("x=0,y=0,rule=B3/S23:T2,1\n!", {}, [".."]),
        ("x=1,y=1,rule=B3/S23:T9,9\no!", {"size": (3, 1)}, [".#."]),
        ("#CXRLE Pos=500,500\nx=1,y=1\no!", {"size": (3, 1)}, [".#."]),
        ("#CXRLE Pos=-1,0\nx=1,y=1,rule=Life:T3,1\no!", {"size": (5, 1)}, [".#..."]),
        ("x=1,y=1,rule=B3/S23:K4*,3\no!", {"size": (1, 1), "edges": "wrap"}, ["#"]),
    ],
)
def test_where_an_rle_pattern_goes(text, options, expected):
    assert rows(opened("life", text, "a.rle", **options)) == expected


@pytest.mark.parametrize(
    ("size", "expected"),
    [((6, 1), [".#...."]), ((4, 3), ["....", "#...", "...."]), ((2, 1), [".#"])],
)
def test_a_glyph_grid_is_centered_on_a_size(size, expected):
    assert rows(opened("life", "#...", size=size)) == expected


@pytest.mark.parametrize(
    ("rules", "name", "text", "options", "edges"),
    [
        ("life", "a.txt", "#", {}, "wrap"),
        ("sand", "a.txt", "o", {}, "wall"),
        ("sand", "a.txt", "o", {"edges": "wrap"}, "wrap"),
        ("sand", "a.cells", "O", {"size": (2, 2)}, "wall"),
        ("sand", "a.rle", "x=1,y=1,rule=sand:T2,2\no!", {}, "wrap"),
        ("life", "a.rle", "x=1,y=1,rule=life:P2,2\no!", {"size": (3, 3)}, "dead"),
        ("life", "a.rle", "x=1,y=1,rule=life:P2,2\no!", {"edges": "alive"}, "alive"),
    ],
)
def test_options_overrule_the_file_and_the_file_the_rules(
    rules, name, text, options, edges
):
    assert opened(rules, text, name, **options).edges == edges


@pytest.mark.parametrize(
    ("rules", "text", "options"),
    [
        ("life", "......\n...#..\n....#.\n..###.\n......", {}),
        ("life", "......\n...#..\n....#.\n..###.\n......", {"edges": "dead"}),
        ("life", "...\n...", {"edges": "alive"}),
        ("sand", "ooo.\n.o..\n.#..\n....\n....", {}),
        ("sea_cucumbers", ".>v.\nv..>\n....", {}),
        ("B2/S345/C30", "....\n.##.\n.Zb.", {}),
        ("life", GLIDER, {}),
        ("life", "x = 1, y = 1\no!", {}),
    ],
)
def test_a_written_rle_resumes_where_it_stopped(rules, text, options):
    start = opened(rules, text, **options)
    halfway = start.step(2)
    resumed = opened(rules, rle(halfway), "saved.rle")
    assert rows(resumed) == rows(halfway)
    assert rle(resumed.step(9)) == rle(start.step(11))


@pytest.mark.parametrize(
    ("rules", "name", "text", "options", "message"),
    [
        ("life", "a.cells", "O", {"edges": "wrap"}, "the edges 'wrap' need one"),
        ("life", "a.rle", GLIDER, {"size": (2, 9)}, "is 3x3, and does not fit"),
        ("life", "a.txt", "#", {"edges": "wall"}, "takes wrap or one of: dead, alive"),
        (
            "life",
            "a.rle",
            "#C alucc edges = z\nx=1,y=1,rule=:P1,1\n!",
            {},
            "a.rle:1:18",
        ),
        ("life", "a.rle", "#CXRLE Pos=1,0\nx=1,y=1,rule=:T2,2\no!", {}, "outside its"),
        ("life", "a.rle", "x=1,y=1,rule=:T9,1000000000\no!", {}, "over the limit"),
        ("life", "a.txt", "#", {"size": (32768, 32769)}, "over the limit"),
        ("life", "a.txt", "\n  ..\n  .x", {}, "a.txt:3:4"),
        ("life", "a.txt", "!Name\n.O", {}, "ends in .cells"),
    ],
)
def test_refusals(rules, name, text, options, message):
    with pytest.raises(CompileError, match=message) as caught:
        opened(rules, text, name, **options)
    assert not re.search("--[a-z]", str(caught.value))


@pytest.mark.parametrize("size", [(32768, 32768), (1 << 30, 1), (1, 1 << 24)])
def test_limits_from_both_sides(size):
    check_limits(Box(0, 0, *size), "it is")
    with pytest.raises(CompileError, match="over the limit"):
        check_limits(Box(0, 0, size[0], size[1] + 1), "it is")


def test_formats_go_by_extension_in_any_case():
    assert input_format("dir.rle/A.CELLS") is Format.CELLS
    assert output_format("a.b.Gif") is Format.GIF
    assert input_format("-") is output_format("") is Format.GLYPHS


@pytest.mark.parametrize(
    ("choose", "name", "reason"),
    [
        (input_format, "a.mc", "macrocell"),
        (input_format, "a.mc.gz", "macrocell"),
        (input_format, "a.png", "only written"),
        (output_format, "a.cells", "cannot hold"),
        (output_format, "a.rle.gz", "only read"),
        (output_format, "a.jpg", "JPEG"),
    ],
)
def test_other_formats_are_refused_by_name(choose, name, reason):
    with pytest.raises(CompileError, match=reason):
        choose(name)

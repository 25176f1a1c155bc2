import pytest

from alucc.diagnostics import CompileError
from tests.grids.samples import opened

BLOCKS = "#Life 1.05\n#D Caf\udce9\n#N\n#P -1 -1\n.*\n#P 1 0\n*\n\n#P -1 1\n***\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.lif", BLOCKS),
        ("a.LIFE", "\ufeff#Life 1.05\r\n#R 23/3\r\n#P -1 -1\r\n .* \r\n..*\r\n***"),
        ("a.lif", "#Life 1.05\n#Pretty\n#P -1 -1\n.*\n.\n**\n#P 0 0\n.*\n**\n"),
        ("a.lif", "#Life 1.06\n1 1\n0 -1\n+1 0\n-1\t1\n\n0, 1\n1 1\n"),
        ("a.lif", "#CXRLE Pos=-1,-1\nx = 3, y = 3\nbo$2bo$3o!"),
        ("a.rle", BLOCKS),
        ("<stdin>", BLOCKS),
    ],
)
def test_cells_lie_where_the_file_says(name, text):
    world = opened("life", text, name)
    assert (str(world), world.box) == (".#.\n..#\n###", (-1, -1, 3, 3))


def test_a_rule_may_bound_the_grid():
    world = opened("B36/S23", "#Life 1.05\n#R 23/36:T4,2\n#P -2 0\n**", "a.lif")
    assert (str(world), world.edges) == ("....\n##..", "wrap")


def test_a_pattern_may_be_empty():
    assert opened("life", "#Life 1.06\n", "a.lif").population == {"alive": 0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#Life 1.05\n#R 23/36\n*", "for the rules '23/36'"),
        ("#Life 1.05\n#P 3\n*", "a.lif:2:1"),
        ("#Life 1.05\n#P 3 4\n*x", "a.lif:3:1"),
        ("#Life 1.06\n1 2 3", "a.lif:2:1"),
        ("#Life 1.06\n1 \udce9", "not UTF-8"),
        (f"#Life 1.06\n0 0\n{10**17} 0", "more than the limit"),
        (" \n", "holds no pattern"),
    ],
)
def test_faults(text, message):
    with pytest.raises(CompileError, match=message):
        opened("life", text, "a.lif")


def test_normal_rules_are_life():
    with pytest.raises(CompileError, match="give B3/S23 as the rules"):
        opened("B36/S23", BLOCKS, "a.lif")

import pytest

from alucc.diagnostics import CompileError, Source
from alucc.grids.formats.plaintext import read_cells
from tests.grids.samples import listed, opened


def read(text):
    pattern, frame = read_cells(Source("a.cells", text))
    return set(listed(pattern)), str(frame)


@pytest.mark.parametrize(
    "text",
    [
        "!Name: Two parts\n.O.\n...\nOOO\n",
        "\ufeff\r\n.*\r\n\r\n***",
        "! é\udce9\n\n  .o \n \n  ! between\n  OOO\t\n\n\n",
    ],
)
def test_rows_may_be_ragged_or_blank(text):
    assert read(text) == ({(1, 0), (0, 2), (1, 2), (2, 2)}, "3x3")


@pytest.mark.parametrize(
    ("text", "message", "place"),
    [
        ("!a\n\n  .O\n\n  .#\n", "unexpected '#' in the pattern", (5, 4)),
        (".O\n ..O\n", "unexpected space in the pattern", (2, 1)),
        (" O\nOO\n", "unexpected space in the pattern", (1, 1)),
        ("O€", "unexpected '€' in the pattern", (1, 2)),
        ("!a\n O\udce9", "this is not UTF-8 text", (2, 3)),
        ("!a\n\n", "the file holds no pattern", None),
    ],
)
def test_faults(text, message, place):
    with pytest.raises(CompileError) as caught:
        read(text)
    error = caught.value
    assert (error.message, error.span and error.span[:2]) == (message, place)


def test_only_live_cells_take_room():
    cells, frame = read("." + "O" * 70_000 + "\n" * 70_000 + ".O.O")
    row = {(x, 0) for x in range(1, 70_001)}
    assert (cells, frame) == (row | {(1, 70_000), (3, 70_000)}, "70001x70001")


def test_rules_need_a_second_state():
    with pytest.raises(CompileError, match="no state for a live cell"):
        opened('state only "."\n', "O", "a.cells")

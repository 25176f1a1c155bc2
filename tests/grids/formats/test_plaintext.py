import pytest

from alucc.diagnostics import CompileError, Source
from alucc.grids.formats.plaintext import read_cells


def read(text, states=2):
    return read_cells(Source("a.cells", text), states).cells.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "!Name: Two parts\n.O.\n...\nOOO\n",
        "\ufeff\r\n.*\r\n\r\n***",
        "! é\n\n  .o \n \n  ! between\n  OOO\t\n\n\n",
    ],
)
def test_rows_may_be_ragged_or_blank(text):
    assert read(text) == [[0, 1, 0], [0, 0, 0], [1, 1, 1]]


@pytest.mark.parametrize(
    ("text", "message", "place"),
    [
        ("!a\n\n  .O\n\n  .#\n", "unexpected '#' in the pattern", (5, 4)),
        (".O\n ..O\n", "unexpected space in the pattern", (2, 1)),
        (" O\nOO\n", "unexpected space in the pattern", (1, 1)),
        ("O€", "unexpected '€' in the pattern", (1, 2)),
        ("!a\n\n", "the file holds no pattern", None),
    ],
)
def test_faults(text, message, place):
    with pytest.raises(CompileError) as caught:
        read(text)
    error = caught.value
    assert (error.message, error.span and error.span[:2]) == (message, place)


def test_a_small_file_cannot_claim_a_huge_grid():
    with pytest.raises(CompileError, match="40000x40001, over the limit"):
        read("O" * 40_000 + "\n" * 40_000 + "O")


def test_rules_need_a_second_state():
    with pytest.raises(CompileError, match="no state for a live cell"):
        read("O", states=1)

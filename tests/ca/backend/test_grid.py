import copy
import pickle
from random import Random

import numpy as np
import pytest

from alucc.ca.catalog.lookup import find_rules
from tests.ca.random_automata import WIDTHS, load, random_rows, with_states

TEXT = ">.v\n..>"


@pytest.fixture(scope="module", params=["python", "numba"])
def module(request):
    return load(find_rules("sea_cucumbers"), request.param)[1]


def test_what_a_grid_tells(module):
    grid = module.Grid.parse(TEXT)
    assert (grid.width, grid.height, str(grid)) == (3, 2, TEXT)
    assert [grid.population(name) for name in grid.names] == [3, 2, 1]
    assert np.asarray(grid).tolist() == [[1, 0, 2], [0, 0, 1]]
    assert pickle.loads(pickle.dumps(grid)) == copy.deepcopy(grid) == grid
    with pytest.raises(ValueError, match="not one of the states empty, east, south"):
        grid.population("west")


def test_a_grid_is_a_value(module):
    texts = ["......", "...\n...", "..\n..\n..", ".....", ".....>", "......"]
    assert len({module.Grid.parse(text) for text in texts}) == 5
    grid = module.Grid.parse(TEXT)
    np.asarray(grid)[:] = 0
    module.step(grid, 30)
    assert str(grid) == TEXT != grid
    with pytest.raises(AttributeError):
        grid.width = 1


@pytest.mark.parametrize("width", [*WIDTHS, 50, 51, 4095, 4097])
def test_text_and_arrays_round_trip(module, width):
    for height in 1, 2, 9:
        rows = random_rows(Random(height), 3, width, height)
        text = "\n".join("".join(".>v"[cell] for cell in row) for row in rows)
        grid = module.Grid.parse(text)
        assert grid == module.Grid.from_array(np.asfortranarray(rows))
        assert (str(grid), np.asarray(grid).tolist()) == (text, rows)
        assert grid.population("empty") == text.count(".")


def test_every_state_is_counted_whichever_has_the_code_zero():
    _, module = load(with_states(32, "edges s21"))
    grid = module.Grid.from_array([np.repeat(range(32), range(32))])
    assert [grid.population(name) for name in grid.names] == list(range(32))


@pytest.mark.parametrize(
    "saved",
    ["\ufeff>.v\r\n..>\r\n", "\n\n  >.v \n\t..>\n \n", ">.v\r..>", ">.v\xa0\n..>"],
)
def test_how_text_is_saved_changes_nothing(module, saved):
    assert module.Grid.parse(saved) == module.Grid.parse(TEXT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "row 1, column 1: the grid is empty"),
        ("...\n..", "row 2, column 3: this row is 2 wide, but the first is 3 wide"),
        ("...\n.\n.\n...", "row 2, column 2: this row is 1 wide"),
        (".\n...", "row 2, column 2: this row is 3 wide"),
        ("..\n\n..", "row 2, column 1: there is a blank line between rows"),
        ("\n ..\n .V", "row 3, column 3: 'V' is not one of the glyphs . > v"),
        (". .", "row 1, column 2: ' ' is not"),
        (".\u2014", "row 1, column 2: '\u2014' is not"),
        (".\0", "row 1, column 2: '\\x00' is not"),
    ],
)
def test_text_that_is_no_grid(module, text, message):
    with pytest.raises(ValueError) as caught:
        module.Grid.parse(text)
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("array", "error"),
    [
        ([[3]], ValueError),
        ([[256]], ValueError),
        ([[-1]], ValueError),
        (np.array([[-1]], np.int8), ValueError),
        ([[]], ValueError),
        ([0, 1], ValueError),
        ([[0.5]], TypeError),
    ],
)
def test_an_array_that_is_no_grid(module, array, error):
    with pytest.raises(error):
        module.Grid.from_array(array)


def test_too_many_cells_are_refused_before_they_are_copied(module):
    with pytest.raises(ValueError, match=r"at most 2\*\*30 cells"):
        module.Grid.from_array(np.broadcast_to(np.uint8(0), (2**20, 2**20)))

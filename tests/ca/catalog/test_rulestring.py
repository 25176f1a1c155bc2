from random import Random

import numpy as np
import pytest

from alucc.ca.catalog.lookup import find_rules
from alucc.ca.catalog.rulestring import Rulestring, parse_rulestring
from alucc.diagnostics import CompileError
from tests.ca.random_automata import load


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("B3/S23", "b3/s23 B3S23 B3_S23 S23/B3 23/3 32/33 B3/S23/C2 23/3/2"),
        ("B2/S/C3", "/2/3 B2/S/3 B2SG3 S/B2/C3"),
        ("B/S", "BS S/B"),
        ("B2/S013V", "b2/s013v 013/2V"),
    ],
)
def test_spellings(name, spellings):
    for spelling in [name, *spellings.split()]:
        assert str(parse_rulestring(spelling)) == name


@pytest.mark.parametrize(
    "text",
    ["", "/", "B3", "B9/S23", "B3/S23/C1", "B3/S23/", "B5/S2V", "B2/S34H", "B2a/S12"],
)
def test_what_is_no_rulestring(text):
    assert parse_rulestring(text) is None


def test_the_most_states():
    assert len(load(find_rules("B2/S/C32"))[0].states) == 32
    with pytest.raises(CompileError, match="33 states; the limit is 32"):
        find_rules("B2/S/C33")


@pytest.mark.parametrize("seed", range(16))
def test_a_translation_follows_the_definition(seed):
    random = Random(seed)
    birth, survival = (random.sample(range(9), random.randint(0, 6)) for _ in range(2))
    states = random.choice([2, 2, 3, 4, 21])
    _, module = load(find_rules(str(Rulestring(birth, survival, states))))
    generator = np.random.default_rng(seed)
    is_alive = generator.random((40, 60)) < np.linspace(0, 1, 60)
    cells = np.where(is_alive, 1, generator.integers(0, states, is_alive.shape))
    cells[:, :30][cells[:, :30] != is_alive[:, :30]] = 0
    alive = (cells == 1).astype(int)
    block = sum(np.roll(alive, (i - 1, j - 1), (0, 1)) for i, j in np.ndindex(3, 3))
    expected = np.where(cells > 0, (cells + 1) % states, np.isin(block, birth))
    expected[(cells == 1) & np.isin(block - 1, survival)] = 1
    assert np.array_equal(module.step(module.Grid.from_array(cells)), expected)

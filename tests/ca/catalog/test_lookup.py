import numpy as np
import pytest

from alucc.ca.catalog.lookup import bundled_names, find_rules
from benchmarks.automaton_peers import NUMPY_STEPS, numpy_steps
from tests.ca.random_automata import load


@pytest.mark.parametrize("name", NUMPY_STEPS)
def test_bundled_rules_agree_with_their_numpy_versions(name):
    automaton, module = load(find_rules(name))
    cells = np.random.default_rng(1).integers(0, len(automaton.states), (23, 37), "u1")
    for steps in 1, 2, 30:
        after = module.step(module.Grid.from_array(cells), steps)
        assert np.array_equal(after, numpy_steps(name, cells, steps))


def test_names():
    assert set(bundled_names()) >= set(NUMPY_STEPS)
    assert find_rules("Life").text == find_rules("life").text
    assert find_rules("../bundled/life") is None

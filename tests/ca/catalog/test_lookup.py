import subprocess
import sys

import numpy as np
import pytest

from alucc.ca.catalog.lookup import bounds_of, bundled_names, find_rules
from alucc.ca.compiler import check_automaton
from alucc.diagnostics import Source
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


@pytest.mark.parametrize(
    ("name", "bounds", "edge"),
    [
        ("B3/S23:T8,6", (8, 6, True), None),
        ("23/3:p8", (8, 8, False), 0),
        ("rule30:P99,1", (99, 1, False), 0),
        ("Wireworld:P5,4", (5, 4, False), 0),
        ("B3/S23:T0,0", None, None),
        ("life", None, None),
    ],
)
def test_a_suffix_gives_size_and_edges(name, bounds, edge):
    source = find_rules(name)
    assert (bounds_of(source), check_automaton(source).edge) == (bounds, edge)


def test_a_file_that_is_named_like_a_rulestring_has_no_bounds():
    assert bounds_of(Source("B3S23:T8,8", find_rules("sand").text)) is None


def test_looking_rules_up_imports_nothing_slow():
    script = (
        "import sys, alucc.ca.front.automaton; from alucc.ca.catalog.lookup import *;"
        "find_rules('life'), find_rules('B2-a/S12:T8');"
        "print(*{'lark', 'dataclasses', 'numpy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""

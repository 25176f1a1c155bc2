from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ca.random_automata import (
    LONG_REACH,
    WIDTHS,
    assert_settling_agrees,
    assert_steps_agree,
    load,
    random_rows,
    random_rules,
)


@pytest.mark.parametrize("optimize", [True, False], ids=["optimized", "O0"])
@pytest.mark.parametrize("wraps", [True, False], ids=["torus", "walls"])
@settings(max_examples=30)
@given(random=st.randoms(use_true_random=True))
def test_random_rules_agree_with_the_interpreter(wraps, optimize, random):
    automaton, module = load(random_rules(random, wraps), optimize=optimize)
    wide = random.choice(WIDTHS), random.choice([1, 2, 3])
    for width, height in wide, (random.randint(1, 12), random.randint(1, 12)):
        rows = random_rows(random, len(automaton.states), width, height)
        assert_steps_agree(automaton, module, rows, steps=4)
        assert_settling_agrees(module, rows, limit=random.choice([1, 10, 200]))


@pytest.mark.parametrize("wraps", [True, False], ids=["torus", "walls"])
@pytest.mark.parametrize("seed", range(10))
def test_margins_that_last_many_steps(wraps, seed):
    random = Random(seed)
    automaton, module = load(random_rules(random, wraps))
    rows = random_rows(random, len(automaton.states), 400, 20) * 30
    first = grid = module.Grid.from_array(rows)
    for _ in range(40):
        grid = module.step(grid)
    assert module.step(first, 40) == grid


@pytest.mark.parametrize("rules", LONG_REACH, ids=["torus", "walls"])
def test_a_step_that_reaches_far(rules):
    automaton, module = load(rules)
    for width, height in (1, 1), (5, 4), (65, 9):
        assert_steps_agree(
            automaton, module, random_rows(Random(1), 3, width, height), 3
        )

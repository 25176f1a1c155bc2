from random import Random

import pytest

from alucc.ca.catalog.lookup import find_rules
from alucc.ca.catalog.recognition import rulestring_of
from alucc.ca.catalog.rulestring import parse_rulestring
from alucc.ca.compiler import check_automaton
from alucc.diagnostics import Source
from tests.ca.random_automata import random_rulestring, with_states


@pytest.mark.parametrize("neighborhood", ["", "V", "H", "isotropic"])
def test_a_translation_is_recognized(neighborhood):
    for seed in range(3):
        text = random_rulestring(Random(seed), neighborhood)
        assert rulestring_of(check_automaton(find_rules(text))) == parse_rulestring(
            text
        )


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        ("_ -> s1 if count(s1) > count(s0); _ -> s0", "B5678/S5678"),
        ("neighborhood hex; s0 -> s1 if count(s0) in 4..5", "B12/S0123456H"),
        ("s1 s0 -> _ s1 [rotated]; s1 -> s0", "B1e2-cn3-c4-c5678/S"),
        ("s1 s0 s1 -> _ s1 _", None),
        ("s1 s0 _ _ s1 -> _ s1 _ _ _ [rotated]", None),
        ("neighborhood moore 2; s0 -> s1 if count(s1) == 3", None),
        ("phase until still; s0 -> s1 if count(s1) == 3", None),
    ],
)
def test_rules_are_known_by_what_they_do(rules, name):
    automaton = check_automaton(Source("rules.ca", with_states(2, *rules.split(";"))))
    found = rulestring_of(automaton)
    assert (found and str(found)) == name


def test_rules_that_tell_dying_neighbors_from_dead_ones():
    text = find_rules("B2/S/C3").text.replace("(alive) in 2", "(alive|dying1) in 2")
    assert rulestring_of(check_automaton(Source("rules.ca", text))) is None

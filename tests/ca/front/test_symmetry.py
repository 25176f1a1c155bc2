from random import Random

import numpy as np
import pytest

from alucc.ca.compiler import check_automaton
from alucc.ca.front.interpreter import step
from alucc.diagnostics import Source
from tests.ca.random_automata import random_rows, with_states

KNIGHT = "s1 _ _ / _ _ s0 -> _ _ _ / _ _ s2"


def checked(*lines):
    return check_automaton(Source("rules.ca", with_states(3, *lines)))


@pytest.mark.parametrize(
    ("rule", "rotated", "mirrored", "both"),
    [
        (KNIGHT, 4, 2, 8),
        ("s1 / s0 -> _ / s1", 4, 1, 4),
        ("s1 s0 s1 -> _ s1 _", 2, 1, 2),
        ("s1 s0 s1 _ -> _ s1 _ _", 2, 1, 2),
        ("s0|s1|s2 s0 -> _ s1", 1, 1, 1),
        ("s0 -> s1 if count(s1) > 1", 1, 1, 1),
    ],
)
def test_equal_copies_count_once(rule, rotated, mirrored, both):
    endings = "[rotated]", "[mirrored]", "[mirrored, rotated]"
    counts = [len(checked(f"{rule} {each}").phases[0].rules) for each in endings]
    assert counts == [rotated, mirrored, both]


def test_each_copy_does_what_its_name_says():
    plain = checked(KNIGHT)
    cells = np.array(random_rows(Random(1), 3, 9, 7))
    for rule in checked(f"{KNIGHT} [rotated, mirrored]").phases[0].rules:
        words = rule.copy.split()
        turns = -("clockwise" in words) + ("counterclockwise" in words)
        turns += 2 * ("half" in words)
        before, after = (
            np.rot90(np.fliplr(each) if "mirrored" in words else each, turns).tolist()
            for each in (cells, step(plain, cells.tolist()))
        )
        copy = plain._replace(phases=[plain.phases[0]._replace(rules=[rule])])
        assert step(copy, before) == after != before
        assert rule.size == ((2, 3) if turns % 2 else (3, 2))

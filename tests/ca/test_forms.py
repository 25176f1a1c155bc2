"""Repeating phases, copies, hexagons, ranges and comparisons, on both back ends."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alucc.ca.front.automaton import COMPARATORS
from tests.ca.backend.uncompiled import load_uncompiled
from tests.ca.random_automata import assert_steps_agree, load, random_rows, with_states

ENDINGS = "[rotated]", "[mirrored]", "[rotated, mirrored]"


def every_form(random):
    """The repeating phase only ever turns s0 into s1, so it becomes still."""

    def some():
        return "|".join(random.sample(["s0", "s1", "s2", "s3"], random.randint(1, 3)))

    low = random.randrange(6)
    return with_states(
        4,
        f"edges {random.choice(['wrap', 's0', 's1', 's3'])}",
        f"neighborhood {random.choice(['hex', 'hex', 'hex 2', 'moore', 'moore 2'])}",
        "phase until still",
        f"s1 {some()} / _ s0 -> _ _ / _ s1 {random.choice(ENDINGS)}",
        "phase",
        f"{some()} -> s2 if count({some()}) {random.choice([*COMPARATORS])} count({some()})",
        f"{some()} -> s0 if count({some()}) in {low}..{low + random.randrange(9)}, 0",
        f"{some()} {some()} _ {some()} -> _ s3 _ _ {random.choice(ENDINGS)}",
        "phase",
        "s2 s1 s0 s3 -> _ s0 s1 _ [mirrored]",
    )


def check_every_form(random: Random, loader=load):
    automaton, module = loader(every_form(random), optimize=random.random() < 0.7)
    for size in (random.choice([1, 2, 63, 65]), 2), (random.randint(1, 9), 7):
        assert_steps_agree(automaton, module, random_rows(random, 4, *size), steps=2)


@pytest.mark.parametrize("loader", [load, load_uncompiled], ids=["python", "numba"])
@settings(max_examples=8)
@given(random=st.randoms(use_true_random=True))
def test_every_form_agrees_with_the_interpreter(loader, random):
    check_every_form(random, loader)


@pytest.mark.parametrize("comparator", COMPARATORS)
@pytest.mark.parametrize("neighborhood", ["hex", "moore", "moore 3"])
def test_each_comparison(comparator, neighborhood):
    automaton, module = load(
        with_states(
            3,
            f"neighborhood {neighborhood}",
            f"_ -> s1 if count(s1) {comparator} count(s2)",
            "_ -> s0",
        )
    )
    random = Random(1)
    rows = [random.choices(range(3), [1, 4, 4], k=16) for _ in range(12)]
    assert_steps_agree(automaton, module, rows, steps=1)

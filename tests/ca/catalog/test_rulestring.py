from random import Random

import numpy as np
import pytest

from alucc.ca.catalog.lookup import find_rules
from alucc.ca.catalog.rulestring import parse_rulestring
from alucc.ca.compiler import check_automaton
from alucc.ca.front.interpreter import step
from alucc.diagnostics import CompileError
from tests.ca.random_automata import load


def digits(counts):
    return "".join(map(str, counts))


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("B3/S23", "b3/s23 B3S23 B3_S23 S23/B3 23/3 32/33 B3/S23/C2 23/3/2"),
        ("B2/S/C3", "/2/3 B2/S/3 B2SG3 b2sc3 S/B2/C3"),
        ("B/S", "BS S/B"),
        ("B2/S013V", "b2/s013v 013/2V"),
        ("B2/S", "B2 b2/ /2"),
        ("B36/S23", "B36/23"),
        ("B2/S34H", "b2s34h 34/2H"),
        ("B2/S34/C5H", "34/2/5H B2S34C5H"),
        ("B2/S345/C4", "B2S345C4 b2/s345/c4 B2/S345G4"),
        ("B2-a/S12", "B2cekin/S12 B2-A_S12 12/2-a B2ce2kin/S12"),
        ("B3/S23c4", "b3s23c4 B3/S23-aeijknqry4"),
        ("B2-a/S2c3", "B2-A/S2C3"),
        ("B4aceikny/S", "B4-qjrtwz"),
        ("B23/S", "B2aceikn3/S B2-3/S"),
        ("B3/S", "B2-aceikn3/S"),
        ("B2a/S1e/C3", "1e/2a/3"),
    ],
)
def test_spellings(name, spellings):
    for spelling in [name, *spellings.split()]:
        assert str(parse_rulestring(spelling)) == name


@pytest.mark.parametrize(
    "text",
    [
        "",
        "/",
        "B",
        "b3.ca",
        "maps/forest",
        "3d/cube.ca",
        "boats/ships",
        "rules",
        "C:\\life",
        "2021/day24.alu",
    ],
)
def test_what_is_no_rulestring(text):
    assert find_rules(text) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B9/S23", "9 is more than the 8 neighbors"),
        ("B5/S2V", "5 is more than the 4 neighbors"),
        ("B7/S2H", "7 is more than the 6 neighbors"),
        ("B3/S23/C1", "at least 2 states"),
        ("B3/S23/", "cannot read the rulestring"),
        ("B1a/S", "1 has no letter 'a': it has only c, e"),
        ("B3/S8c", "8 has no letter 'c': it has none"),
        ("B2o/S2m34H", "letters are not supported with H"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("5,34,45,34,58", "Larger than Life"),
        ("MAPARYXfhZofugWaH7oaIDogA==", "MAP rulestrings"),
        ("3D4,5/5", "three dimensions"),
        ("W30", "Golly's W rules"),
        ("rule256", "end at rule255"),
        ("B3/S23:K8*,8", "a Klein bottle"),
        ("B3/S23:T8+1,8", "a shifted torus"),
        ("life:T0,8", "an endless tube"),
        ("sand:T8,8", "edges of its own"),
    ],
)
def test_what_is_not_supported_is_named(text, cause):
    assert parse_rulestring(text) is None
    with pytest.raises(CompileError, match=cause):
        find_rules(text)


def test_the_most_states():
    assert len(load(find_rules("B2/S/C32"))[0].states) == 32
    with pytest.raises(CompileError, match="33 states; the limit is 32"):
        find_rules("B2/S/C33")


@pytest.mark.parametrize("seed", range(16))
def test_a_translation_follows_the_definition(seed):
    random = Random(seed)
    birth, survival = (random.sample(range(9), random.randint(0, 6)) for _ in range(2))
    states = random.choice([2, 2, 3, 4, 21])
    _, module = load(
        find_rules("B{}/S{}/C{}".format(*map(digits, (birth, survival)), states))
    )
    generator = np.random.default_rng(seed)
    is_alive = generator.random((40, 60)) < np.linspace(0, 1, 60)
    cells = np.where(is_alive, 1, generator.integers(0, states, is_alive.shape))
    cells[:, :30][cells[:, :30] != is_alive[:, :30]] = 0
    alive = (cells == 1).astype(int)
    block = sum(np.roll(alive, (i - 1, j - 1), (0, 1)) for i, j in np.ndindex(3, 3))
    expected = np.where(cells > 0, (cells + 1) % states, np.isin(block, birth))
    expected[(cells == 1) & np.isin(block - 1, survival)] = 1
    assert np.array_equal(module.step(module.Grid.from_array(cells)), expected)


def test_wolframs_numbers():
    row = np.array([0, 0, 0, 1, 0, 1, 1, 1])  # Every three cells, once.
    places = 4 * np.roll(row, 1) + 2 * row + np.roll(row, -1)
    for number in range(256):
        automaton = check_automaton(find_rules(f"rule{number}"))
        assert [state.name for state in automaton.states] == ["off", "on"]
        assert step(automaton, [row.tolist()]) == [(number >> places & 1).tolist()]

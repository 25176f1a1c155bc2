"""Numba takes seconds for each module, so most rules run the same code uncompiled."""

import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alucc.ca.backend.numba import writer as numba_words
from alucc.ca.catalog.lookup import find_rules
from tests.ca.backend.uncompiled import load_uncompiled
from tests.ca.random_automata import (
    LONG_REACH,
    WIDTHS,
    assert_settling_agrees,
    assert_steps_agree,
    load,
    random_rows,
    random_rules,
    with_states,
)

pytestmark = pytest.mark.filterwarnings("error")

TOO_LARGE_FOR_CODE = with_states(
    4,
    "edges s1",
    "neighborhood moore 3",
    *(
        f"phase\ns{n % 4} -> s{(n + 1) % 4} if count(s{n % 3}) > {n + 8}"
        for n in range(9)
    ),
)
COMPILED = {
    "sea_cucumbers": (find_rules("sea_cucumbers"), True),
    "walls_O0": (find_rules("sand"), False),
    "long_reach": (LONG_REACH[0], True),
    "gate_list": (TOO_LARGE_FOR_CODE, True),
}


@pytest.fixture(params=COMPILED)
def compiled(request):
    """The automaton, its numba module and its python module."""
    source, optimize = COMPILED[request.param]
    automaton, module = load(source, "numba", optimize=optimize)
    assert hasattr(module, "_GATES") == (request.param == "gate_list")
    return automaton, module, load(source)[1]


@pytest.mark.parametrize(
    ("optimize", "as_gates"),
    [(True, False), (False, False), (True, True)],
    ids=["optimized", "O0", "gates"],
)
@pytest.mark.parametrize("wraps", [True, False], ids=["torus", "walls"])
@settings(max_examples=8)
@given(random=st.randoms(use_true_random=True))
def test_random_rules_agree_with_the_interpreter(wraps, optimize, as_gates, random):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(numba_words, "MAX_COMPILED_SIZE", 0 if as_gates else 10**6)
        text = random_rules(random, wraps)
        automaton, module = load_uncompiled(text, optimize=optimize)
    width, height = random.choice(WIDTHS), random.choice([1, 2, 5])
    rows = random_rows(random, len(automaton.states), width, height)
    assert_steps_agree(automaton, module, rows, steps=3)
    assert_settling_agrees(module, rows, limit=6)


def test_widths_and_single_rows(compiled):
    automaton, module, _ = compiled
    for width, height in (1, 1), (2, 7), (5, 3), (52, 1), (53, 2), (105, 1):
        rows = random_rows(Random(width), len(automaton.states), width, height)
        assert_steps_agree(automaton, module, rows, steps=2)
        assert_settling_agrees(module, rows, limit=100)


@pytest.mark.parametrize("cores", [1, 3])
def test_tiles_and_threads(compiled, monkeypatch, cores):
    automaton, module, reference = compiled
    cells = np.random.default_rng(1).integers(0, len(automaton.states), (733, 131))
    monkeypatch.setattr(module, "_THREAD_WORK", 1)
    monkeypatch.setattr(module, "_CORES", cores)
    expected = reference.step(reference.Grid.from_array(cells), 27)
    assert bytes(module.step(module.Grid.from_array(cells), 27)) == bytes(expected)


@pytest.mark.parametrize("edges", ["wrap", "s1"])
@pytest.mark.parametrize("height", [1, 3, 7, 20])
def test_rules_that_stay_in_their_row_cross_sleeping_tiles(edges, height):
    automaton, module = load_uncompiled(
        with_states(2, f"edges {edges}", "s1 s0 -> s0 s1")
    )
    module.TILE_ROWS = 12
    rows = [[int(x == 35 + 5 * y) for x in range(160)] for y in range(height)]
    assert_steps_agree(automaton, module, rows, steps=14)


def test_phases_whose_joined_names_are_alike_stay_apart():
    names = "p_then_q", "r", "s_then_t", "p", "q_then_r_then_s", "t"
    phases = (f"phase {name}\ns{n} -> s{n + 1}" for n, name in enumerate(names))
    automaton, module = load_uncompiled(with_states(7, *phases))
    assert_steps_agree(automaton, module, [list(range(7))], steps=1)


@pytest.mark.parametrize("cores", [1, 3])
def test_an_end_is_seen_only_when_every_tile_has_it(monkeypatch, cores):
    _, module = load(find_rules("sea_cucumbers"), "numba")
    monkeypatch.setattr(module, "_THREAD_WORK", 1)
    monkeypatch.setattr(module, "_CORES", cores)
    for distance in range(1, 20):
        cells = np.zeros((2000, 120), np.uint8)
        cells[:, 110] = 2
        cells[distance * 99, 110 - distance] = 1
        assert module.settle(module.Grid.from_array(cells)) == distance
    cells[:, 110] = 0
    with pytest.raises(module.NeverSettles, match="every 120 steps"):
        module.settle(module.Grid.from_array(cells), limit=2000)


def test_a_long_gate_list_is_cut_into_pages_that_numba_can_cache():
    _, module = load_uncompiled(TOO_LARGE_FOR_CODE)
    loops, pages = module._assembled("group 0\n" + "not v0 v1\n" * 70_000)
    assert loops[:, 1].tolist() == [0, sum(map(len, pages))] == [0, 70_000]
    assert max(page.nbytes for page in pages) < 10**6


def test_gates_are_read_across_pages():
    automaton, module = load_uncompiled(TOO_LARGE_FOR_CODE)
    module._PAGE_GATES = 100
    module._PROGRAM = module._assembled(module._GATES)
    assert_steps_agree(automaton, module, random_rows(Random(1), 4, 9, 2), steps=1)


def test_a_module_under_exec_in_a_thread_that_outlives_the_main_one():
    script = """if True:
        import sys, threading
        def work():
            threading.main_thread().join()
            exec(open(sys.argv[1], encoding="utf-8").read(), names := {})
            names.update(_CORES=2, _THREAD_WORK=1)
            print(names["settle"](names["Grid"].parse(">" + "." * 70 + "v")))
        threading.Thread(target=work).start()
    """
    path = Path(__file__).parents[3] / "generated/sea_cucumbers_numba.py"
    assert subprocess.check_output([sys.executable, "-c", script, path]) == b"71\n"

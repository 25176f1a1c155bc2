from functools import partial

import numpy as np
import pytest

from alucc.ca.backend.python import writer as python_ints
from alucc.ca.compiler import BACKENDS
from alucc.diagnostics import CompileError
from alucc.grids import box, engine
from alucc.grids.box import Box
from alucc.grids.film import Film
from alucc.grids.saving import glyph_text
from alucc.grids.settling import Fate, find_fate
from tests.grids.worlds import GLIDER, after, opened, rules_of

STATES = 'state off "."\nstate on "#"\n'
LEAPS = f"{STATES}phase\non _ _ -> _ _ on\nphase\non / off -> off / on\n"
# Between its phases the whole plane is lit.
FLICKERS = f"{STATES}phase\noff -> on if count(on) != 1\non -> off\nphase\non -> off\noff -> on\n"


@pytest.mark.parametrize(
    "rules", ["life", "B1/S1", "B2/S/C3", "rule110", LEAPS, FLICKERS]
)
def test_an_endless_plane_is_like_a_torus_too_large_to_cross(rules):
    pattern, steps = "x = 3, y = 3\nb2o$2o$bo!", 150
    endless = after(opened(rules, pattern, "a.rle", steps), steps).patch()
    torus = after(opened(rules, pattern, "a.rle", size=(703, 403)), steps).patch()
    expected = torus.cropped().moved(-350, -200)
    assert endless.box == expected.box
    assert np.array_equal(endless.cells, expected.cells)


def test_laps_are_skipped_exactly():
    steps = 4 * 10**15 + 1
    flown = after(opened("life", GLIDER, "a.rle", steps), steps)
    assert flown.patch().box == Box(10**15, 10**15 + 1, 3, 3)
    assert glyph_text(flown) == "#.#\n.##\n.#."
    ring = opened("sea_cucumbers", ">......")
    assert glyph_text(after(ring, 7 * 10**15 + 3)) == "...>..."


def test_a_pattern_may_grow_right_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(box, "MAX_CELLS", 41 * 41)
    seed = opened("B1/S012345678", "o!", "a.rle")
    assert after(seed, 20).patch().box == Box(-20, -20, 41, 41)
    with pytest.raises(CompileError, match="needs a grid of 43x43"):
        after(seed, 21)


def test_progress_counts_up_to_the_end():
    reports = []
    opened("life", "b2o$2o$bo!", "a.rle").after(100, reports.append)
    assert reports == sorted(set(reports)) and reports[-1] == 100


@pytest.mark.parametrize(
    ("text", "steps", "every", "stops", "shown", "repeats"),
    [
        (">..", 100, 1, True, [0, 1, 2], 0),
        (">..v", 100, 1, True, [0, 1, 2], 2),
        (">..", 4, 1, False, [0, 1, 2, 3, 4], None),
        (">......", 7, 3, False, [0, 3, 6, 7], None),
        (">......", 2, 1, True, [0, 1, 2], None),
        (">..", 0, 1, False, [0], None),
    ],
)
def test_the_frames_of_a_film(text, steps, every, stops, shown, repeats):
    film = Film(opened("sea_cucumbers", text), steps, every, stops, lambda done: None)
    frames = list(film)
    assert [frame.step for frame in frames] == shown
    assert [frame.step for frame in frames if frame.is_last] == shown[-1:]
    assert frames[-1].repeats == repeats


@pytest.mark.parametrize(
    ("text", "limit", "fate"),
    [(">..v", 9, Fate(settles=3)), (">....", 99, Fate(period=5)), (">..v", 2, Fate())],
)
def test_fates(text, limit, fate):
    assert find_fate(opened("sea_cucumbers", text), limit, lambda done: None) == fate


@pytest.fixture
def backends(monkeypatch):
    """The back ends that get loaded. Python's code stands in for Numba's, to be quick."""
    loaded, real_load = [], engine.load_module

    def write_stand_in(backend, *parts):
        module = python_ints.write_module(*parts)
        module.add([f"BACKEND = {backend!r}"])
        return module

    def load_module(module):
        loaded.append(real_load(module).BACKEND)
        return real_load(module)

    for backend in BACKENDS:
        monkeypatch.setitem(BACKENDS, backend, partial(write_stand_in, backend))
    monkeypatch.setattr(engine, "load_module", load_module)
    monkeypatch.setattr(engine, "has_numba", lambda: True)
    return loaded


@pytest.mark.parametrize(
    ("steps", "backend", "installed", "cached", "expected"),
    [
        (10, None, True, True, "python"),
        (5000, None, True, True, "numba"),
        (5000, None, True, False, "python"),
        (10**6, None, True, False, "numba"),
        (10**6, None, False, False, "python"),
        (10**6, "python", True, True, "python"),
        (1, "numba", True, False, "numba"),
    ],
)
def test_the_back_end_suits_the_job(
    backends, monkeypatch, steps, backend, installed, cached, expected
):
    monkeypatch.setattr(engine, "has_numba", lambda: installed)
    monkeypatch.setattr(engine, "is_cached", lambda module: cached)
    opened("life", "o!", "a.rle", steps, backend, size=(1000, 1000))
    assert backends == [expected]


@pytest.mark.parametrize("cached", [False, True])
def test_only_a_first_use_of_numba_is_announced(backends, monkeypatch, cached):
    monkeypatch.setattr(engine, "is_cached", lambda module: cached)
    notes = []
    rules = rules_of("life", backend="numba")
    rules = rules._replace(before_compiling=lambda: notes.append("wait"))
    chooser = engine.Engine(rules, "wrap", steps=1)
    assert chooser.module(9) is chooser.module(99)
    assert notes == ([] if cached else ["wait"])


def test_solve_turns_to_numba_only_when_python_has_had_its_time(backends, monkeypatch):
    monkeypatch.setattr(engine, "_NUMBA_LOAD", 1e-4)
    monkeypatch.setattr(engine, "is_cached", lambda module: True)
    for width, expected in [(5, ["python"]), (3000, ["python", "numba"])]:
        backends.clear()
        world = opened("sea_cucumbers", ">" + "." * width + "v", steps=1, backend=None)
        assert find_fate(world, 10**6, lambda done: None) == Fate(settles=width + 1)
        assert backends == expected

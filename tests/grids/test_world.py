import gc
import pickle
import weakref
from pathlib import Path
from random import Random

import numpy as np
import pytest

import alucc
from alucc import CompileError, StillChanging, World
from alucc.ca.catalog.lookup import find_rules
from alucc.diagnostics import Source
from alucc.grids.box import Box
from alucc.grids.engine import boards, plane
from alucc.grids.rules import Rules
from tests.ca.random_automata import with_states
from tests.grids.worlds import check_bounded, check_endless, check_fate

EXAMPLES = Path(__file__).parents[2] / "examples"
GLIDER = EXAMPLES / "glider.rle"
R_PENTOMINO = EXAMPLES / "r_pentomino.cells"
CHECKS = [check_bounded, check_endless, check_fate]
# Their backgrounds rest, blink, and go through four states.
MOVING_RULES = {
    "life": find_rules("life"),
    "B0": find_rules("B0123/S12"),
    "clock": Source(
        "clock.ca",
        with_states(
            4,
            "s0 -> s2 if count(s1) == 1",
            *(f"s{n} -> s{(n + 1) % 4}" for n in range(4)),
        ),
    ),
}

backends = pytest.mark.parametrize("backend", ["python", "numba"])


def rle(text):
    return Source("pattern.rle", text)


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("seed", range(15))
def test_random_rules_on_python(check, seed):
    check(Random(seed))


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("seed", range(2))
def test_random_rules_on_numba(check, seed):
    check(Random(seed), "numba")


@backends
@pytest.mark.parametrize("name", MOVING_RULES)
def test_tiles_sleep_wake_and_grow(name, backend):
    rules = Rules(MOVING_RULES[name], backend)
    for seed in range(4):
        for check in CHECKS:
            check(Random(seed), rules=rules)


@backends
def test_phases_repeat_until_every_tile_is_still(backend):
    for seed in range(4):
        check_bounded(Random(seed), rules=Rules(find_rules("tilt"), backend))


@backends
def test_the_r_pentomino_ends_as_it_is_known_to(backend):
    world = World("life", R_PENTOMINO, backend=backend).step(1103)
    assert world.population == {"alive": 116}
    assert (world.box.width, world.box.height) == (501, 525)


def test_a_plane_frees_the_tiles_that_gliders_leave():
    world = World("life", R_PENTOMINO, backend="numba").step(200_000)
    assert world.population == {"alive": 116}
    assert len(world._board.words) < 400


@backends
def test_a_spaceship_comes_back_moved(backend):
    world = World("life", GLIDER, backend=backend)
    assert world.solve() == (None, 4, 0, (1, 1), world)
    far = world.step(4 * 10**30 + 1)
    assert far.box == world.step().box.moved(10**30, 10**30)
    assert (str(far), far.generation) == (str(world.step()), 4 * 10**30 + 1)
    assert far[far.box.bottom - 1, far.box.left + 1] == "alive"
    assert far[0, 0] == "dead"


@backends
def test_a_census_follows_a_spaceship_past_the_laps_that_it_skips(backend):
    world = World("life", GLIDER, backend=backend)
    census = world.census(10**12 + 1, every=10**11)
    assert [next(census) for _ in range(12)][-2:] == [
        (10**12, (None, 5)),
        (10**12 + 1, (None, 5)),
    ]
    with pytest.raises(StopIteration) as end:
        next(census)
    assert end.value.value == world.step(10**12 + 1)


def test_a_large_pattern_that_has_stopped_growing_shows_its_cycle(monkeypatch):
    monkeypatch.setattr("alucc.grids.engine.journey._MANY_TILES", 0)
    # Ten in a row become a pentadecathlon, whose size changes as it goes round.
    assert World("life", rle("x = 10, y = 1\n10o!")).solve()[:3] == (None, 15, 2)


def test_a_plane_that_empties_settles():
    fate = World("life", rle("x = 2, y = 1\n2o!")).solve()
    assert fate[:4] == (2, None, 1, (0, 0))
    assert (str(fate.world), fate.world.population) == (".", {"alive": 0})


def test_a_background_that_blinks_is_a_cycle():
    fate = World("B0/S", rle("x = 1, y = 1\nb!")).solve()
    assert fate[:4] == (None, 2, 0, (0, 0))
    assert fate.world.step().population == {"dead": 0}


def test_a_long_period_on_a_torus():
    world = World("life", GLIDER, size=(101, 103), backend="numba")
    assert world.solve()[:3] == (None, 4 * 101 * 103, 0)
    assert world.step(10**9) == world.step(10**9 % (4 * 101 * 103))


@pytest.mark.parametrize("size", [None, (20, 23), (700, 300)])
@pytest.mark.parametrize("calls", [1, 4, 9, 40])
def test_moving_to_numba_at_any_moment_changes_nothing(monkeypatch, size, calls):
    countdown = iter(range(calls, -(10**9), -1))

    def charge(self, *_):
        self.is_numba_due = next(countdown) <= 0

    monkeypatch.setattr(boards.Boards, "charge", charge)
    monkeypatch.setattr("alucc.grids.engine.journey._CALL_SECONDS", 0)
    cells = rle(
        "x = 4, y = 3\nb2o$2o$2o!" if size == (700, 300) else "x = 3, y = 3\nbo$2bo$3o!"
    )
    expected = World("life", cells, size=size, backend="numba").solve()
    assert World("life", cells, size=size).solve() == expected


def test_a_job_finishes_on_python_if_numba_fails(monkeypatch):
    monkeypatch.setattr(boards.Boards, "_wait", 0)
    monkeypatch.setattr(
        "alucc.ca.backend.numba.runtime.rounds.machine_code", lambda _: 1 / 0
    )
    assert World("life", R_PENTOMINO).step(1103).population == {"alive": 116}
    with pytest.raises(CompileError, match="Numba cannot compile: division by zero"):
        World("life", R_PENTOMINO, backend="numba")


@backends
def test_a_phase_that_never_becomes_still(backend):
    rules = with_states(2, "phase drift until still", "s1 s0 -> s0 s1")
    for grid, says in ([[0, 1, 0]], "never becomes"), (GLIDER, "does not become"):
        with pytest.raises(
            CompileError, match=f"'drift' on line 3 {says} still"
        ) as caught:
            World(
                rules,
                rle("x = 1, y = 1\no!") if grid is GLIDER else grid,
                backend=backend,
            ).step()
        assert caught.value.span.line == 3


@backends
def test_the_limit_on_repeats_counts_the_one_that_changes_nothing(monkeypatch, backend):
    rules = with_states(2, "edges s1", "phase until still", "s1 s0 -> _ s1")
    world = World(rules, [[0] * 20], backend=backend)
    monkeypatch.setattr(world._boards.module, "_MAX_REPEATS", 21)
    assert world.step().population == {"s0": 0, "s1": 20}
    monkeypatch.setattr(world._boards.module, "_MAX_REPEATS", 20)
    with pytest.raises(CompileError, match="is not still after 20 repeats"):
        world.step()


def test_cells_by_row_and_column():
    world = World("sea_cucumbers", ">.v\n..>")
    assert [world[0, 0], world[0, 2], world[-1, -1]] == ["east", "south", "east"]
    assert world.cells(Box(-1, 1, 5, 2)).tolist() == [[0, 0, 0, 1, 0], [0] * 5]
    with pytest.raises(IndexError, match=r"3x2 has no cell \[2, 0\]"):
        world[2, 0]
    with pytest.raises(TypeError, match="row and column"):
        world[0]


@backends
@pytest.mark.parametrize("size", [None, (8, 9)])
def test_a_world_is_a_value(backend, size):
    world = World("life", GLIDER, size=size, backend=backend).step(3)
    text, twin = str(world), pickle.loads(pickle.dumps(world))
    np.asarray(world)[:] = 0
    assert world.step(7) != world == twin == World("life", GLIDER, size=size).step(3)
    assert (str(world), hash(world), twin.generation) == (text, hash(twin), 3)
    assert World("life", "#.") != World("B36/S23", "#.")


def test_bad_numbers_and_the_limit():
    world = World("life", R_PENTOMINO)
    with pytest.raises(ValueError, match="taken back"):
        world.step(-1)
    with pytest.raises(TypeError):
        world.step(1.0)
    with pytest.raises(StillChanging) as caught:
        world.solve(limit=100)
    assert pickle.loads(pickle.dumps(caught.value)).limit == 100


def test_a_wide_pattern_runs_but_is_not_spelled_out():
    world = World("life", rle("x = 0, y = 0\n3o9000000000$9000000000b3o!")).step(101)
    assert world.population == {"alive": 6}
    with pytest.raises(CompileError, match="save it as .rle"):
        str(world)


def test_too_many_tiles_are_refused(monkeypatch):
    with pytest.raises(CompileError, match="limit of 1,048,576 tiles"):
        World("life", rle("x = 0, y = 0\n1000000000o!"))
    monkeypatch.setattr(plane, "MAX_TILES", 100)
    with pytest.raises(CompileError, match="limit of 100 tiles"):
        World("B1/S", GLIDER.read_text().replace("B3/S23", "B1/S")).step(500)


def test_a_step_leaves_nothing_for_the_collector():
    gc.disable()
    try:
        board = weakref.ref(World("life", GLIDER).step()._board.words)
        assert board() is None
    finally:
        gc.enable()


def test_comments_do_not_make_worlds_differ():
    text = alucc.rules("life").text
    assert (
        World(text, ".#") == World(f"# A note.\n{text}", ".#") != World("B3/S2", ".#")
    )


def test_a_window_may_be_a_plain_tuple():
    assert World("life", ".#").cells((1, 0, 2, 1)).tolist() == [[1, 0]]


def test_rocks_that_roll_away_ask_for_a_size(tmp_path):
    (path := tmp_path / "rocks.rle").write_text("x = 3, y = 1\nA.A!")
    with pytest.raises(alucc.CompileError, match="(?s)endless plane.*a size"):
        World("tilt", path).step()


def test_a_step_that_repeats_starts_again_on_numba(monkeypatch):
    rows = "..#.O\nO...O\n.O#..\nO.O.O"
    expected = World("tilt", rows, backend="python").step(2)
    charges = iter([False, False, True])

    def charge(boards, *_):
        boards.is_numba_due = next(charges, True)

    monkeypatch.setattr("alucc.grids.engine.boards.Boards.charge", charge)
    moved = World("tilt", rows).step(2)
    assert moved == expected and type(moved._board) is not type(expected._board)

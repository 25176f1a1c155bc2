"""Random worlds, and the checks that hold the engine to simpler ways of running them."""

from contextlib import contextmanager
from random import Random
from unittest import mock

import numpy as np
import pytest

from alucc.ca.backend.numba.runtime import board, rounds
from alucc.ca.front import interpreter
from alucc.diagnostics import CompileError, Source
from alucc.grids.box import NOWHERE, Box
from alucc.grids.engine import boards, plane
from alucc.grids.pattern import Pattern, runs_in
from alucc.grids.rules import Rules
from alucc.grids.start import Start
from alucc.grids.world import StillChanging, World
from tests.ca.random_automata import random_rules

SIDES = [1, 2, 5, 6, 7, 13, 52, 53, 57, 104, 105, 157]


@contextmanager
def small_scale(cores=1):
    """Tiles, threads and tidying, on grids that would be too small for them."""
    board._layout.cache_clear()
    with (
        mock.patch.multiple(
            boards, _MOST_FULL_CELLS=0, _MOST_EMPTY_CELLS=0, _THIN_SIDE=6
        ),
        mock.patch.multiple(rounds, _CORES=cores, _THREAD_WORK=1),
        mock.patch.object(board, "TILE_ROWS", 30),
        mock.patch.object(plane, "_TIDY_ROUNDS", 3),
    ):
        yield
    board._layout.cache_clear()


def pattern_of(cells, background=0, left=0, top=0):
    rows, columns = np.nonzero(cells != background)
    if not len(rows):
        return Pattern([], NOWHERE, background)
    tight = cells[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    box = Box(left + int(columns.min()), top + int(rows.min()), *tight.shape[::-1])
    return Pattern([runs_in(tight, background)], box, background)


def islands(random: Random, states, width, height, background=0):
    """A few patches of noise, so that some tiles sleep and others wake them."""
    noise = np.random.default_rng(random.getrandbits(32))
    cells = np.full((height, width), background, np.uint8)
    for _ in range(random.randint(0, 3)):
        top, left = random.randrange(height), random.randrange(width)
        patch = cells[top:, left:][: random.randint(1, 12), : random.randint(1, 70)]
        patch[:] = noise.integers(0, states, patch.shape)
    return cells


def some_rules(random: Random, wraps, backend):
    text = random_rules(random, wraps)
    return Rules(Source("rules.ca", text, "ca"), backend)


def whole_grid_steps(rules, cells, steps):
    """By the python back end's own module, which other tests hold to the interpreter."""
    module = rules.module(rules.edges)
    return np.asarray(module.step(module.Grid.from_array(cells), steps))


def assert_shows(world, cells, box):
    """Each way of looking at the world gives the cells, which fill the box."""
    assert np.array_equal(world.cells(box), cells)
    counts = enumerate(np.bincount(cells.ravel(), minlength=len(world.rules.names)))
    assert world.population == {
        world.rules.names[state]: count
        for state, count in counts
        if world.size or state != world.background
    }
    if world.size:
        return
    expected, pattern = pattern_of(cells, world.background, *box[:2]), world.pattern()
    assert pattern[1:] == expected[1:]
    for ours, theirs in zip(
        zip(*pattern.pieces, strict=True),
        zip(*expected.pieces, strict=True),
        strict=True,
    ):
        assert np.array_equal(np.concatenate(ours), np.concatenate(theirs))


def check_bounded(random: Random, backend="python", rules=None):
    rules = rules or some_rules(random, random.random() < 0.5, backend)
    size, states = (random.choice(SIDES), random.choice(SIDES)), len(rules.names)
    background = random.randrange(states)
    cells = islands(random, states, *size, background)
    given = random.choice([cells, pattern_of(cells, background)])
    with small_scale(cores=random.choice([1, 3])):
        world = World.begin(rules, Start(given, size, rules.edges))
        for steps in random.choices([0, 1, 2, 6, 7, 13, 30], k=4):
            world, cells = world.step(steps), whole_grid_steps(rules, cells, steps)
            assert_shows(world, cells, world.box)


def check_endless(random: Random, backend="python", rules=None):
    """Against a torus so large that nothing gets around it."""
    rules = rules or some_rules(random, True, backend)
    reach = max(1, sum(map(max, rules.module("wrap")._REACHES)))
    strides = random.choices([0, 1, 2, 6, 7, 13, 30, 60], k=4)
    while sum(strides) * reach > 200:
        strides[strides.index(max(strides))] //= 2
    background = random.randrange(len(rules.names))
    cells = islands(random, len(rules.names), 110, 60, background)
    cells = np.pad(cells, 1 + sum(strides) * reach, constant_values=background)
    box = Box(random.randint(-99, 99), random.randint(-99, 99), *cells.shape[::-1])
    with small_scale(cores=random.choice([1, 3])):
        world = World.begin(rules, Start(pattern_of(cells, background, *box[:2]), None))
        for steps in strides:
            world, cells = world.step(steps), whole_grid_steps(rules, cells, steps)
            assert world.background == cells[0, 0]
            assert_shows(world, cells, box)
        again = World.begin(rules, Start(world.pattern(), None))
        assert again == world and hash(again) == hash(world)


def check_fate(random: Random, backend="python", rules=None):
    """Against the interpreter, and a search that remembers every grid."""
    text = random_rules(random, random.random() < 0.5, repeats=random.random() < 0.5)
    rules = rules or Rules(Source("rules.ca", text, "ca"), backend)
    size = random.choice([(6, 6), (random.randint(1, 5), random.randint(1, 4))])
    history = [islands(random, len(rules.names), *size).tolist()]
    with small_scale() if random.random() < 0.5 else mock.patch.dict({}):
        world = World.begin(rules, Start(np.array(history[0]), size, rules.edges))
        try:
            while len(history) < 60 and history[-1] not in history[:-1]:
                history.append(interpreter.step(rules.automaton, history[-1]))
        except CompileError as error:
            with pytest.raises(CompileError, match=error.message):
                world.step(len(history))
            return
        start, end = history.index(history[-1]), len(history) - 1
        assert world.step(end).cells().tolist() == history[end]
        if start == end:
            return
        fate = world.solve()
        ending = (end, None) if end == start + 1 else (None, end - start)
        assert fate[:4] == (*ending, start, None)
        assert fate.world.cells().tolist() == history[start]
        far = 10**15 + random.randrange(60)
        assert (
            world.step(far).cells().tolist()
            == history[start + (far - start) % (end - start)]
        )
        steps, every = random.choice([0, 5, 3000]), random.choice([1, 2, 7, 4000])
        states = range(len(rules.names))
        counts = [
            tuple(np.bincount(np.ravel(rows), minlength=len(states)))
            for rows in history
        ]
        assert list(world.census(steps, every)) == [
            (n, counts[min(n, start + (n - start) % (end - start))])
            for n in [*range(0, steps, every), steps]
        ]
        if fate.settles:
            assert world.solve(limit=end).settles == end
            with pytest.raises(StillChanging):
                world.solve(limit=start)

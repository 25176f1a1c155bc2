"""Automata"""

import os
import shutil
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from unittest import mock

import advent_of_code
import numpy as np

from alucc.ca.catalog.lookup import find_rules
from alucc.ca.compiler import compile_automaton
from alucc.emit.loader import load_module
from benchmarks import automaton_peers as peers
from benchmarks.automaton_peers import Cells
from benchmarks.measure import ALUCC, Row, once, process, race

RUST = "Rust (`advent-of-code`)"
NUMPY = "NumPy `roll`"


def rows() -> Iterator[Row]:
    # Until it has freed a large block, glibc maps NumPy's temporaries afresh each time,
    # which would make the peer several times slower than it can be.
    np.empty(30 << 20, np.uint8)
    yield from settling()
    yield from life(1024, steps=1000)
    yield from life(4096, steps=200)
    yield from huge_life()
    yield from other_rules()
    yield from grid_functions(139, 137)
    yield from grid_functions(440, 433)
    yield from grid_functions(4096, 4096, most_cost=15)
    yield from compiling()
    yield from commands()


@cache
def module(rules: str, backend: str) -> ModuleType:
    source = find_rules(rules)
    assert source
    return load_module(compile_automaton(source, backend).module)


def soup(rules: str, width: int, height: int, seed: int = 1) -> Cells:
    """Half background, as in the puzzle's inputs, and the rest evenly mixed."""
    states = len(module(rules, "python").Grid.names)
    draws = np.random.default_rng(seed).integers(
        0, 2 * (states - 1), (height, width), np.uint8
    )
    return np.where(draws < states, draws, np.uint8(0))


def sea_floor(width: int, height: int, seed: int = 1) -> str:
    cells = soup("sea_cucumbers", width, height, seed)
    return f"{module('sea_cucumbers', 'python').Grid.from_array(cells)}\n"


def settle_all(backend: str, texts: list[str]) -> list[int]:
    loaded = module("sea_cucumbers", backend)
    return [loaded.settle(loaded.Grid.parse(text)) for text in texts]


def settling() -> Iterator[Row]:
    texts = [sea_floor(139, 137, seed) for seed in range(5)]

    def rust() -> list[int]:
        return [int(advent_of_code.solve(2021, 25, 1, text)) for text in texts]

    jobs: list[Callable[[], list[int]]] = [rust]
    jobs += [partial(settle_all, name, texts) for name in ("numba", "python")]
    assert jobs[0]() == jobs[1]() == jobs[2]()
    theirs, numba, python = (time / len(texts) for time in race(*jobs, seconds=3))
    work = "`settle(Grid.parse(text))`, 139x137"
    yield Row(f"{work}, numba", numba, RUST, theirs, least_speedup=6)
    yield Row(f"{work}, python", python, RUST, theirs, most_cost=3.5)
    large = [sea_floor(440, 433)]
    numba, python = race(
        *(partial(settle_all, name, large) for name in ("numba", "python"))
    )
    yield Row("the same at 440x433, numba", numba, "the python back end", python)


def step_times(rules: str, cells: Cells, steps: int) -> list[float]:
    """The time of one step: on numba, on python, and in NumPy, which must all agree."""
    few = max(3, steps // 25)
    expected = peers.numpy_steps(rules, cells, few)
    jobs = []
    for backend, count in ("numba", steps), ("python", steps // 4):
        loaded = module(rules, backend)
        grid = loaded.Grid.from_array(cells)
        assert np.array_equal(loaded.step(grid, few), expected)
        jobs.append(partial(loaded.step, grid, count))
    numba, python, numpy = race(*jobs, partial(peers.numpy_steps, rules, cells, few))
    return [numba / steps, python / (steps // 4), numpy / few]


def life(side: int, steps: int) -> Iterator[Row]:
    cells = soup("life", side, side)
    numba, python, numpy = step_times("life", cells, steps)
    work = f"a step of Life, {side}x{side}"
    yield Row(f"{work}, numba", numba, NUMPY, numpy, least_speedup=40)
    if shutil.which("bgolly"):
        with tempfile.TemporaryDirectory() as folder:
            pattern = Path(folder) / "soup.rle"
            peers.write_life_torus(cells, pattern)
            running, loading = race(
                partial(peers.quicklife, pattern, steps),
                partial(peers.quicklife, pattern, 0),
            )
        golly = (running - loading) / steps
        yield Row(f"{work}, numba", numba, "Golly's QuickLife", golly, least_speedup=40)
    else:
        print("bgolly is not installed, so its row is left out", file=sys.stderr)
    yield Row(f"{work}, python", python, NUMPY, numpy, least_speedup=1)


def huge_life() -> Iterator[Row]:
    loaded = module("life", "numba")
    small, huge = (loaded.Grid.from_array(soup("life", n, n)) for n in (1024, 16384))
    run = partial(loaded.step, huge, 100)
    ours, theirs = race(run, lambda: [loaded.step(small, 100) for _ in range(16**2)])
    work = "100 steps of Life, 16384x16384, numba"
    yield Row(work, ours, "as many cells at 1024x1024", theirs)
    tracemalloc.start()
    copy = loaded.step(huge, 1)
    tracemalloc.reset_peak()
    loaded.step(copy, 100)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    packed = 16384**2 / 8 / 2**20
    work = "its memory, the given grid included"
    yield Row(work, peak, "a bit a cell", packed, most_cost=4, unit="MB")


def other_rules() -> Iterator[Row]:
    for rules in peers.NUMPY_STEPS:
        for width, height in (1024, 1024), (1000, 999):
            if (rules, width) != ("life", 1024):
                numba, python, numpy = step_times(
                    rules, soup(rules, width, height), 400
                )
                work = f"a step of `{rules}`, {width}x{height}"
                yield Row(f"{work}, numba", numba, "NumPy", numpy, least_speedup=15)
                if width == 1000:
                    yield Row(f"{work}, python", python, "NumPy", numpy)


def grid_jobs(loaded: ModuleType, text: str) -> dict[str, Callable[[], object]]:
    grid, twin = loaded.Grid.parse(text), loaded.Grid.parse(text)
    return {
        "Grid.parse(text)": partial(loaded.Grid.parse, text),
        "str(grid)": partial(str, grid),
        "Grid.from_array(cells)": partial(loaded.Grid.from_array, np.asarray(grid)),
        "numpy.asarray(grid)": partial(np.asarray, grid),
        "Grid.from_bytes(cells, width)": partial(
            loaded.Grid.from_bytes, bytes(grid), grid.width
        ),
        "bytes(grid)": partial(bytes, grid),
        "grid.population(name)": partial(grid.population, "east"),
        "hash(grid)": partial(hash, grid),
        "grid == twin": lambda: grid == twin,
        "step(grid)": partial(loaded.step, grid),
    }


def grid_functions(
    width: int, height: int, most_cost: float | None = None
) -> Iterator[Row]:
    text = sea_floor(width, height)
    copy = partial(text.encode().translate, bytes.maketrans(b".>v", b"012"))
    for backend in "python", "numba":
        jobs = grid_jobs(module("sea_cucumbers", backend), text)
        theirs, *times = race(copy, *jobs.values(), seconds=0.5)
        for name, ours in zip(jobs, times, strict=True):
            work = f"`{name}`, {width}x{height}, {backend}"
            yield Row(work, ours, "`bytes.translate`", theirs, most_cost=most_cost)


def compiling() -> Iterator[Row]:
    """Nothing else compiles these rules, so the peer is what every compilation needs."""
    sources = {
        "`sea_cucumbers`": "sea_cucumbers",
        "`life`": "life",
        "32 rules": "B2/S3/C32",
    }
    imports, *times = race(
        process(sys.executable, "-c", "import black, click, lark"),
        *(process(ALUCC, rules) for rules in sources.values()),
    )
    for name, ours in zip(sources, times, strict=True):
        yield Row(f"`alucc RULES`, {name}", ours, "importing its libraries", imports)


def commands() -> Iterator[Row]:
    """Numba's wait, in whole processes."""
    with tempfile.TemporaryDirectory() as folder:
        floor = Path(folder) / "floor.txt"
        floor.write_text(sea_floor(139, 137), encoding="utf-8")
        solve = process(ALUCC, "solve", "sea_cucumbers", floor, "--backend", "numba")
        soup = "--random", "0.3", "--size", "64x64", "--backend", "numba"
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=folder, NUMBA_CACHE_DIR=folder):
            first = once(solve)
            new = min(once(process(ALUCC, "run", f"B3{n}/S23", *soup)) for n in "678")
            later, empty = race(
                solve,
                process(sys.executable, "-c", "import numba; numba.njit(lambda: 0)()"),
            )
    peer = "Numba on an empty function"
    yield Row("`--backend numba`, first use ever", first, peer, empty, most_cost=4)
    yield Row("`--backend numba`, new rules", new, peer, empty, most_cost=2.5)
    yield Row("`--backend numba`, later", later, peer, empty)

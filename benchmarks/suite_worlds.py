"""Sparse patterns, through `World`"""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from alucc import CompileError, World
from benchmarks.automaton_peers import quicklife
from benchmarks.measure import ALUCC, Row, once, peak_megabytes, race

PATTERNS = Path("/usr/share/golly/Patterns/Life")
R_PENTOMINO = Path(__file__).parents[1] / "examples/r_pentomino.cells"
STEPS = 12_000
# All of the patterns would take many minutes, so these pick from them in order of name.
NUMBA_STRIDE, PYTHON_STRIDE = 3, 12
QUICKLIFE_SECONDS = 2


def rows() -> Iterator[Row]:
    if shutil.which("bgolly") and PATTERNS.is_dir():
        yield from golly_patterns()
    else:
        print("Golly is not installed, so its rows are left out", file=sys.stderr)
    for backend in "numba", "python":
        yield from r_pentomino(backend)


def best_time(job: Callable[[], object]) -> float:
    first = once(job)
    return first if first > 0.2 else race(job, seconds=0)[0]


class Timing(NamedTuple):
    """QuickLife is a whole process. `start` is what it takes for a single step."""

    name: str
    is_endless: bool
    ours: float
    theirs: float
    start: float


def timings(backend: str, stride: int) -> Iterator[Timing]:
    for path in sorted(PATTERNS.rglob("*.rle"))[::stride]:
        with suppress(CompileError, subprocess.TimeoutExpired):
            world = World("life", path, backend=backend)
            theirs, start = (
                best_time(partial(quicklife, path, steps, seconds=QUICKLIFE_SECONDS))
                for steps in (STEPS, 1)
            )
            ours = best_time(partial(world.step, STEPS))
            yield Timing(path.stem, world.size is None, ours, theirs, start)


def golly_patterns() -> Iterator[Row]:
    for backend, stride in ("numba", NUMBA_STRIDE), ("python", PYTHON_STRIDE):
        found = list(timings(backend, stride))
        ours = geometric_mean(each.ours for each in found)
        theirs = geometric_mean(each.theirs for each in found)
        work = f"`step({STEPS:_})`, {backend}, geometric mean of {len(found)} of Golly's patterns"
        if backend == "python":
            yield Row(work, ours, "QuickLife", theirs, most_cost=15)
            continue
        yield Row(work, ours, "QuickLife", theirs, least_speedup=6)
        name, _, ours, theirs, _ = max(found, key=lambda each: each.ours / each.theirs)
        yield Row(f"the worst, `{name}`", ours, "QuickLife", theirs, least_speedup=1.5)
        # QuickLife is far slower on a bounded grid, which flatters the mean.
        endless = [
            each for each in found if each.is_endless and each.theirs > each.start
        ]
        ours = geometric_mean(each.ours for each in endless)
        theirs = geometric_mean(each.theirs - each.start for each in endless)
        work = f"the {len(endless)} on an endless plane"
        yield Row(work, ours, "QuickLife, less its start", theirs)


def r_pentomino(backend: str) -> Iterator[Row]:
    world = World("life", R_PENTOMINO, backend=backend)
    long, short = race(partial(world.step, 100_000), partial(world.step, 10_000))
    work = f"the R-pentomino for 100,000 steps, {backend}"
    yield Row(work, long, "10,000 steps", short, most_cost=12)
    options = "--steps", "100000", "--json", "--backend", backend
    peak = peak_megabytes(ALUCC, "run", "life", R_PENTOMINO, *options)
    yield Row("its memory, as a command", peak, "a limit", 400, most_cost=1, unit="MB")

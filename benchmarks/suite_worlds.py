"""Sparse patterns, through `World`"""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import geometric_mean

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


def times(backend: str, stride: int) -> dict[str, tuple[float, float]]:
    """Ours and QuickLife's, which is a whole process: about 3 ms more than its steps."""
    found = {}
    for path in sorted(PATTERNS.rglob("*.rle"))[::stride]:
        with suppress(CompileError, subprocess.TimeoutExpired):
            world = World("life", path, backend=backend)
            theirs = best_time(
                partial(quicklife, path, STEPS, seconds=QUICKLIFE_SECONDS)
            )
            found[path.stem] = best_time(partial(world.step, STEPS)), theirs
    return found


def golly_patterns() -> Iterator[Row]:
    for backend, stride in ("numba", NUMBA_STRIDE), ("python", PYTHON_STRIDE):
        found = times(backend, stride)
        ours, theirs = map(geometric_mean, zip(*found.values(), strict=True))
        work = f"`step({STEPS:_})`, {backend}, geometric mean of {len(found)} of Golly's patterns"
        if backend == "python":
            yield Row(work, ours, "QuickLife", theirs, most_cost=15)
            continue
        yield Row(work, ours, "QuickLife", theirs, least_speedup=6)
        worst = max(found, key=lambda name: found[name][0] / found[name][1])
        ours, theirs = found[worst]
        yield Row(f"the worst, `{worst}`", ours, "QuickLife", theirs, least_speedup=1.5)


def r_pentomino(backend: str) -> Iterator[Row]:
    world = World("life", R_PENTOMINO, backend=backend)
    long, short = race(partial(world.step, 100_000), partial(world.step, 10_000))
    work = f"the R-pentomino for 100,000 steps, {backend}"
    yield Row(work, long, "10,000 steps", short, most_cost=12)
    options = "--steps", "100000", "--json", "--backend", backend
    peak = peak_megabytes(ALUCC, "run", "life", R_PENTOMINO, *options)
    yield Row("its memory, as a command", peak, "a limit", 400, most_cost=1, unit="MB")

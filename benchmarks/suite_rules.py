"""The automaton language"""

import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

import alucc
from alucc.ca.catalog.arrangements import letters_of
from benchmarks.automaton_peers import quicklife
from benchmarks.measure import ALUCC, Row, once, process, race

# What people write for the puzzle: sort the stretches between cubes, and keep each grid.
PLAIN_TILTING = """
import sys

def cycle(rows):
    for _ in range(4):
        turned = map("".join, zip(*rows[::-1]))
        rows = tuple("#".join("".join(sorted(p)) for p in r.split("#")) for r in turned)
    return rows

rows, seen = tuple(open(sys.argv[1]).read().split()), {}
while rows not in seen:
    seen[rows] = len(seen)
    rows = cycle(rows)
start = seen[rows]
print("\\n".join(list(seen)[start + (10**9 - start) % (len(seen) - start)]))
"""
NAMES = "abcdefghijklmnopqrstuvwxyzABCDEF"


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        if shutil.which("bgolly"):
            for rule in "B2-a/S12", "B3/S2-i34q", "B2ce3aiy/S23-a4eikt", "B2/S34H":
                yield dense_torus(rule, f"`{rule}`", folder)
            for seed in 1, 2:
                yield dense_torus(coin_flips(seed), "random letters", folder)
        else:
            print("bgolly is not installed, so its rows are left out", file=sys.stderr)
        yield from tilting(folder)
        yield from limits(folder)
    yield from compiling()


def coin_flips(seed: int) -> str:
    """An isotropic rule with no pattern in its letters, which is the costliest kind."""
    random = Random(seed)
    cases = [f"{count}{letter}" for count in range(9) for letter in letters_of(count)]
    birth, survival = ("".join(c for c in cases if random.random() < 0.5) for _ in "BS")
    return alucc.rules(f"B{birth}/S{survival}").name


def dense_torus(rule: str, title: str, folder: Path, steps: int = 1000) -> Row:
    cells = np.random.default_rng(1).integers(0, 2, (1024, 1024), np.uint8)
    world = alucc.World(alucc.rules(rule), cells, backend="numba")
    start, end = folder / "start.rle", folder / "end.rle"
    world.save(start)
    quicklife(start, 10, "-o", end)
    assert alucc.World(alucc.rules(rule), end).population == world.step(10).population
    ours, running, loading = race(
        partial(world.step, steps),
        partial(quicklife, start, steps),
        partial(quicklife, start, 0),
    )
    work, golly = f"a step of {title}, 1024x1024, numba", (running - loading) / steps
    return Row(work, ours / steps, "Golly's QuickLife", golly, least_speedup=20)


def tilting(folder: Path) -> Iterator[Row]:
    for side, least_speedup in (10, None), (100, 2):
        random, grid = Random(side), folder / "platform.txt"
        rows = (random.choices(".O#", [63, 20, 17], k=side) for _ in range(side))
        grid.write_text("".join(f"{''.join(row)}\n" for row in rows))
        commands = [
            [ALUCC, "run", "tilt", str(grid), "--steps", "1e9"],
            [sys.executable, "-c", PLAIN_TILTING, str(grid)],
        ]
        assert len(set(map(subprocess.check_output, commands))) == 1
        ours, theirs = race(*(process(*command) for command in commands))
        work = f"`alucc run tilt --steps 1e9`, {side}x{side}"
        yield Row(
            work, ours, "plain Python that keeps each grid", theirs, least_speedup
        )


def many_counts(rules: int, counts: int) -> str:
    """Each count is of another set of states, over 48 neighbors."""
    random = Random(1)
    lines = [f'state {name} "{name}"' for name in NAMES] + ["neighborhood moore 3"]
    for _ in range(rules):
        sets = ("|".join(random.sample(NAMES, 12)) for _ in range(counts))
        lines.append("a -> b if " + " or ".join(f"count({each}) == 3" for each in sets))
    return "\n".join(lines)


def limits(folder: Path) -> Iterator[Row]:
    path = folder / "rules.ca"
    for work, text in [
        ("280,000 rules", 'state a "."\nstate b "#"\n' + "a -> b\n" * 280_000),
        ("6 million operations", many_counts(1000, 45)),
    ]:
        path.write_text(text)
        command = [ALUCC, str(path)]
        assert subprocess.getoutput(shlex.join(command)).startswith("error")
        refuse = partial(subprocess.call, command, stderr=subprocess.DEVNULL)
        yield Row(f"refusing {work}", race(refuse)[0], "the aim", 2.0, most_cost=1)


def compiling() -> Iterator[Row]:
    life = partial(alucc.compile, alucc.rules("life"))
    ours, theirs = race(partial(alucc.compile, alucc.rules(coin_flips(1))), life)
    yield Row("compiling random isotropic letters", ours, "compiling Life", theirs)
    small, large = (
        once(partial(alucc.compile, many_counts(rules, 7), language="ca"))
        for rules in (100, 1000)
    )
    work = "compiling rules just within the limit on operations"
    yield Row(work, large, "a tenth of them", small, most_cost=12)

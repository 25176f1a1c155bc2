"""Solving other programs, browsing their numbers, and comparing two"""

import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import alucc
from benchmarks import programs, z3_peers
from benchmarks.measure import ALUCC, Row, once, peak_megabytes, process, race

_Z3_SECONDS = 5
_TRAPS = {
    "negative product": "inp w\ninp z\nmul z -1\ninp x\nmul z x\nadd z 72\n",
    "truncating div": "inp z\nadd z -6\ndiv z 3\n",
    "dead fault": "inp w\nadd w -7\nadd x 1\ndiv x w\nmul x 0\n",
}


def rows() -> Iterator[Row]:
    rng = Random()
    with TemporaryDirectory() as folder:
        yield from solving_rows(Path(folder), rng)
        yield from comparing_rows(Path(folder), rng)
    yield from browsing_rows(rng)


def solving_rows(folder: Path, rng: Random) -> Iterator[Row]:
    monad = programs.stack_program(programs.monad_constants(rng))
    bent = programs.bent_programs(rng)
    ordinary = {**bent, **programs.general_programs(rng), **_TRAPS}
    for kinds, most_cost, most_memory in [
        (ordinary, 10, 1000),
        (programs.hard_programs(rng), 50, 2000),
    ]:
        paths = _written(folder, [monad, *kinds.values()])
        usual, *times = race(*(process(ALUCC, "solve", path) for path in paths))
        for name, time in zip(kinds, times, strict=True):
            yield Row(f"`alucc solve`, {name}", time, "MONAD", usual, None, most_cost)
        if kinds is ordinary:
            yield Row("the median of those", median(times), "MONAD", usual, None, 2.5)
        peak = max(peak_megabytes(ALUCC, "solve", path) for path in paths)
        yield Row(
            "the most memory of those", peak, "the cap", most_memory, None, 1, "MB"
        )
    for name, text in {"MONAD": monad, **bent}.items():
        [ours] = race(partial(alucc.solve, text), seconds=0.3)
        theirs = once(partial(z3_peers.largest, text, _Z3_SECONDS))
        yield Row(
            f"`alucc.solve`, {name}", ours, _z3(theirs, "largest only"), theirs, 100
        )


def comparing_rows(folder: Path, rng: Random) -> Iterator[Row]:
    short, long = (_copies(programs.monad_constants(rng, n)) for n in (14, 140))
    for name, (a, b) in short.items():
        paths = _written(folder, [a, b])
        command = [ALUCC, "compare", *map(str, paths)]
        ours, solving = race(
            partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=False),
            process(ALUCC, "solve", paths[0]),
        )
        yield Row(f"`alucc compare`, {name}", ours, "`alucc solve`", solving, None, 2)
        ours, longer = race(
            partial(alucc.compare, a, b), partial(alucc.compare, *long[name])
        )
        theirs = once(partial(z3_peers.compare, a, b, _Z3_SECONDS))
        yield Row(
            f"`alucc.compare`, {name}", ours, _z3(theirs, "both claims"), theirs, 100
        )
        yield Row("the same at 140 digits", longer, "14 digits", ours, None, 12)


def browsing_rows(rng: Random) -> Iterator[Row]:
    text = programs.stack_program(programs.monad_constants(rng, 140))
    numbers = alucc.numbers(text)
    rank, other = rng.randrange(numbers.count), rng.randrange(numbers[0], numbers[-1])
    uses: dict[str, Callable[[], object]] = {
        "numbers[k]": lambda: numbers[rank],
        "index": partial(numbers.index, numbers[rank]),
        "nearest": partial(numbers.nearest, other),
        "sample(1)": partial(numbers.sample, 1),
    }
    solving, *times = race(partial(alucc.solve, text), *uses.values())
    for name, time in zip(uses, times, strict=True):
        yield Row(f"`{name}`, 140 digits", time, "`alucc.solve`", solving, 10)


def _copies(constants: list[programs.Constants]) -> dict[str, tuple[str, str]]:
    """MONAD beside a shortened copy, as it is and with a slip in its last pop."""
    *others, (divisor, check, offset) = constants
    endings = {
        "a shortened copy": (divisor, check, offset),
        "a wrong offset": (divisor, check, offset + 1),
        "a wrong check": (divisor, check + 1, offset),
    }
    monad = programs.stack_program(constants)
    return {
        name: (monad, programs.short_program([*others, ending]))
        for name, ending in endings.items()
    }


def _written(folder: Path, texts: list[str]) -> list[Path]:
    paths = [folder / f"{number}.alu" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def _z3(seconds: float, asked: str) -> str:
    return "Z3, stopped unfinished" if seconds >= _Z3_SECONDS else f"Z3, {asked}"

"""Compiling, solving and explaining MONAD"""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import alucc
from benchmarks import alu_peers, programs
from benchmarks.measure import ALUCC, Row, peak_megabytes, process, race


def command_rows(folder: Path, rng: Random, length: int) -> Iterator[Row]:
    text = programs.stack_program(programs.monad_constants(rng, length))
    source = folder / "monad.alu"
    source.write_text(text, encoding="utf-8")
    number = str(alucc.solve(text).largest)
    has_target = length == 14 or None
    size = f"{length} digits"

    parse = alu_peers.lark_parser()
    ours, parsing = race(lambda: alucc.solve(text), lambda: parse(text))
    yield Row(f"`alucc.solve`, {size}", ours, "Lark parsing it", parsing, most_cost=4)
    light, heavy, solve, run, compiling, explain, lines, walk, page = race(
        process(sys.executable, "-c", "import lark, click"),
        process(sys.executable, "-c", "import lark, black"),
        process(ALUCC, "solve", source),
        process(ALUCC, "run", source, number),
        process(ALUCC, source, "-o", folder / "monad.py"),
        process(ALUCC, "explain", source),
        process(ALUCC, "explain", source, "--lines"),
        process(ALUCC, "explain", source, number),
        process(ALUCC, "explain", source, "--html", folder / "monad.html"),
        seconds=15,
    )
    for command, ours, peer, theirs, most in [
        ("solve", solve, "`import lark, click`", light, 1.3),
        ("run", run, "`import lark, click`", light, None),
        ("SOURCE -o FILE", compiling, "`import lark, black`", heavy, 2),
        ("explain", explain, "compiling it", compiling, 2),
        ("explain --lines", lines, "compiling it", compiling, 2),
        ("explain NUMBER", walk, "compiling it", compiling, 2),
        ("explain --html", page, "compiling it", compiling, 2),
    ]:
        work = f"`alucc {command}`, {size}"
        yield Row(work, ours, peer, theirs, most_cost=has_target and most)


def scaling_rows(folder: Path, rng: Random) -> Iterator[Row]:
    for shape, deep in ("random", False), ("all pushes first", True):
        small, large = (
            programs.stack_program(programs.monad_constants(rng, length, deep))
            for length in (140, 1400)
        )
        for name, function in ("compile", alucc.compile), ("solve", alucc.solve):
            ours, tenth = race(partial(function, large), partial(function, small))
            work = f"`alucc.{name}`, 25,200 instructions, {shape}"
            yield Row(work, ours, "2,520 instructions", tenth, most_cost=12)
    source = folder / "deep.alu"
    source.write_text(large, encoding="utf-8")
    for name, arguments in ("compiling", [source]), ("solving", ["solve", source]):
        peak = peak_megabytes(ALUCC, *arguments)
        yield Row(
            f"memory, {name} the last", peak, "the cap", 500, most_cost=1, unit="MB"
        )


def rows() -> Iterator[Row]:
    rng = Random()
    with TemporaryDirectory() as folder:
        for length in 14, 140:
            yield from command_rows(Path(folder), rng, length)
        yield from scaling_rows(Path(folder), rng)

"""Whole commands, against version 0.1"""

import compileall
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import programs
from benchmarks.measure import Row, once, peak_megabytes, process, race

ROOT = Path(__file__).parent.parent
RELEASE = "692ed47"
PEER = "version 0.1"


def command(home: Path, *arguments: str | Path) -> list[str | Path]:
    start = f"import sys; sys.path[0] = {str(home)!r}; import runpy; runpy.run_module('alucc', run_name='__main__')"
    return [sys.executable, "-c", start, *arguments]


def longest_program(rng: Random) -> str:
    """As many instructions and inputs as are allowed, with few lines alike."""
    lines = []
    for number in range(100_000):
        opcode = rng.choice(["add", "add", "add", "mul", "div", "mod", "eql"])
        target, register = rng.sample("wxyz", 2)
        takes_register = opcode in ("add", "eql") and rng.random() < 0.7
        operand = register if takes_register else rng.randint(2, 99_999)
        lines.append(f"{opcode} {target} {operand}" if number % 25 else f"inp {target}")
    return "\n".join(lines)


def small_rows(release: Path) -> Iterator[Row]:
    for line in [
        "monad.alu",
        "luhn.alu",
        "solve monad.alu",
        "solve factors.alu",
        "solve monad.alu --all",
        "run monad.alu 13579246899999",
        "explain monad.alu",
        "explain monad.alu 13579246899999",
        "explain monad.alu --html -",
        "life",
        "solve sea_cucumbers cucumbers.txt",
        "run life r_pentomino.cells --steps 100",
        "run sand hourglass.txt --steps 100 -o sand.gif",
    ]:
        words = [
            (
                (release if word.endswith(".gif") else ROOT / "examples") / word
                if "." in word
                else word
            )
            for word in line.split()
        ]
        jobs = (process(*command(home, *words)) for home in (ROOT, release))
        ours, theirs = race(*jobs, seconds=2)
        yield Row(f"`alucc {line}`", ours, PEER, theirs, most_cost=1)


def large_rows(release: Path) -> Iterator[Row]:
    rng = Random()
    source = release / "large.alu"
    for size, text in [
        (
            "a stack of 72,000",
            programs.stack_program(programs.monad_constants(rng, 4000)),
        ),
        ("100,000 mixed", longest_program(rng)),
    ]:
        source.write_text(text, encoding="utf-8")
        seconds, megabytes = [], []
        for home in ROOT, release:
            start = time.perf_counter()
            megabytes.append(peak_megabytes(*command(home, source)))
            seconds.append(time.perf_counter() - start)
        work = f"compiling {size} instructions"
        yield Row(work, seconds[0], PEER, seconds[1], least_speedup=2)
        yield Row(
            f"memory, {work}",
            megabytes[0],
            PEER,
            megabytes[1],
            most_cost=0.5,
            unit="MB",
        )
    ours, theirs = (
        once(process(*command(home, "explain", source, "--html", "-")))
        for home in (ROOT, release)
    )
    yield Row("`--html` on the last", ours, PEER, theirs, least_speedup=4)


def rows() -> Iterator[Row]:
    archive = subprocess.run(
        ["git", "-C", ROOT, "archive", RELEASE], capture_output=True, check=True
    )
    with TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        compileall.compile_dir(Path(folder) / "alucc", quiet=1)
        yield from small_rows(Path(folder))
        yield from large_rows(Path(folder))

"""Files mean the same here as in Golly, whichever of the two wrote them."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from random import Random

import pytest

from alucc.ca.catalog.arrangements import letters_of
from alucc.diagnostics import CompileError
from alucc.grids.world import World
from tests.grids.samples import rle

PATTERNS = Path("/usr/share/golly/Patterns")

pytestmark = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs bgolly")


def cells_in(text, corner=None):
    """What an RLE lists, by a reader that shares nothing with the real one."""
    left, top = corner or map(int, re.search(r"Pos=(\S+),(\S+)", text).groups())
    body = re.sub(r"(?m)^[#x].*|\s", "", text)
    cells, x, y = {}, left, top
    for digits, tag in re.findall(r"(\d*)(p?\D)", body.partition("!")[0]):
        count = int(digits or 1)
        if tag == "$":
            x, y = left, y + count
            continue
        if tag not in "b.":
            cells |= {(x + offset, y): tag for offset in range(count)}
        x += count
    return cells


def golly(path, rule, steps, generation=0):
    """The cells that Golly lists after some steps, and the file that it writes."""
    is_generations = rule.count("/") == 2
    command = ["bgolly", "-a", "Generations" if is_generations else "QuickLife"]
    with tempfile.TemporaryDirectory() as folder:
        result, script = Path(folder, "result.rle"), Path(folder, "script")
        end = str(generation + steps)
        run = [*command, "-q", "-q", "-m", end, "-o", result, path]
        subprocess.run(run, check=True, capture_output=True)
        # The file has no position. On a bounded grid a command takes one step.
        stepping = "step 1\n" * steps if ":" in rule else f"step {steps}\n"
        script.write_text(f"load {path}\n{stepping}edges\nquit\n")
        said = subprocess.run(
            [*command, "--exec", script], capture_output=True, text=True, check=False
        )
        text = result.read_text()
    corner = re.search(r"Bounding box (\S+) (\S+)", said.stdout).groups()
    return cells_in(text, [int(each.replace(",", "")) for each in corner]), text


def random_rule(rng, kind):
    suffix, most = {"hex": ("H", 6), "von Neumann": ("V", 4)}.get(kind, ("", 8))

    def part(least):
        text = ""
        for count in range(least, most + 1):
            letters = [each for each in letters_of(count) if rng.random() < 0.5]
            if rng.random() < 0.45:
                is_lettered = kind == "isotropic" and letters
                text += f"{count}{rng.choice(['', '-']) + ''.join(letters) if is_lettered else ''}"
        return text

    if kind == "Generations":
        return f"{part(0)}/{part(1) or 2}/{rng.choice([3, 4, 27])}"
    return f"B{rng.choice(['', '0'])}{part(1)}/S{part(0)}{suffix}"


def check_golly_agrees(rng, kind=None):
    kind = kind or rng.choice(KINDS)
    rule, steps = random_rule(rng, kind), rng.randint(1, 7)
    width, height, generation = rng.randint(1, 7), rng.randint(1, 7), rng.randint(0, 3)
    suffix = rng.choice(["", "", ":T12,9", ":T9,10", ":P11,8"])
    live = "AB" if kind == "Generations" else "o"
    rows = ["".join(rng.choices(f"b{live}", k=width)) for _ in range(height)]
    extension = rng.choice(["", "Pos=-4,-3 ", "Pos=-3,-4 "]) + f"Gen={generation}"
    size = rng.choice([(width, height), (width, height), (0, 0), (width, 99)])
    text = f"#CXRLE {extension}\nx = {size[0]}, y = {size[1]}, rule = {rule}{suffix}\n"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.rle")
        path.write_text(f"{text}{'$'.join(rows)}!\n")
        try:
            world = World(rule, path, backend="python").step(steps)
        except CompileError as error:
            assert "walls flip" in error.message and ":P" in suffix
            return
        theirs, _ = golly(path, rule + suffix, steps, generation)
        assert cells_in(rle(world)) == theirs, path.read_text()
        world.save(path)
        theirs, _ = golly(path, rule + suffix, steps, world.generation)
        assert cells_in(rle(world.step(steps))) == theirs, path.read_text()


KINDS = ["Life-like", "isotropic", "hex", "von Neumann", "Generations"]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", KINDS)
def test_random_rules_agree_both_ways(kind, seed):
    check_golly_agrees(Random(f"{kind} {seed}"), kind)


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("Life/Methuselahs/acorn.lif", "B3/S23"),
        ("Life/Breeders/breeder.lif", "B3/S23"),
        ("Life/Bounded-Grids/agar-p3.rle", "B3/S23:T72,48"),
        ("Life-Like/p168-knightship.rle", "B013568/S01"),
        ("Generations/Delta.rle", "345/3/6"),
    ],
)
def test_its_own_patterns_run_alike_and_in_place(name, rule):
    if not (path := PATTERNS / name).exists():
        pytest.skip("needs Golly's patterns")
    world = World(rule.partition(":")[0], path, backend="python").step(100)
    assert cells_in(rle(world)) == golly(path, rule, 100)[0]

"""Grid files, pictures, and the automaton commands as whole processes"""

import io
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import alucc
from alucc.diagnostics import Source
from alucc.grids.box import MAX_ROWS
from alucc.grids.formats.gathering import runs_of_cells
from alucc.grids.formats.plaintext import read_cells
from alucc.grids.formats.rle_header import read_header
from alucc.grids.formats.rle_reader import read_rle
from alucc.grids.formats.rle_writer import rle_lines
from alucc.grids.pattern import Cells
from alucc.grids.pictures.drawing import draw
from alucc.grids.pictures.gif import GifWriter
from alucc.grids.pictures.palette import palette
from alucc.views.ca.picture import picture
from benchmarks.automaton_peers import quicklife
from benchmarks.measure import ALUCC, Row, peak_megabytes, process, race
from benchmarks.suite_automata import module, sea_floor, soup

# The puzzle's grid, and ten times that along each side.
SMALL, LARGE = (139, 137), (1390, 1370)
TRANSLATE = "`bytes.translate` on the text"

# The puzzle as most people solve it.
NUMPY_SCRIPT = """
import sys, numpy as np
grid = np.array([list(row) for row in open(sys.argv[1], "rb").read().split()])
east, south, steps, moved = grid == ord(">"), grid == ord("v"), 0, True
while moved:
    steps, moved = steps + 1, False
    for herd, axis in (east, 1), (south, 0):
        movers = herd & ~np.roll(east | south, -1, axis)
        herd ^= movers | np.roll(movers, 1, axis)
        moved |= movers.any()
print(steps)
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size in SMALL, LARGE:
            yield from formats(*size)
            yield from pictures(*size)
        for size in SMALL, (440, 433):
            yield from solving(folder, *size)
        for size in SMALL, LARGE:
            yield from running(folder, *size)
            yield from showing(folder, *size)
        yield from choosing(folder)
        yield from counting(folder)
        yield skipping(folder)
        yield from tall_memory(folder)
        yield gif_memory(folder)


def rle_of(cells: Cells) -> bytes:
    height, width = cells.shape
    header = f"x = {width}, y = {height}, rule = B3/S23:T{width},{height}\n"
    return b"".join([header.encode(), *rle_lines(runs_of_cells(cells), [0, 1])])


def formats(width: int, height: int) -> Iterator[Row]:
    cells = soup("life", width, height)
    grid = module("life", "python").Grid.from_array(cells)
    glyphs = str(grid)
    plain = Source("soup.cells", glyphs.replace("#", "O"))
    rle = Source("soup.rle", rle_of(cells).decode())
    jobs: list[tuple[str, str, Callable[[], object]]] = [
        ("read glyphs", glyphs, partial(grid.parse, glyphs)),
        ("write glyphs", glyphs, partial(str, grid)),
        ("read `.cells`", plain.text, partial(read_cells, plain)),
        ("read `.rle`", rle.text, lambda: read_rle(read_header(rle), [0, 1])),
        ("write `.rle`", rle.text, partial(rle_of, cells)),
    ]
    for work, text, job in jobs:
        copy = partial(text.encode().translate, bytes(reversed(range(256))))
        ours, theirs = race(job, copy, seconds=0.5)
        yield Row(f"{work}, {width}x{height}", ours, TRANSLATE, theirs)


def pictures(width: int, height: int) -> Iterator[Row]:
    loaded = module("sea_cucumbers", "python")
    grid = loaded.Grid.parse(sea_floor(width, height))
    colors, scale = palette(grid.colors), picture(grid).width // width
    frames = [np.asarray(loaded.step(grid, step)) for step in range(100, 120)]

    def png_by_hand() -> None:
        pixels = np.array(colors, np.uint8)[np.asarray(grid)]
        large = pixels.repeat(scale, axis=0).repeat(scale, axis=1)
        Image.fromarray(large).save(io.BytesIO(), "PNG")

    def gif() -> None:
        writer = GifWriter(io.BytesIO(), (width, height), colors, scale)
        for cells in frames:
            writer.add(cells, 80)
        writer.finish()

    def gif_by_hand() -> None:
        first, *rest = (draw(cells, colors, scale) for cells in frames)
        first.save(io.BytesIO(), "GIF", save_all=True, append_images=rest)

    ours, theirs = race(lambda: picture(grid).save(io.BytesIO(), "PNG"), png_by_hand)
    yield Row(f"write `.png`, {width}x{height}", ours, "Pillow, from RGB", theirs)
    ours, theirs = race(gif, gif_by_hand)
    work = f"write 20 frames of `.gif`, {width}x{height}"
    yield Row(work, ours, "Pillow's `save_all`", theirs)


def solving(folder: Path, width: int, height: int) -> Iterator[Row]:
    floor = folder / "floor.txt"
    floor.write_text(sea_floor(width, height), encoding="utf-8")
    own = folder / "herds.ca"
    own.write_text(f"# Mine.\n{alucc.rules('sea_cucumbers').text}", encoding="utf-8")
    *times, theirs = race(
        process(ALUCC, "solve", "sea_cucumbers", floor),
        process(ALUCC, "solve", own, floor),
        process(sys.executable, "-c", NUMPY_SCRIPT, floor),
    )
    targets = {"sea_cucumbers": 2.0, own.name: 1.2}
    for (rules, target), ours in zip(targets.items(), times, strict=True):
        work = f"`alucc solve {rules}`, {width}x{height}"
        yield Row(work, ours, "a NumPy script", theirs, least_speedup=target)


def life_file(folder: Path, width: int, height: int) -> Path:
    path = folder / "soup.rle"
    path.write_bytes(rle_of(soup("life", width, height)))
    return path


def running(folder: Path, width: int, height: int) -> Iterator[Row]:
    if not shutil.which("bgolly"):
        print("bgolly is not installed, so its rows are left out", file=sys.stderr)
        return
    pattern, result = life_file(folder, width, height), folder / "result.rle"
    for steps in "1", "1000":
        ours, theirs = race(
            process(ALUCC, "run", "life", pattern, "--steps", steps, "-o", result),
            partial(quicklife, pattern, int(steps), "-o", result),
        )
        work = f"`alucc run life --steps {steps}`, `.rle` to `.rle`, {width}x{height}"
        yield Row(work, ours, "`bgolly`", theirs)


def showing(folder: Path, width: int, height: int) -> Iterator[Row]:
    pattern = life_file(folder, width, height)
    run = partial(process, ALUCC, "run", "life", pattern, "--steps", "20")
    jobs = {
        "-o a.png": run("-o", folder / "a.png"),
        "-o a.gif": run("-o", folder / "a.gif"),
        "--watch": run("--watch"),
    }
    plain, *times = race(run(), *jobs.values())
    for options, ours in zip(jobs, times, strict=True):
        work = f"`alucc run life --steps 20 {options}`, {width}x{height}"
        yield Row(work, ours, "printing the last grid", plain)


def choosing(folder: Path) -> Iterator[Row]:
    """On either side of where Numba, with its machine code cached, starts to pay."""
    pattern = life_file(folder, *LARGE)
    for steps in "300", "3000":
        run = partial(process, ALUCC, "run", "life", pattern, "--steps", steps)
        *forced, chosen = race(
            run("--backend", "numba"), run("--backend", "python"), run()
        )
        work = f"`alucc run life --steps {steps}`, {LARGE[0]}x{LARGE[1]}"
        yield Row(work, chosen, "the better `--backend`", min(forced))


def counting(folder: Path) -> Iterator[Row]:
    """None of these grids repeats in time, so the plain run skips no step."""
    pentomino = folder / "pentomino.rle"
    pentomino.write_text("b2o$2o$bo!", encoding="utf-8")
    random = "--random", "0.3", "--seed", "1", "--size"
    jobs: dict[str, tuple[str | Path, ...]] = {
        "rule 30, 101x1": ("rule30", *random, "101x1", "--steps", "100000"),
        "Life, 256x256": ("life", *random, "256x256", "--steps", "2000"),
        "Life, 2048x2048": ("life", *random, "2048x2048", "--steps", "2000"),
        "the R-pentomino": ("life", pentomino, "--steps", "5000"),
    }
    for work, arguments in jobs.items():
        run = partial(process, ALUCC, "run", *arguments, "--json")
        ours, theirs = race(run("--census", folder / "census.csv"), run())
        work = f"`alucc run --steps {arguments[-1]} --census`, {work}"
        yield Row(work, ours, "the same run without it", theirs, most_cost=3)


def skipping(folder: Path) -> Row:
    glider = folder / "glider.rle"
    glider.write_text("x = 3, y = 3, rule = B3/S23:T101,103\nbo$2bo$3o!", "utf-8")
    ours, theirs = race(
        process(ALUCC, "run", "life", glider, "--steps", "10**12"),
        process(ALUCC, "solve", "life", glider),
    )
    work = "`alucc run --steps 10**12`, a glider on a 101x103 torus"
    return Row(work, ours, "`alucc solve`", theirs, most_cost=2)


def tall_memory(folder: Path) -> Iterator[Row]:
    cells = soup("life", 3, MAX_ROWS)
    rows = np.full((MAX_ROWS, 4), ord("\n"), np.uint8)
    rows[:, :3] = np.frombuffer(b".#", np.uint8)[cells]
    for extension, text in ("txt", rows.tobytes()), ("rle", rle_of(cells)):
        tall, result = folder / f"tall.{extension}", folder / f"result.{extension}"
        tall.write_bytes(text)
        peak = peak_megabytes(ALUCC, "run", "life", tall, "-o", result)
        work = f"memory for `alucc run`, `.{extension}` to `.{extension}`, 3x{MAX_ROWS}"
        yield Row(work, peak, "a byte a cell", cells.size / 2**20, None, 10, "MB")


def gif_memory(folder: Path) -> Row:
    command = ALUCC, "run", "life", life_file(folder, *SMALL), "-o", folder / "a.gif"
    long, short = (peak_megabytes(*command, "--steps", n) for n in ("2000", "20"))
    work = "memory for a `.gif` of 2,000 frames"
    return Row(work, long, "20 frames", short, unit="MB")

"""What automata are measured against: a step in NumPy for each bundled rule, and Golly."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]


def block_sums(cells: Cells) -> Cells:
    """The sum of each 3x3 block, in four rolls."""
    columns = cells + np.roll(cells, 1, 0) + np.roll(cells, -1, 0)
    sums: Cells = columns + np.roll(columns, 1, 1) + np.roll(columns, -1, 1)
    return sums


def life(cells: Cells) -> Cells:
    return _bytes(((block_sums(cells) - cells) | cells) == 3)


def brians_brain(cells: Cells) -> Cells:
    firing = _bytes(cells == 1)
    return _bytes((cells == 0) & (block_sums(firing) == 2)) + firing + firing


def wireworld(cells: Cells) -> Cells:
    heads = _bytes(cells == 1)
    sparks = _bytes((cells == 3) & (block_sums(heads) - 1 < 2))
    return cells + heads + _bytes(cells == 2) - sparks - sparks


def rule110(cells: Cells) -> Cells:
    right = np.roll(cells, -1, 1)
    after: Cells = (cells | right) ^ (np.roll(cells, 1, 1) & cells & right)
    return after


def sea_cucumbers(cells: Cells) -> Cells:
    for herd, axis in (1, 1), (2, 0):
        moving = _bytes((cells == herd) & np.roll(cells == 0, -1, axis)) * herd
        cells = cells - moving + np.roll(moving, 1, axis)
    return cells


def sand(cells: Cells) -> Cells:
    cells = cells.copy()
    whole, left, right = slice(None), slice(None, -1), slice(1, None)
    for start, end in (whole, whole), (right, left), (left, right):
        air = cells == 0
        moving = (cells[:-1, start] == 1) & air[1:, end]
        if start != end:
            moving &= air[:-1, end] & ~air[1:, start]
        cells[:-1, start] -= moving
        cells[1:, end] += moving
    return cells


NUMPY_STEPS: dict[str, Callable[[Cells], Cells]] = {
    step.__name__: step
    for step in (life, brians_brain, wireworld, rule110, sea_cucumbers, sand)
}


def numpy_steps(rules: str, cells: Cells, steps: int) -> Cells:
    for _ in range(steps):
        cells = NUMPY_STEPS[rules](cells)
    return cells


def write_life_torus(cells: Cells, path: Path) -> None:
    height, width = cells.shape
    rows = (row.tobytes() for row in np.frombuffer(b"bo", np.uint8)[cells])
    header = (
        f"#CXRLE Pos={-(width // 2)},{-(height // 2)}\n"
        f"x = {width}, y = {height}, rule = B3/S23:T{width},{height}\n"
    )
    path.write_bytes(header.encode() + b"$\n".join(rows) + b"!\n")


def quicklife(
    pattern: Path, steps: int, *options: str | Path, seconds: float | None = None
) -> None:
    command = ["bgolly", "-a", "QuickLife", "-q", "-q", "-m", str(steps)]
    subprocess.run(
        [*command, *options, pattern], check=True, capture_output=True, timeout=seconds
    )


def _bytes(truths: NDArray[np.bool]) -> Cells:
    return truths.view(np.uint8)

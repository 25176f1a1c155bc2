"""What a back end writes for each automaton, as the spliced code sees it."""

import numpy as np
from numpy.typing import NDArray

from alucc.ca.backend.runtime.int_planes import _Frame

_NAMES: tuple[str, ...]
_GLYPHS: tuple[str, ...]
_COLORS: tuple[str | None, ...]
_CODES: tuple[int, ...]
_PLANES: int
_WRAPS: bool
_OPERATIONS: int

# The python back end

_REACH: tuple[int, int]
_STEP_RENEWS: bool

def _step(planes: tuple[int, ...], frame: _Frame) -> tuple[int, ...]: ...

# The numba back end

_PHASES: int
_ROUND: int
_MARGIN_COLUMNS: int
_MARGIN_ROWS: int
_TILE_ROWS: int
_GATES: str
_VARIABLES: int

def _run_phase(
    phase: int,
    old: NDArray[np.uint64],
    new: NDArray[np.uint64],
    inside: NDArray[np.uint64],
    end: np.uint16,
) -> None: ...

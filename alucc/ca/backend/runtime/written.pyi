"""What is written for each automaton, as the copied code sees it."""

from collections.abc import Callable

from alucc.ca.backend.interface import Pack, Steppable
from alucc.ca.backend.python.runtime.frame import Frame

_NAMES: tuple[str, ...]
_GLYPHS: str
_COLORS: tuple[str | None, ...]
_CODES: tuple[int, ...]
_REACHES: tuple[tuple[int, int], ...]
_OPERATIONS: int
_pack: Pack

def _take_steps(board: Steppable, steps: int) -> int: ...

# Where a step has several groups of phases, or one that repeats.

_UNTIL_STILL: dict[int, str]
_MAX_REPEATS: int

# The python back end.

_GROUPS: tuple[Callable[[tuple[int, ...], Frame], tuple[int, ...]], ...]

def _frame(width: int, height: int) -> Frame: ...

# The numba back end, where the rules are a list of gates.

_GATES: str
_VARIABLES: int

"""Puts cells on the board that suits them, and on Numba's once that pays."""

import sys
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, cast

from alucc.ca.backend.interface import Board, Steppable
from alucc.diagnostics import CompileError
from alucc.grids.engine.linking import link_in_machine_code, link_in_python
from alucc.grids.rules import Rows, Rules
from alucc.grids.start import Start

if TYPE_CHECKING:
    from alucc.ca.backend.numba.runtime.tiles import Kernels
    from alucc.grids.engine.plane import Plane

# Up to so many cells, ints for the whole grid beat tiles: if it is full, and if not.
_MOST_FULL_CELLS = 1 << 21
_MOST_EMPTY_CELLS = 1 << 17
# A grid is thin if it would leave most of each tile empty, and is large enough to mind.
_THIN_SIDE = 8
_THIN_CELLS = 1 << 13

# Rough waits for Numba, in seconds. They only have to be right within a factor of two.
_NUMBA_START = 0.5
_NUMBA_KERNEL = 0.1
_NUMBA_AN_OPERATION = 0.002
_NUMBA_LARGEST_KERNEL = 3.0


class Boards:
    """For rules with certain edges. `seconds` is what the python back end has taken."""

    def __init__(self, rules: Rules, edges: str) -> None:
        self.rules, self.edges = rules, edges
        self.module = rules.module(edges)
        self.seconds = 0.0
        self.is_numba_due = False
        self.may_use_numba = rules.backend is None
        self._numba = self._numba_kernels() if rules.backend == "numba" else None

    def first(self, start: Start) -> Steppable:
        cells, size = start.cells, start.size
        if isinstance(cells, Rows):
            return self._packed(cells.states, cells.width)

        import numpy as np

        from alucc.grids.engine.painting import painted_board
        from alucc.grids.engine.plane import Plane
        from alucc.grids.pattern import Pattern, painted

        if not isinstance(cells, Pattern):
            array = np.asarray(cells, np.uint8)
            return self._packed(array.tobytes(), array.shape[1])
        if size is None:
            link = link_in_machine_code() if self._numba else link_in_python
            return Plane(self._kernels, cells, link)
        is_full = 4 * cells.box.area > size[0] * size[1]
        most = _MOST_FULL_CELLS if is_full else _MOST_EMPTY_CELLS
        if size[0] * size[1] <= most or min(size) < _THIN_SIDE:
            return self._packed(painted(cells, *size).tobytes(), size[0])
        return painted_board(self._kernels, cells, *size)

    def charge(self, seconds: float, ahead: float) -> None:
        """Numba is due once Python has taken, or is about to take, as long as its wait."""
        self.seconds += seconds
        if self.may_use_numba and max(self.seconds, ahead) > self._wait:
            self.is_numba_due = True

    def fastest(self, board: Steppable) -> Steppable:
        """The same cells, on Numba if it works and suits them."""
        if self.may_use_numba:
            self.may_use_numba = False
            with suppress(CompileError):
                self._numba = None if self._is_thin(board) else self._numba_kernels()
        if not self._numba or getattr(board, "kernels", None) is self._numba:
            return board
        if isinstance(board, self.module.Board):
            return self._packed(board.unpack(), board.width)
        moved = cast("Plane", copy(board))
        moved.kernels = self._numba
        if hasattr(moved, "link"):
            moved.link = link_in_machine_code()
        return moved

    def _packed(self, states: bytes | bytearray, width: int) -> Board:
        is_narrow = min(width, len(states) // width) < _THIN_SIDE
        if not self._numba and (is_narrow or len(states) <= _MOST_FULL_CELLS):
            return cast(Board, self.module.Board(states, width))

        from alucc.ca.backend.numba.runtime.board import Board as TiledBoard

        return TiledBoard.pack(self._kernels, states, width)

    def _is_thin(self, board: Steppable) -> bool:
        if not isinstance(board, self.module.Board):
            return False
        sides = board.width, board.height
        return bool(min(sides) < _THIN_SIDE and sides[0] * sides[1] > _THIN_CELLS)

    @cached_property
    def _wait(self) -> float:
        is_started = "alucc.ca.backend.numba.runtime.rounds" in sys.modules
        compiling = self.module._OPERATIONS * _NUMBA_AN_OPERATION
        kernel = _NUMBA_KERNEL + min(compiling, _NUMBA_LARGEST_KERNEL)
        return float(kernel if is_started else kernel + _NUMBA_START)

    @property
    def _kernels(self) -> "Kernels":
        from alucc.grids.engine.int_rounds import PATIENCE, run_rounds

        run = partial(run_rounds, self.module._GROUPS)
        return self._numba or self._kernels_that(run, PATIENCE)

    def _numba_kernels(self) -> "Kernels":
        """With this package's copy of the runtime, which is compiled once for all rules."""
        run_group = self.rules.module(self.edges, "numba")._run_group

        from alucc.ca.backend.numba.runtime import rounds

        try:
            if rounds.machine_code(run_group)[1] is run_group:
                raise RuntimeError("NUMBA_DISABLE_JIT is set")
        except Exception as error:
            reason = str(error).partition("\n")[0]
            help = "reinstall it, or use the python back end"
            raise CompileError(f"Numba cannot compile: {reason}", help=help) from error
        run = partial(rounds.run_rounds, run_group, self.module._OPERATIONS)
        return self._kernels_that(run, rounds.PATIENCE)

    def _kernels_that(self, run: Any, patience: int) -> "Kernels":
        from alucc.ca.backend.numba.runtime.tiles import Kernels

        codes, reaches = self.module._CODES, self.module._REACHES
        return Kernels(codes, reaches, self.edges == "wrap", patience, run)

"""A step whose phases all run together."""

from alucc.ca.backend.interface import Steppable as Board


def _take_steps(board: "Board", steps: int) -> int:
    return board.run(0, steps)

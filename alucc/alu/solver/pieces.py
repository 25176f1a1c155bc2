"""Explores all the states that follow some first digits, if they fit in memory."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from alucc.alu.solver.arrays import Array, bytes_of, count_type
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.frontier import Frontier, TooWide, advance
from alucc.alu.solver.layers import Layers
from alucc.alu.solver.levels import Level

Prefix = tuple[int, ...]


class Start(NamedTuple):
    """Some first digits, and the one state that they lead to."""

    prefix: Prefix
    frontier: Frontier


BEGINNING = Start((), Frontier(1, {}))


class Piece:
    """The valid numbers from one start. A state is a row, at first 0, or -1 if dead.

    `edges` has, for each later digit, the next row by row and digit. It is None if
    no run survives.
    """

    def __init__(
        self,
        prefix: Prefix,
        edges: list[Array] | None,
        digits: range,
        budget: Budget,
        room: float,
    ) -> None:
        self.prefix = prefix
        self._first_row = -1 if edges is None else 0
        self._edges = edges = edges or []
        self._digits = digits
        self._budget = budget
        last: Array = np.ones(1, np.uint8)
        self._ways = Layers(len(edges), last, self._ways_before, bytes_of, room)
        self.most_states = max(map(len, edges), default=1)

    def row_of(self, prefix: Prefix) -> int:
        """The state after digits that begin with the piece's own."""
        row = self._first_row
        for moves, digit in zip(self._edges, prefix[len(self.prefix) :], strict=False):
            row = row if row < 0 else int(moves[row, digit - self._digits[0]])
        return row

    def moves(self, position: int, row: int) -> list[tuple[int, int]]:
        if row < 0:
            return []
        rows = self._edges[position - len(self.prefix)][row].tolist()
        return [move for move in zip(self._digits, rows, strict=True) if move[1] >= 0]

    def ways(self, position: int, row: int) -> int:
        return 0 if row < 0 else int(self._ways[position - len(self.prefix)][row])

    def _ways_before(self, index: int, later: Array) -> Array:
        self._budget.tick("counting")
        kind = count_type(int(later.max()) * len(self._digits))
        # The -1 of a dropped run picks the entry that is appended.
        padded = np.concatenate([later.astype(kind), np.zeros(1, kind)])
        return sum(
            (padded[column] for column in self._edges[index].T), np.zeros(1, kind)
        )


class Explorer:
    """Holds one piece at a time, within `room`."""

    def __init__(
        self, levels: list[Level], digits: range, budget: Budget, room: float
    ) -> None:
        self._levels = levels
        self._digits = digits
        self._budget = budget
        self._room = room
        self.held: Piece | None = None
        # How many digits a start needs to be worth a try, and how fast that rises.
        self._least, self._stride = 0, 1

    def branches(self, start: Start) -> list[Start]:
        """The starts that are one digit longer, and not yet known to be dead."""
        try:
            after, [rows] = self._advance(
                len(start.prefix), start.frontier, self._budget.bytes
            )
        except TooWide:
            raise self._budget.out_of_memory() from None
        return [
            Start((*start.prefix, digit), after.part(row, row + 1))
            for digit, row in zip(self._digits, rows.tolist(), strict=True)
            if row >= 0
        ]

    def is_worth_trying(self, start: Start) -> bool:
        return len(start.prefix) >= self._least

    def explore(self, start: Start) -> Piece | None:
        """None if the states do not fit."""
        for _ in self.explore_in_steps(start):
            pass
        return self.held

    def explore_in_steps(self, start: Start) -> Iterator[None]:
        """Pauses after each digit. The piece is then `held`, if its states fit."""
        self.held = None
        (prefix, frontier), room = start, self._room
        edges: list[Array] = []
        for level in range(len(prefix), len(self._levels)):
            try:
                frontier, moves = self._advance(level, frontier, room)
            except TooWide:
                self._least = len(prefix) + min(self._stride, len(self._levels) - level)
                self._stride *= 2
                return
            if not frontier.rows:
                self._hold(prefix, None, room)
                return
            edges.append(moves)
            room -= moves.nbytes
            yield
        reaches_end: Array = np.ones(1, bool)
        for moves in reversed(edges):
            self._budget.tick("searching")
            leads_on = np.append(reaches_end, False)[moves]
            moves[~leads_on] = -1
            reaches_end = np.asarray(leads_on.any(axis=1))
        self._hold(prefix, edges, room)

    def _hold(self, prefix: Prefix, edges: list[Array] | None, room: float) -> None:
        self._stride = 1
        self.held = Piece(prefix, edges, self._digits, self._budget, room / 2)

    def _advance(
        self, level: int, frontier: Frontier, room: float
    ) -> tuple[Frontier, Array]:
        return advance(frontier, self._levels[level], self._digits, room, self._budget)

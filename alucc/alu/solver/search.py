"""The general method: a search over the states that the digits lead to.

Where the states do not fit in memory, it fixes the first digits and takes the numbers
in pieces. It pauses after each digit, so that several searches can take turns.
"""

from collections import deque
from collections.abc import Generator, Iterator

import numpy as np

from alucc.alu.closed_form.number_sets import NumberSet, Part, free_part
from alucc.alu.solver.arrays import Array, count_type
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.frontier import Frontier, TooWide, advance
from alucc.alu.solver.levels import Level


class Piece(NumberSet):
    """The valid numbers that start in one way. There is at least one."""

    def __init__(self, parts: list[Part], is_all: bool) -> None:
        super().__init__(parts)
        self.is_all = is_all
        self.smallest = self.first(descending=False)
        self.largest = self.first(descending=True)


class Search:
    def __init__(self, levels: list[Level], digits: range, budget: Budget) -> None:
        self._levels = levels
        self._digits = digits
        self._budget = budget
        self.most_states = 1

    def pieces(self, room: float, descending: bool = False) -> Iterator[Piece | None]:
        """All valid numbers in order. None is a pause."""
        pending: list[tuple[tuple[int, ...], Frontier]] = [((), Frontier(1, {}))]
        fixed, stride = 0, 1
        while pending:
            prefix, frontier = pending.pop()
            if len(prefix) >= fixed:
                edges: list[Array] = []
                try:
                    if (yield from self._explore(len(prefix), frontier, edges, room)):
                        yield self._piece(prefix, edges)
                    stride = 1
                    continue
                except TooWide:
                    missing = len(self._levels) - len(prefix) - len(edges)
                    fixed, stride = len(prefix) + min(stride, missing), stride * 2
                    edges.clear()
            try:
                after, [rows] = self._advance(len(prefix), frontier, self._budget.bytes)
            except TooWide:
                raise self._budget.out_of_memory() from None
            branches = [
                ((*prefix, digit), after.part(row, row + 1))
                for digit, row in zip(self._digits, rows.tolist(), strict=True)
                if row >= 0
            ]
            pending += branches if descending else reversed(branches)
            yield None

    def fits(self, room: float) -> bool:
        """Whether all the states fit in the room at once."""
        try:
            deque(self._explore(0, Frontier(1, {}), [], room), maxlen=0)
        except TooWide:
            return False
        return True

    def _advance(
        self, level: int, frontier: Frontier, room: float
    ) -> tuple[Frontier, Array]:
        return advance(frontier, self._levels[level], self._digits, room, self._budget)

    def _explore(
        self, first: int, frontier: Frontier, edges: list[Array], room: float
    ) -> Generator[None, None, bool]:
        """Fills `edges` with the moves that lead to the end. Says if there are any."""
        for level in range(first, len(self._levels)):
            frontier, moves = self._advance(level, frontier, room)
            if not frontier.rows:
                return False
            self.most_states = max(self.most_states, frontier.rows)
            edges.append(moves)
            room -= moves.nbytes
            yield None
        reaches_end: Array = np.ones(1, bool)
        for moves in reversed(edges):
            # The -1 of a dropped run picks the entry that is appended.
            leads_on = np.append(reaches_end, False)[moves]
            moves[~leads_on] = -1
            reaches_end = np.asarray(leads_on.any(axis=1))
        return True

    def _piece(self, prefix: tuple[int, ...], edges: list[Array]) -> Piece:
        def moves(index: int, row: int) -> list[tuple[int, int]]:
            pairs = zip(self._digits, edges[index][row].tolist(), strict=True)
            return [pair for pair in pairs if pair[1] >= 0]

        def count() -> int:
            counts: Array = np.ones(1, np.uint8)
            for layer in reversed(edges):
                self._budget.tick("counting")
                kind = count_type(int(counts.max()) * len(self._digits))
                padded = np.concatenate([counts.astype(kind), np.zeros(1, kind)])
                counts = sum((padded[column] for column in layer.T), np.zeros(1, kind))
            return int(counts[0])

        rest = Part(range(len(prefix), len(self._levels)), 0, moves, count)
        fixed = free_part({position: (digit,) for position, digit in enumerate(prefix)})
        return Piece([fixed, rest], is_all=not prefix)

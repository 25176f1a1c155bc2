"""The general strategy: a search over the states that the digits lead to.

Where the states do not fit in memory, it fixes the first digits and takes the numbers
in pieces. Counting needs every piece, so it takes wide ones. A walk needs only the
next, so it takes narrow ones, and gives the count as much time as it uses itself:
whichever gets there first spares the other.
"""

import time
from collections.abc import Iterator

from alucc.alu.closed_form.number_sets import NumberSet, Part
from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.closed_form.question import Question
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.levels import plan_levels
from alucc.alu.solver.pieces import BEGINNING, Explorer, Piece, Prefix, Start
from alucc.alu.solver.strategies import Findings
from alucc.diagnostics import counted

_METHOD = "a search, digit by digit"
# Most wide searches end within this time, and need no help.
_HEAD_START_SECONDS = 1.0
# A search fills this in a few hundredths of a second.
_NARROW_BYTES = 20e6

# Outside any piece, the digits so far and None. Inside one, its start and a row.
_State = tuple[Start, int | None]


def solve_if_narrow(question: Question, budget: Budget) -> Findings:
    levels = plan_levels(question, budget.ticker("searching"))
    explorer = Explorer(levels, question.digits, budget, _narrow_room(budget))
    if not (piece := explorer.explore(BEGINNING)):
        raise TooHard
    part = Part(range(question.length), piece.row_of(()), piece.moves, piece.ways)
    yield NumberSet.of([part])
    return f"{_METHOD}, over at most {counted(piece.most_states, 'state')} at a time"


def solve_in_pieces(question: Question, budget: Budget) -> Findings:
    search = _Search(question, budget)
    part = Part(range(question.length), (BEGINNING, None), search.moves, search.ways)
    yield NumberSet.of([part])
    return _METHOD


def _narrow_room(budget: Budget) -> float:
    """A small budget still leaves most of itself to the wide pieces."""
    return min(_NARROW_BYTES, budget.bytes / 8)


class _Search:
    def __init__(self, question: Question, budget: Budget) -> None:
        levels, narrow = plan_levels(
            question, budget.ticker("searching")
        ), _narrow_room(budget)
        self._narrow = Explorer(levels, question.digits, budget, narrow)
        self._wide = Explorer(levels, question.digits, budget, budget.bytes - narrow)
        # The wide pieces so far, each with its count as soon as that is known.
        self._starts: dict[Prefix, Start] = {}
        self._counts: dict[Prefix, int] = {}
        self._counting = self._count_in_steps()
        self._seconds_owed = _HEAD_START_SECONDS

    def moves(self, position: int, state: _State) -> list[tuple[int, _State]]:
        start, row = state
        if row is None:
            while self._seconds_owed > 0 and not self._covering(start) and self._step():
                pass
            start, row = self._located(start)
        if row is None:
            began = time.monotonic()
            piece = self._narrow.is_worth_trying(start) and self._narrow.explore(start)
            branches = [] if piece else self._narrow.branches(start)
            self._seconds_owed += time.monotonic() - began
            if not piece:
                return [(branch.prefix[-1], (branch, None)) for branch in branches]
            row = piece.row_of(start.prefix)
        moves = self._piece(start).moves(position, row) if row >= 0 else []
        return [(digit, (start, after)) for digit, after in moves]

    def ways(self, position: int, state: _State) -> int:
        start, row = state
        if row is None:
            while self._step():
                pass
            if start.prefix in self._counts or not self._covering(start):
                counts = self._counts.items()
                return sum(n for own, n in counts if own[:position] == start.prefix)
            start, row = self._located(start)
        assert row is not None
        return self._piece(start).ways(position, row) if row >= 0 else 0

    def _covering(self, start: Start) -> Start | None:
        """The start of the wide piece that holds this one, if it has been explored."""
        shorter = (start.prefix[:length] for length in range(len(start.prefix) + 1))
        return next(filter(None, map(self._starts.get, shorter)), None)

    def _located(self, start: Start) -> _State:
        if not (wide := self._covering(start)):
            return start, None
        if self._counts.get(wide.prefix) == 0:
            return wide, -1
        return wide, self._piece(wide).row_of(start.prefix)

    def _piece(self, start: Start) -> Piece:
        """Of a start that has been explored before."""
        for piece in self._wide.held, self._narrow.held:
            if piece and piece.prefix == start.prefix:
                return piece
        # The count lets go of its piece, which has the memory, and begins it anew.
        self._counting = self._count_in_steps()
        piece = self._wide.explore(start)
        assert piece
        return piece

    def _step(self) -> bool:
        """Counts a little further. Says whether there is more to count."""
        began = time.monotonic()
        try:
            return next(self._counting, False)
        except BaseException:
            # The generator is spent, which must not pass for having finished.
            self._counting = self._count_in_steps()
            raise
        finally:
            self._seconds_owed -= time.monotonic() - began

    def _count_in_steps(self) -> Iterator[bool]:
        """Explores and counts each wide piece that has not been counted yet."""
        wide, pending = self._wide, [BEGINNING]
        # Those that were too wide are not tried again.
        split = {own[:length] for own in self._starts for length in range(len(own))}
        while pending:
            start = pending.pop()
            prefix = start.prefix
            if prefix in self._counts:
                continue
            if prefix not in self._starts and prefix not in split:
                if wide.is_worth_trying(start):
                    yield from (True for _ in wide.explore_in_steps(start))
                if wide.held and wide.held.prefix == prefix:
                    self._starts[prefix] = start
                    yield True
            if prefix in self._starts:
                self._counts[prefix] = self._count_piece(start)
            else:
                pending += reversed(wide.branches(start))
            yield True

    def _count_piece(self, start: Start) -> int:
        piece = self._piece(start)
        return piece.ways(len(start.prefix), piece.row_of(start.prefix))

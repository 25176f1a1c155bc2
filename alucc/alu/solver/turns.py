"""Runs searches in turns: a wide one to finish, and narrow ones for early results."""

import time
from collections.abc import Iterator
from contextlib import suppress

from alucc.alu.analysis import Analysis
from alucc.alu.optimize.required_ranges import find_needs
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.levels import plan_levels
from alucc.alu.solver.search import Piece, Search
from alucc.diagnostics import counted

# Most wide searches end within this time, and need no help.
_HEAD_START_SECONDS = 1.0
_NARROW_BYTES = 20e6


def solve_by_search(
    analysis: Analysis, budget: Budget, extremes: dict[str, int]
) -> tuple[int, str]:
    """The count and the method. Fills in `extremes` as they become certain."""
    search = _plan(analysis, budget)
    narrow = _narrow_room(budget)
    searches = {
        "count": search.pieces(budget.bytes - 2 * narrow),
        "largest": search.pieces(narrow, descending=True),
        "smallest": search.pieces(narrow),
    }
    count = largest = 0
    for name, piece in _in_turns(searches):
        if name == "largest" or piece.is_all:
            extremes.setdefault("largest", piece.largest)
            searches.pop("largest", None)
        if name != "largest":
            extremes.setdefault("smallest", piece.smallest)
            searches.pop("smallest", None)
        if name == "count":
            count, largest = count + piece.count(), piece.largest
        # Its memory is needed for the next one.
        del piece
    extremes["largest"] = largest
    states = counted(search.most_states, "state")
    return count, f"a search, digit by digit, over at most {states} at a time"


def searched_numbers(analysis: Analysis, budget: Budget) -> Iterator[int]:
    search = _plan(analysis, budget)
    narrow = _narrow_room(budget)
    searches = {
        "wide": search.pieces(budget.bytes - narrow),
        "narrow": search.pieces(narrow),
    }
    last = -1
    for _, piece in _in_turns(searches):
        if piece.largest > last:
            yield from filter(last.__lt__, piece.walk())
            last = piece.largest
        del piece


def is_narrow(analysis: Analysis, budget: Budget) -> bool:
    """Whether a search has so few states that it is sure to be quick."""
    return _plan(analysis, budget).fits(_narrow_room(budget))


def _narrow_room(budget: Budget) -> float:
    return min(_NARROW_BYTES, budget.bytes / 8)


def _plan(analysis: Analysis, budget: Budget) -> Search:
    graph, result, goal = analysis.arithmetic, analysis.result, analysis.goal
    needs = find_needs(graph, result, goal.value)
    return Search(
        plan_levels(graph, result, needs, analysis.length), goal.digits, budget
    )


def _in_turns(
    searches: dict[str, Iterator[Piece | None]],
) -> Iterator[tuple[str, Piece]]:
    """Shares the time until one search ends. The first has a head start."""
    spent = dict.fromkeys(searches, _HEAD_START_SECONDS)
    spent[next(iter(searches))] = 0
    with suppress(StopIteration):
        while True:
            name = min(searches, key=spent.__getitem__)
            start = time.monotonic()
            piece = next(searches[name])
            spent[name] += time.monotonic() - start
            if piece:
                yield name, piece
            del piece

"""Solves a small group of conditions in plain Python, by following its partial sums."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from alucc.alu.closed_form.conditions import Condition
from alucc.alu.closed_form.number_sets import Domains, Part

# The partial sums of the conditions under way. None stands for one that must hold.
_State = tuple[int | None, ...]

# So many moves take about as long as importing NumPy for another method.
_FREE_MOVES = 30_000
# Enough for ten states at each digit, so that length alone is never too hard.
_MOVES_PER_DIGIT = 100
# A move takes twice as long with this many sums under way.
_SUMS_A_MOVE = 4


class TooHard(Exception):
    """This method does not suit, and another may."""


class Allowance:
    """The moves that may be tried, for so many digits."""

    def __init__(self, length: int, effort: float = 1) -> None:
        self._left = _FREE_MOVES * effort + _MOVES_PER_DIGIT * length

    def spend(self, moves: int) -> None:
        if moves > self._left:
            raise TooHard
        self._left -= moves


def follow_sums(
    group: list[Condition],
    domains: Domains,
    allowance: Allowance,
    report: Callable[[int], None],
) -> Part | None:
    """Takes the digits in the order of `domains`, and reports the moves of each."""
    turns = {position: turn for turn, position in enumerate(domains)}
    starting: dict[int, list[_Sum]] = {}
    for condition in group:
        order = sorted(condition.positions, key=turns.__getitem__)
        starting.setdefault(order[0], []).append(_Sum(condition, order, domains))
    layers: list[dict[_State, list[tuple[int, _State]]]] = []
    states: set[_State] = {()}
    sums: list[_Sum] = []
    for position, digits in domains.items():
        fresh = starting.get(position, [])
        sums += fresh
        cost = len(states) * len(digits) * (1 + len(sums) // _SUMS_A_MOVE)
        allowance.spend(cost)
        report(cost)
        layer = {
            state: _moves(sums, state + (0,) * len(fresh), position, digits)
            for state in states
        }
        layers.append(layer)
        states = {after for moves in layer.values() for _, after in moves}
        sums = [each for each in sums if each.last != position]
    ways: list[dict[_State, int]] = [{(): 1}]
    for layer in reversed(layers):
        later = ways[-1]
        for moves in layer.values():
            moves[:] = [move for move in moves if later[move[1]]]
        ways.append({s: sum(later[to] for _, to in ms) for s, ms in layer.items()})
    ways.reverse()
    if not ways[0][()]:
        return None
    return Part(
        list(domains), (), lambda at, s: layers[at][s], lambda at, s: ways[at][s]
    )


class _Sum:
    """A condition, with the least and the most that its later digits can add."""

    def __init__(
        self, condition: Condition, order: list[int], domains: Domains
    ) -> None:
        self.condition = condition
        self.tables = dict(condition.tables)
        self.last = order[-1]
        used = [[self.tables[at][d] for d in domains[at]] for at in reversed(order)]
        least = accumulate(map(min, used), initial=0)
        most = accumulate(map(max, used), initial=0)
        self.to_come = {
            at: (low, high)
            for at, low, high in zip(reversed(order), least, most, strict=False)
        }


def _moves(
    sums: list[_Sum], state: _State, position: int, digits: Sequence[int]
) -> list[tuple[int, _State]]:
    moves = []
    for digit in digits:
        after: list[int | None] = []
        for each, total in zip(sums, state, strict=True):
            if total is not None and position in each.tables:
                total += each.tables[position][digit]
                _, modulus, low, high, negated, _ = each.condition
                least, most = each.to_come[position]
                if modulus:
                    total %= modulus
                if position == each.last or not modulus:
                    is_inside = low <= total + least and total + most <= high
                    if is_inside or total + most < low or high < total + least:
                        if is_inside == negated:
                            break
                        total = None
            if position != each.last:
                after.append(total)
        else:
            moves.append((digit, tuple(after)))
    return moves

"""Solves the conditions of a case, in groups that share no digits.

A small group is solved here, in plain Python, by following its partial sums.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from alucc.alu.closed_form.cases import Case, find_cases
from alucc.alu.closed_form.conditions import Condition, positions_of
from alucc.alu.closed_form.number_sets import Digits, NumberSet, Part, free_part
from alucc.alu.closed_form.question import Question

Domains = dict[int, Digits]
# The partial sums of the conditions under way. None stands for one that must hold.
_State = tuple[int | None, ...]

# Moves to try before NumPy is worth its start-up: a fixed sum, and some for each digit.
_FREE_MOVES = 30_000
_MOVES_PER_DIGIT = 100
# All the cases together get as many moves as this many groups.
_GROUPS_IN_ALL = 6


class TooHard(Exception):
    """The group needs another method."""


def solved_cases(
    question: Question,
    solve_large: Callable[[list[Condition], Domains], Part | None] | None = None,
    effort: int = 1,
    tick: Callable[[], None] = lambda: None,
) -> Iterator[tuple[Case, NumberSet | None]]:
    """Each case that may have numbers, with them, or with None if that is too hard.

    Raises NoClosedForm.
    """
    solver = SystemSolver(question.length, question.digits, solve_large, effort, tick)
    for case in find_cases(question, effort, tick):
        try:
            if numbers := solver.solve(case):
                yield case, numbers
        except TooHard:
            yield case, None


class SystemSolver:
    """`solve_large` takes a group with too many partial sums.

    `effort` multiplies the moves that it may try, and `tick` is called as it works.
    """

    def __init__(
        self,
        length: int,
        digits: range,
        solve_large: Callable[[list[Condition], Domains], Part | None] | None = None,
        effort: int = 1,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        self._length = length
        self._digits = digits
        self._solve_large = solve_large
        self._effort = effort
        self._tick = tick
        self._moves_left = _GROUPS_IN_ALL * (
            _FREE_MOVES * effort + _MOVES_PER_DIGIT * length
        )
        self._solved: dict[object, Part | None] = {}

    def solve(self, case: list[Condition]) -> NumberSet | None:
        """None shows that the case has no numbers. Raises TooHard."""
        self._spend(self._length + len(case))
        free: Domains = dict.fromkeys(range(self._length), self._digits)
        for condition in case:
            if len(condition.tables) == 1:
                [(at, values)] = condition.tables
                free[at] = tuple(d for d in free[at] if condition.admits(values[d]))
        if not all(free.values()):
            return None
        parts, hard = [], []
        for group in connected_groups([each for each in case if len(each.tables) > 1]):
            domains = {at: free.pop(at) for at in positions_of(group)}
            key = (*group, *domains.values())
            try:
                if key not in self._solved:
                    self._solved[key] = self._follow_sums(group, domains)
            except TooHard:
                hard.append((key, group, domains))
                continue
            if (part := self._solved[key]) is None:
                return None
            parts.append(part)
        for key, group, domains in hard:
            if not self._solve_large:
                raise TooHard
            part = self._solved[key] = self._solve_large(group, domains)
            if part is None:
                return None
            parts.append(part)
        return NumberSet([*parts, free_part(free)])

    def _spend(self, moves: int) -> None:
        self._tick()
        if moves > self._moves_left:
            raise TooHard
        self._moves_left -= moves

    def _follow_sums(self, group: list[Condition], domains: Domains) -> Part | None:
        # More effort is wasted on one condition, which `solve_large` takes at once.
        allowance = _FREE_MOVES * (self._effort if len(group) > 1 else 1)
        allowance += _MOVES_PER_DIGIT * len(domains)
        starting: dict[int, list[_Sum]] = {}
        for condition in group:
            starting.setdefault(condition.tables[0][0], []).append(
                _Sum(condition, domains)
            )
        layers: list[dict[_State, list[tuple[int, _State]]]] = []
        states: set[_State] = {()}
        sums: list[_Sum] = []
        for position, digits in domains.items():
            fresh = starting.get(position, [])
            sums += fresh
            cost = len(states) * len(digits) * (1 + len(sums) // 4)
            allowance -= cost
            if allowance < 0:
                raise TooHard
            self._spend(cost)
            layer = {
                state: _moves(sums, state + (0,) * len(fresh), position, digits)
                for state in states
            }
            layers.append(layer)
            states = {after for moves in layer.values() for _, after in moves}
            sums = [each for each in sums if each.last != position]
        counts: dict[_State, int] = {(): 1}
        for layer in reversed(layers):
            for moves in layer.values():
                moves[:] = [move for move in moves if counts[move[1]]]
            counts = {
                state: sum(counts[after] for _, after in moves)
                for state, moves in layer.items()
            }
        part = Part(
            list(domains), (), lambda at, state: layers[at][state], lambda: counts[()]
        )
        return part if counts[()] else None


class _Sum:
    """A condition, with the least and the most that its later digits can add."""

    def __init__(self, condition: Condition, domains: Domains) -> None:
        self.condition = condition
        self.tables = dict(condition.tables)
        self.last = condition.tables[-1][0]
        backward = condition.tables[::-1]
        used = [[values[digit] for digit in domains[at]] for at, values in backward]
        least = accumulate(map(min, used), initial=0)
        most = accumulate(map(max, used), initial=0)
        self.to_come = {
            at: (low, high)
            for (at, _), low, high in zip(backward, least, most, strict=False)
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


def connected_groups(conditions: list[Condition]) -> list[list[Condition]]:
    unvisited: dict[int, list[int]] = {}
    for index, condition in enumerate(conditions):
        for position in condition.positions:
            unvisited.setdefault(position, []).append(index)
    groups, placed = [], set()
    for first in range(len(conditions)):
        group, pending = [], [first]
        while pending:
            if (index := pending.pop()) not in placed:
                placed.add(index)
                group.append(conditions[index])
                for position in conditions[index].positions:
                    pending += unvisited.pop(position, ())
        if group:
            groups.append(group)
    return groups

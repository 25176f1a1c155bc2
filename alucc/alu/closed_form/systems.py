"""Solves the conditions of each case, in groups that share no digits."""

from collections.abc import Callable, Iterator

from alucc.alu.closed_form.cases import Case, find_cases
from alucc.alu.closed_form.conditions import Condition, positions_of
from alucc.alu.closed_form.number_sets import Domains, NumberSet, Part, free_parts
from alucc.alu.closed_form.partial_sums import Allowance, TooHard, follow_sums
from alucc.alu.closed_form.question import Question

# Gives None if nothing meets the conditions. Raises TooHard.
GroupSolver = Callable[[list[Condition], Domains], Part | None]

# All the cases together get as much effort as so many groups: a quarter of a second.
_GROUPS_IN_ALL = 6


def solved_cases(
    question: Question,
    solve_large: GroupSolver | None = None,
    effort: float = 1,
    tick: Callable[[], None] = lambda: None,
) -> Iterator[tuple[Case, NumberSet | None]]:
    """Each case that may have numbers, with them, or with None if that is too hard.

    `solve_large` takes a group with too many partial sums. `effort` multiplies the work
    that is allowed, and `tick` is called during it. Raises NoClosedForm.
    """
    solver = SystemSolver(question.length, question.digits, solve_large, effort, tick)
    for case in find_cases(question, effort, tick):
        try:
            if numbers := solver.solve(case):
                yield case, numbers
        except TooHard:
            yield case, None


class SystemSolver:
    def __init__(
        self,
        length: int,
        digits: range,
        solve_large: GroupSolver | None = None,
        effort: float = 1,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        self._length = length
        self._digits = digits
        self._solve_large = solve_large
        self._effort = effort
        self._allowance = Allowance(length, effort * _GROUPS_IN_ALL)
        self._tick = tick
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
                    self._solved[key] = self._solve_small(group, domains)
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
        return NumberSet.of([*parts, *free_parts(free)])

    def _spend(self, moves: int) -> None:
        self._tick()
        self._allowance.spend(moves)

    def _solve_small(self, group: list[Condition], domains: Domains) -> Part | None:
        # More effort is wasted on one condition, which `solve_large` takes at once.
        effort = self._effort if len(group) > 1 else min(1, self._effort)
        return follow_sums(group, domains, Allowance(len(domains), effort), self._spend)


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

"""The valid numbers of a program, as a sequence."""

import operator
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import SupportsIndex, overload

from alucc.alu.closed_form.number_sets import NumberSet, Product, free_parts
from alucc.alu.front.goal import Goal
from alucc.alu.front.syntax import Program
from alucc.alu.solver.answer import LimitReached, Solution, padded
from alucc.alu.solver.asking import solve_program
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.running import ValueLimit, outcome
from alucc.diagnostics import counted, quoted
from alucc.ir.graph import Graph


@Sequence.register
class Numbers:
    """The valid numbers in ascending order: lazy, immutable and never listed.

    Each use has the whole budget, and raises `LimitReached` past it. `length` is how
    many digits the program reads.
    """

    def __init__(
        self,
        program: Program,
        goal: Goal,
        budget: Budget,
        arithmetic: Graph | None = None,
    ) -> None:
        """`arithmetic` is the program's graph for digits, if that is at hand."""
        self._graph = arithmetic
        self._program = program
        self._goal = goal
        self._budget = budget
        self.length = len(program.inputs)
        # The digits that `like` has left, at the positions that it has fixed.
        self._fixed: dict[int, tuple[int, ...]] = {}

    def __repr__(self) -> str:
        return f"<the valid numbers of {self._program.source.name}>"

    def __getstate__(self) -> dict[str, object]:
        """A copy solves again, since a solved set is made of closures."""
        state = {**vars(self), "_graph": None}
        state.pop("_solved", None)
        return state

    @property
    def count(self) -> int:
        """How many there are. Unlike `len`, it has no upper limit."""
        return self._ready().count()

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __iter__(self) -> Iterator[int]:
        return self._walk(descending=False)

    def __reversed__(self) -> Iterator[int]:
        return self._walk(descending=True)

    def __contains__(self, number: object) -> bool:
        self._budget.renew()
        if (digits := self._digits_of(number)) is None:
            return False
        try:
            return self._accepts(digits)
        except ValueLimit:
            return self._solved[0].rank_of(digits) is not None

    @overload
    def __getitem__(self, index: SupportsIndex) -> int: ...

    @overload
    def __getitem__(self, index: slice) -> list[int]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> int | list[int]:
        if isinstance(index, slice):
            return [self._ready().number_at(rank) for rank in range(self.count)[index]]
        rank = operator.index(index)
        if rank in (0, -1):
            # The ends are often known where the count is not.
            number = next(self._walk(descending=rank < 0), None)
        elif -(count := self.count) <= rank < count:
            number = self._solved[0].number_at(rank % count)
        else:
            number = None
        if number is None:
            raise IndexError("there are not that many valid numbers")
        return number

    def index(self, number: SupportsIndex | str) -> int:
        """How many lie below this one. Raises ValueError if it is not among them."""
        digits = self._digits_of(number)
        if digits is None or (rank := self._ready().rank_of(digits)) is None:
            raise ValueError("that is not one of the valid numbers")
        return rank

    def like(self, pattern: str) -> "Numbers":
        """Those that fit, such as "5___9". `_` is any digit, and so is any left out."""
        if not isinstance(pattern, str):
            raise TypeError('a pattern is a str, such as "5___9"')
        shown, reads = quoted(pattern := pattern.strip()), counted(self.length, "digit")
        if not re.fullmatch("[0-9_]*", pattern):
            raise ValueError(f"a pattern has only digits and '_', unlike {shown}")
        if len(pattern) > self.length:
            raise ValueError(f"the program reads {reads}, but {shown} is longer")
        fitting = Numbers(self._program, self._goal, self._budget)
        fitting._fixed = dict(self._fixed)
        for position, digit in enumerate(pattern):
            if digit != "_":
                left = self._fixed.get(position, self._goal.digits)
                fitting._fixed[position] = (int(digit),) if int(digit) in left else ()
        return fitting

    def sample(self, k: int, seed: int | None = None) -> list[int]:
        """`k` distinct ones, each as likely as any other. A seed repeats the choice."""
        from random import Random

        random, count = Random(seed), self.count
        if operator.index(k) < 0:
            raise ValueError("the size of a sample cannot be negative")
        if k > count:
            raise ValueError(f"cannot choose {k:,} of {counted(count, 'valid number')}")
        # `random.sample` takes no range past 64 bits.
        ranks: dict[int, None] = {}
        while len(ranks) < k:
            ranks[random.randrange(count)] = None
        return [self._ready().number_at(rank) for rank in ranks]

    def nearest(self, number: SupportsIndex | str) -> int | None:
        """The closest one, the smaller on a tie, or None if there are none."""
        target = int(number) if isinstance(number, str) else operator.index(number)
        numbers = self._ready()
        sides = [next(numbers.walk(down, target), None) for down in (True, False)]
        found = [side for side in sides if side is not None]
        return min(found, key=lambda side: abs(side - target), default=None)

    def solution(self) -> Solution:
        """The extremes and the count, within what is left of the budget.

        Raises LimitReached, with the extremes that are certain by then.
        """
        largest = smallest = None
        try:
            numbers, method = self._solved
            if (last := next(numbers.walk(descending=True), None)) is None:
                return Solution(None, None, 0, self.length, method)
            largest = self.confirmed(last)
            smallest = self.confirmed(numbers.first(descending=False))
            return Solution(largest, smallest, numbers.count(), self.length, method)
        except LimitReached as limit:
            limit.largest, limit.smallest = largest, smallest
            raise

    def confirmed(self, number: int) -> int:
        """One of the numbers, once the interpreter agrees or has passed its limit."""
        digits = padded(number, self.length)
        with suppress(ValueLimit):
            # Without digits, the interpreter is what found it.
            if digits and not self._accepts(map(int, digits)):
                raise AssertionError(f"the interpreter rejects the solver's {number}")
        return number

    def _ready(self) -> NumberSet:
        self._budget.renew()
        return self._solved[0]

    def _walk(self, descending: bool) -> Iterator[int]:
        for number in self._ready().walk(descending):
            yield number
            self._budget.renew()

    def _accepts(self, digits: Iterable[int]) -> bool:
        goal = self._goal
        return outcome(self._program, digits, goal, self._budget) == goal.value

    def _digits_of(self, number: object) -> list[int] | None:
        """None unless it is an int or a str with as many digits, all allowed."""
        if isinstance(number, str):
            is_plain = re.fullmatch(f"[0-9]{{{self.length}}}", number)
            return self._digits_of(int(number or 0)) if is_plain else None
        if not isinstance(number, SupportsIndex):
            return None
        if not 0 <= (value := operator.index(number)) < 10**self.length:
            return None
        digits = list(map(int, padded(value, self.length)))
        fits = all(digits[at] in left for at, left in self._fixed.items())
        return digits if fits and set(digits) <= set(self._goal.digits) else None

    @cached_property
    def _solved(self) -> tuple[NumberSet, str]:
        """Solves the program in which the fixed digits are constants."""
        if not all(self._fixed.values()):
            return NumberSet([]), "the pattern, which has a digit that is not allowed"
        fixed = free_parts(dict(self._fixed))
        free = [at for at in range(self.length) if at not in self._fixed]
        if not free:
            is_valid = self._accepts([self._fixed[at][0] for at in range(self.length)])
            method = "running it" + ("" if fixed else ", since it reads no digits")
            return NumberSet([Product(fixed)] * is_valid), method
        program = self._with_constants() if fixed else self._program
        numbers, method = solve_program(program, self._goal, self._budget, self._graph)
        if fixed:
            numbers.products = [each.spread(free, fixed) for each in numbers.products]
        return numbers, method

    def _with_constants(self) -> Program:
        source, instructions, inputs = self._program
        constants = {
            inputs[at]: inputs[at]._replace(opcode="mov", operand=digit)
            for at, (digit,) in self._fixed.items()
        }
        return Program(
            source,
            [constants.get(each, each) for each in instructions],
            [each for each in inputs if each not in constants],
        )

"""`alucc solve` for ALU code."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from alucc.alu.front.goal import Goal
from alucc.alu.front.parser import parse
from alucc.alu.solver.answer import BudgetSpent, LimitReached, Solution, padded
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.numbers import Numbers
from alucc.alu.solver.running import RUNNING
from alucc.cli.progress import progress_bar
from alucc.diagnostics import CompileError, Source
from alucc.views.alu.answers import ANSWERS, answer_lines, answer_texts

# The total is only for the progress bar, and must not hold up the list.
_SECONDS_FOR_TOTAL = 0.5


class Inquiry:
    """The valid numbers that fit a pattern, and what `solve` can print about them."""

    def __init__(self, source: Source, goal: Goal, budget: Budget, like: str) -> None:
        self._program = parse(source)
        self._goal = goal
        self._budget = budget
        self._like = like
        self._numbers = self._within(budget)

    def print_answer(self, as_json: bool) -> None:
        with progress_bar() as self._budget.report:
            answer = find_solution(self._numbers)
        if as_json:
            print_json(answer_texts(answer, self._numbers.length))
        else:
            for line in answer_lines(answer, self._numbers.length):
                print(line)
        if isinstance(answer, LimitReached):
            raise limit_error(answer)

    def print_all(self) -> None:
        # On a terminal, the list itself shows the progress.
        is_watched = sys.stderr.isatty() and not sys.stdout.isatty()
        listed, total = 0, None
        if is_watched:
            brief = Budget(_SECONDS_FOR_TOTAL, self._budget.megabytes)
            with suppress(LimitReached, OverflowError):
                total = float(self._within(brief).count)
        with _finding("the rest of the list"), progress_bar() as show:

            def report(activity: str, *_: float) -> None:
                # A slow search must not hold back the numbers that it has found.
                if activity != RUNNING:
                    sys.stdout.flush()
                    show_progress()

            def show_progress() -> None:
                if is_watched:
                    show(f"listed {listed:,}", listed, total)

            self._budget.report = report
            for number in self._numbers:
                sys.stdout.write(self._text(number) + "\n")
                listed += 1
                show_progress()

    def print_sample(self, size: int, seed: int | None, as_json: bool) -> None:
        with _finding("a sample"), progress_bar() as self._budget.report:
            with _as_bad_input():
                chosen = self._numbers.sample(size, seed)
            texts = [self._text(number) for number in chosen]
        if as_json:
            print_json({"sample": texts})
        else:
            sys.stdout.writelines(f"{text}\n" for text in texts)

    def print_nearest(self, target: int, as_json: bool) -> None:
        with _finding("the nearest"), progress_bar() as self._budget.report:
            number = self._numbers.nearest(target)
            text = None if number is None else self._text(number)
        if as_json:
            print_json({"nearest": text})
        else:
            print("no valid number" if text is None else text)

    def _within(self, budget: Budget) -> Numbers:
        with _as_bad_input():
            return Numbers(self._program, self._goal, budget).like(self._like)

    def _text(self, number: int) -> str:
        self._budget.renew()
        return padded(self._numbers.confirmed(number), self._numbers.length)


@contextmanager
def _finding(wanted: str) -> Iterator[None]:
    try:
        yield
    except LimitReached as limit:
        raise limit_error(limit, wanted) from None


@contextmanager
def _as_bad_input() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise CompileError(str(error)) from None


def print_json(answer: object) -> None:
    import json

    print(json.dumps(answer))


def find_solution(numbers: Numbers) -> Solution | LimitReached:
    try:
        return numbers.solution()
    except LimitReached as limit:
        return limit


def limit_error(limit: LimitReached, unknown: str = "") -> CompileError:
    missing = [f"the {name}" for name in ANSWERS if getattr(limit, name) is None]
    unknown = unknown or " and ".join(
        filter(None, [", ".join(missing[:-1]), missing[-1]])
    )
    can_raise = isinstance(limit, BudgetSpent)
    return CompileError(
        f"{limit}, so {unknown} could not be found",
        help="--seconds and --megabytes raise the budget" if can_raise else None,
    )

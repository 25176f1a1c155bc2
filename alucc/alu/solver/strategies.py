"""The table of the solver's strategies."""

from collections.abc import Generator, Sequence
from importlib import import_module
from typing import NamedTuple

from alucc.alu.closed_form.number_sets import NumberSet, Product
from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.closed_form.question import Question
from alucc.alu.solver.budget import Budget

# Sets with no number in common that hold all valid ones, and at last the method's name.
Findings = Generator[NumberSet, None, str]


class NoForm(TooHard):
    """It was the shape of the graph that stopped a strategy, not the amount of work."""


class Strategy(NamedTuple):
    """A function of a question and a budget, which is imported only when it is tried.

    It gives up, at any point, by raising TooHard.
    """

    file: str
    function: str

    def run(self, question: Question, budget: Budget) -> Findings:
        module = import_module(f"alucc.alu.solver.{self.file}")
        budget.bytes_kept = 0
        findings: Findings = getattr(module, self.function)(question, budget)
        return findings


STRATEGIES = [
    # First, since it settles most programs without NumPy.
    Strategy("by_cases", "solve_briefly"),
    # It finds out quickly whether it suits, and is then quick.
    Strategy("search", "solve_if_narrow"),
    # Likewise, but in plain Python, so that it is the slower where both suit.
    Strategy("pruning", "solve_by_pruning"),
    # After those that need no more than one question.
    Strategy("splitting", "solve_by_splitting"),
    # It may take seconds to give up.
    Strategy("by_cases", "solve_at_length"),
    # Last, since it never gives up.
    Strategy("search", "solve_in_pieces"),
]


def solve(
    question: Question, budget: Budget, strategies: Sequence[Strategy] = STRATEGIES
) -> tuple[NumberSet, str]:
    """The valid numbers, by the first strategy that suits, and the method's name."""
    refusal = TooHard
    for strategy in strategies:
        products: list[Product] = []
        findings = strategy.run(question, budget)
        try:
            while True:
                products += next(findings).products
        except StopIteration as end:
            return NumberSet(products, budget.ticker("counting")), end.value
        except TooHard as reason:
            refusal = type(reason)
    raise refusal


def any_number(question: Question, budget: Budget) -> int | None:
    """The first valid number that turns up. None shows that there is none."""
    for strategy in STRATEGIES:
        try:
            sets = strategy.run(question, budget)
            return next((number for each in sets for number in each.walk()), None)
        except TooHard:
            continue
    raise TooHard

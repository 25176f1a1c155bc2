from alucc.alu.analysis import Analysis
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.solving import valid_numbers as searched_numbers

__all__ = ["searched_numbers", "solve_by_search"]


def solve_by_search(analysis: Analysis, budget: Budget, _: object) -> tuple[int]:
    return (searched_numbers(analysis, budget).count,)

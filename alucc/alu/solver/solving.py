from alucc.alu.analysis import Analysis
from alucc.alu.solver.answer import Solution
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.numbers import Numbers


def find_solution(analysis: Analysis, budget: Budget) -> Solution:
    return Numbers(analysis.program, analysis.goal, budget).solution()


def valid_numbers(analysis: Analysis, budget: Budget) -> Numbers:
    return Numbers(analysis.program, analysis.goal, budget)

"""From a program to the question that the strategies take."""

from alucc.alu.closed_form.number_sets import NumberSet
from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.closed_form.question import Question
from alucc.alu.front.goal import Goal
from alucc.alu.front.syntax import Program
from alucc.alu.optimize.passes import (
    arithmetic_of,
    remove_dead_code,
    simplified_program,
)
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.strategies import STRATEGIES, NoForm, solve
from alucc.ir.graph import Graph


def solve_program(
    program: Program, goal: Goal, budget: Budget, arithmetic: Graph | None
) -> tuple[NumberSet, str]:
    """Most programs need only the first pass and the first strategy."""
    if arithmetic:
        length = len(program.inputs)
        return solve(Question(arithmetic, goal.value, goal.digits, length), budget)
    question = rough_question(program, goal, budget)
    try:
        return solve(question, budget, STRATEGIES[:1])
    except TooHard as refusal:
        # The other passes may change the shape, but hardly the work.
        strategies = STRATEGIES if isinstance(refusal, NoForm) else STRATEGIES[1:]
    return solve(polished(question, budget), budget, strategies)


def rough_question(program: Program, goal: Goal, budget: Budget) -> Question:
    """After one pass, which takes a third of the time of all."""
    tick = budget.ticker("simplifying")
    whole = simplified_program(program, goal.digit_range, tick)
    whole.outputs = {"result": whole.outputs[goal.register]}
    graph = remove_dead_code(whole)
    return Question(graph, goal.value, goal.digits, len(program.inputs))


def polished(question: Question, budget: Budget) -> Question:
    """After all the passes."""
    [output] = question.graph.outputs
    graph = arithmetic_of(question.graph, output, budget.ticker("simplifying"))
    return question._replace(graph=graph)

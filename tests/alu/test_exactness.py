"""Random programs against the interpreter. `python -m tests.fuzz` runs many more."""

import pytest
from hypothesis import given, reject, settings

import alucc
from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.spelling import format_constraints
from alucc.alu.front.interpreter import ValueTooLarge
from alucc.alu.solver import solving
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.turns import searched_numbers, solve_by_search
from alucc.diagnostics import Source
from tests.alu import random_programs as programs


def check_run(rng):
    text = programs.any_program(rng, rng.randint(0, 5))
    program = programs.parsed(text)
    modules = [alucc.load(text), alucc.load(text, optimize=False)]
    for _ in range(12):
        pool = rng.choice(
            [range(1, 10), range(-30, 31), programs.SMALL + programs.HUGE]
        )
        inputs = [rng.choice(pool) for _ in program.inputs]
        expected = programs.outcome(program, inputs)
        for module in modules:
            assert programs.compiled_outcome(module, inputs) == expected, (text, inputs)


def check_digits(rng, most_numbers=1500):
    text = programs.any_program(rng, rng.randint(1, 5))
    goal = programs.reachable_goal(rng, text, most_numbers)
    verdicts = programs.verdicts(text, goal)
    valid = [int(number) for number, is_valid in verdicts.items() if is_valid]
    answers = (max(valid, default=None), min(valid, default=None), len(valid))
    context = text, goal

    for optimize in True, False:
        module = alucc.load(text, optimize=optimize, **programs.keywords(goal))
        assert {n: module.is_valid(n) for n in verdicts} == verdicts, context
        assert all(map(module.is_valid, valid)), context
        if hasattr(module, "COUNT"):
            assert answers == (module.LARGEST, module.SMALLEST, module.COUNT), context
            assert list(module.solutions()) == valid, context

    analysis = Analysis(Source("test.alu", text), goal)
    budget = Budget(60, 2000)
    assert solving.find_solution(analysis, budget)[:3] == answers, context
    assert list(solving.valid_numbers(analysis, budget)) == valid, context
    assert solve_by_search(analysis, budget, {})[0] == len(valid), context
    assert list(searched_numbers(analysis, budget)) == valid, context

    if not isinstance(analysis.closed_form, NoClosedForm):
        rows = format_constraints(analysis).splitlines()
        lines = [compile(row, "", "eval") for row in rows if not row.startswith("#")]
        for number, is_valid in verdicts.items():
            digits = {f"d{at}": int(digit) for at, digit in enumerate(number, 1)}
            assert all(eval(line, digits) for line in lines) == is_valid, context
    if not analysis.stack.flaw:
        pairs = [pair.condition for pair in analysis.stack.pairs]
        for number, is_valid in verdicts.items():
            digits = [*map(int, number)]
            assert all(pair.holds(digits) for pair in pairs) == is_valid, context


@pytest.mark.parametrize("check", [check_run, check_digits])
@given(rng=programs.seeds)
@settings(max_examples=250)
def test_random_programs_agree_with_the_interpreter(check, rng):
    try:
        check(rng)
    except ValueTooLarge:
        reject()

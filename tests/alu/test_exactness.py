"""Random programs against the interpreter. `python -m tests.fuzz` runs many more."""

from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given, reject, settings

import alucc
from alucc.alu.analysis import Analysis
from alucc.alu.closed_form import requirements
from alucc.alu.closed_form.spelling import constraints
from alucc.alu.front.interpreter import ValueTooLarge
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
            found = programs.compiled_outcome(module, inputs)
            assert found == expected, (text, inputs)
            assert isinstance(found, int) or {*map(type, found)} == {int}, text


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
        assert all(module.is_valid(number) is True for number in valid), context
        assert {type(module.is_valid(n)) for n in verdicts} == {bool}, context
        if hasattr(module, "COUNT"):
            assert answers == (module.LARGEST, module.SMALLEST, module.COUNT), context
            assert list(module.solutions()) == valid, context

    analysis = Analysis(Source("test.alu", text), goal)
    assert alucc.solve(text, **programs.keywords(goal))[:3] == answers, context

    if listed := constraints(analysis):
        lines = [compile(each.text, "", "eval") for each in listed]
        for number, is_valid in verdicts.items():
            digits = {f"d{at}": int(digit) for at, digit in enumerate(number, 1)}
            failed = next((n for n in lines if eval(n, digits) is not True), None)
            assert (failed is None) == is_valid, context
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


@given(rng=programs.seeds)
@settings(max_examples=60)
def test_the_shortcuts_for_long_programs_are_exact(rng):
    with patch.object(requirements, "MAX_READ_NODES", 0), suppress(ValueTooLarge):
        check_digits(rng, most_numbers=100)

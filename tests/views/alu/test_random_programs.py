"""Every form of `explain` on random programs, held to the interpreter."""

from contextlib import suppress
from random import Random

import pytest

from alucc.alu.compiler import ProgramCompilation
from alucc.alu.front.goal import Goal
from alucc.alu.front.interpreter import ValueTooLarge, accepts
from alucc.alu.solver.answer import LimitReached
from alucc.diagnostics import Source
from alucc.ir.graph import CONSTANT
from alucc.ir.origins import trace_origins
from alucc.views.alu.annotated_source import annotated_source
from alucc.views.alu.console_text import rendered
from alucc.views.alu.explanation import explanation
from alucc.views.alu.requirements import broken_requirements, requirements
from alucc.views.alu.verdict import verdict
from alucc.views.alu.walkthrough import run_on, walkthrough
from alucc.views.explorer.page import program_page
from alucc.views.explorer.program import copies
from tests.alu.random_programs import any_program


def check_explanations(random):
    text = any_program(random, random.randint(1, 4))
    source, goal = Source("random.alu", text), Goal()
    compilation = ProgramCompilation(source, goal, "python", optimize=True)
    analysis, unsolved = compilation.analysis, LimitReached("it was not asked")
    assert "Pass" in rendered(explanation(analysis, unsolved))
    assert "it was not asked" in program_page(compilation, unsolved, "")
    last = analysis.stages[-1].graph
    kept = {node.line for node in last.nodes if node.op is not CONSTANT}
    gone = {*copies(analysis), *trace_origins(analysis.stages).losses}
    for each in analysis.program.instructions:
        assert (each.span.line in kept) != (each.span.line in gone), text
    for _ in range(5):
        digits = random.choices(goal.digits, k=analysis.length)
        with suppress(ValueTooLarge):
            run, is_valid = run_on(analysis, digits), accepts(
                analysis.program, digits, goal
            )
            assert ("Valid" in rendered(verdict(analysis, run))) == is_valid, text
            if requirements(analysis):
                assert bool(broken_requirements(analysis, digits)) != is_valid, text
            start = run_on(analysis, digits[: random.randint(0, len(digits))])
            views = walkthrough, annotated_source, verdict
            said = rendered(block for view in views for block in view(analysis, start))
            assert not (is_valid and "cannot be completed" in said), text


@pytest.mark.parametrize("seed", range(15))
def test_explanations_agree_with_the_interpreter(seed):
    check_explanations(Random(seed))

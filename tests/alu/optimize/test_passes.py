from random import Random

import pytest

import alucc
from alucc.alu.analysis import Analysis
from alucc.alu.compiler import ProgramCompilation
from alucc.alu.front.goal import Goal
from alucc.alu.optimize.passes import ALL_RULES
from alucc.diagnostics import Source
from alucc.ir.printer import format_stages
from benchmarks.programs import chunk
from tests.alu import random_programs as programs
from tests.alu.student_programs import PROGRAMS

# For each rule, a program in which it fires. x and y are inputs.
EXAMPLES = {
    "constant_operands": "add z 2",
    "check_of_constant": "mod z 2",
    "constant_goes_right": "add z x",
    "plus_zero": "add x 0",
    "times_zero": "mul x 0",
    "scaled_by_one": "div x 1",
    "divided_by_negative": "div x -3",
    "remainder_by_one": "mod x 1",
    "constants_merge": "mul x 2;mul x 3",
    "constant_is_added_last": "add x 2;add x y",
    "sign_is_taken_last": "mul x -1;mul x y",
    "exact_quotient": "mul x 6;div x 3",
    "compared_with_itself": "eql x x",
    "compared_constants_merge": "add x 1;eql x 5",
    "compared_multiple": "mul x 3;eql x 6",
    "compared_condition": "eql x y;eql x 0",
    "single_value": "mod x 5;eql x 7",
    "proven_check": "eql x y;mod x 5",
    "hopeless_check": "eql x y;add x -2;mod x 5",
    "truncation_is_floor": "mod x 9;div x 2",
    "remainder_of_small_value": "mod x 5;mod x 7",
    "quotient_of_multiple": "mod x 9;mod y 9;mul x 26;add x y;div x 26",
    "remainder_of_multiple": "mod x 9;mod y 9;mul x 26;add x y;mod x 26",
    "remainder_of_remainder": "mod x 10;mod x 5",
    "remainder_within_one_lap": "mod x 5;add x 11;mod x 10",
    "quotient_of_two_values": "mod x 10;div x 5",
    "ordered_quotient": "div x 5;eql x 2",
    "compared_quotient": "div x 5;eql x 2",
    "quotient_is_zero": "div x y;eql x 0",
    "size_of_natural": "mod x 9;div x y;eql x 0",
    "own_remainder": "mov z x;mod z y;eql z x",
    "divides_evenly": "mov z x;div z y;mul z y;eql z x",
    "ordered_at_an_end": "mod x 10;div x 9",
    "both_ends": "div x 5;eql x 2",
    "overlap_taken_back": "eql x 1;eql y 2;mov z x;mul z y;mul z -1;add x y;add x z",
    "decided_operand": "mod x 5;add x 1;mul x y;eql x 0",
    "product_is_zero": "mul x y;eql x 0",
    "sum_at_an_end": "eql x 1;eql y 2;add x y;eql x 2",
    "product_of_bits": "mod x 2;mod y 2;mul x y;eql x 1",
    "same_choice": "eql x 1;add z x;mul z 5;mul y x;add z y",
    "constant_into_choice": "eql x 1;mul x 5;add x 1",
    "times_choice": "eql x 1;mul y x",
    "times_bit": "mod x 2;mul y x",
    "blend": "inp w;eql w 1;mov z y;mul z -1;add z x;mul z w;add y z",
    "compared_choice": "eql x 1;mul y x;eql y 5",
    "decided_choice": "eql x 1;mov z y;mul z x;eql x 0;mul y x;add z y",
    "choice_as_logic": "eql x 1;mul y x;eql y 5",
    "greater_or_less": "mod x 9;add x -4;mov y x;add y 5;div y 5;mul x y",
}


def stages(text):
    return Analysis(Source("test.alu", text), Goal()).stages


@pytest.mark.parametrize(
    "name",
    dict.fromkeys(r.__name__ for rules in ALL_RULES.by_op.values() for r in rules),
)
def test_each_rule_fires_in_a_program(name):
    text = f"inp x;inp y;{EXAMPLES[name]}".replace(";", "\n")
    assert any(stage.graph.fired[name] for stage in stages(text))


def test_a_pop_through_every_pass(snapshot):
    text = "inp z\n" + chunk(26, -5, 5)
    snapshot("tests/snapshots/alu_passes.txt", format_stages(stages(text)))


def test_repeated_checks_do_not_pile_up():
    graph = stages("inp w\ninp z\n" + "div z w\nmod z w\n" * 50)[-1].graph
    assert sum(node.op.name == "check nonzero" for node in graph.nodes) == 1


@pytest.mark.parametrize("start", ["inp x\n", "inp w\nadd x 3\n"])
def test_endless_squaring_compiles_to_little(start):
    assert len(alucc.compile(start + "mul x x\n" * 200 + "add z x")) < 20_000


@pytest.mark.parametrize(
    "step", ["add z w\nmul z 3\n", "eql z w\nadd z w\n", "div z w\n"]
)
def test_long_chains_stay_within_what_python_compiles(step):
    text = "inp w\ninp z\n" + step * 1500
    results = [alucc.load(text, optimize=each).run([-1, 4]) for each in (True, False)]
    assert results[0] == results[1]


def test_a_plain_compile_gives_what_the_stages_show():
    rng = Random(3)
    texts = [programs.any_program(rng, rng.randint(1, 4)) for _ in range(100)]
    for text in [*PROGRAMS.values(), *texts]:
        plain, staged = (
            ProgramCompilation(Source("test.alu", text), Goal(), "python", True)
            for _ in range(2)
        )
        assert staged.stages[-1].graph is staged.analysis.optimized
        assert plain.module.draft() == staged.module.draft(), text

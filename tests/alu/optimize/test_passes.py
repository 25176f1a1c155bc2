import pytest

import alucc
from alucc.alu.analysis import Analysis
from alucc.alu.front.goal import Goal
from alucc.alu.optimize.passes import ALL_RULES
from alucc.diagnostics import Source
from alucc.ir.printer import format_stages
from benchmarks.programs import chunk

# For each rule, a program in which it fires. x and y are inputs.
EXAMPLES = {
    "constant_operands": "add z 2",
    "check_of_constant": "mod z 2",
    "constant_goes_right": "add z x",
    "plus_zero": "add x 0",
    "times_zero": "mul x 0",
    "scaled_by_one": "div x 1",
    "divided_by_minus_one": "div x -1",
    "remainder_by_one": "mod x 1",
    "constants_merge": "mul x 2;mul x 3",
    "constant_is_added_last": "add x 2;add x y",
    "like_terms": "add x x",
    "term_taken_back": "add x y;mul y -1;add x y",
    "exact_quotient": "mul x 6;div x 3",
    "compared_with_itself": "eql x x",
    "compared_constants_merge": "add x 1;eql x 5",
    "comparison_of_comparison": "eql x y;eql x 0",
    "single_value": "mod x 5;eql x 7",
    "proven_check": "eql x y;mod x 5",
    "hopeless_check": "eql x y;add x -2;mod x 5",
    "truncation_is_floor": "mod x 9;div x 2",
    "remainder_of_small_value": "mod x 5;mod x 7",
    "quotient_of_multiple": "mod x 9;mod y 9;mul x 26;add x y;div x 26",
    "remainder_of_multiple": "mod x 9;mod y 9;mul x 26;add x y;mod x 26",
    "remainder_of_remainder": "mod x 10;mod x 5",
    "times_flag": "eql x 1;mul y x",
    "into_choice": "eql x 1;mul x 5;add x 1",
    "same_choice": "eql x 1;add z x;mul z 5;mul y x;add z y",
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

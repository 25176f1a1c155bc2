"""Comparing programs, against brute force and on differences that samples miss."""

from itertools import product
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, reject, settings

import alucc
from alucc.alu.comparison import comparing
from alucc.alu.comparison.small_proofs import are_equal
from alucc.alu.front.goal import REGISTERS, Goal
from alucc.alu.front.interpreter import ValueTooLarge
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import lower
from alucc.alu.solver.budget import Budget
from alucc.ir.graph import INPUT
from alucc.ir.ranges import Range
from benchmarks.programs import chunk, monad_constants, short_program, stack_program
from tests.alu import random_programs as programs


def compare(a, b, goal=None, seconds=20):
    a, b = programs.parsed(a), programs.parsed(b)
    return comparing.compare_programs(a, b, goal or Goal(), Budget(seconds, 2000))


def mutated(rng, text):
    lines = text.splitlines()
    at = rng.choice([at for at, line in enumerate(lines) if not line.startswith("inp")])
    opcode, target, operand = lines[at].split()
    other = rng.choice(REGISTERS) if operand in REGISTERS else int(operand) + 1
    lines[at : at + 1] = rng.choice(
        [
            ["add w 0"],
            [f"{opcode} {target} {other}"],
            [f"{rng.choice(['add', 'mul', 'div', 'mod', 'eql'])} {target} {operand}"],
            [lines[at], *programs.instructions(rng)],
        ]
    )
    return "\n".join(lines) + "\n"


def disguised(rng, text):
    """The same program, with some instructions spelled the long way."""
    lines = []
    for line in text.splitlines():
        opcode, a, *rest = line.split()
        k = rng.randint(2, 9)
        spellings = [
            [line, f"mul {a} {k}", f"div {a} {k}"],
            [line, f"add {a} {k}", f"add {a} -{k}"],
            [line, f"mul {a} -{k}", f"div {a} {k}", f"mul {a} -1"],
        ]
        if opcode == "eql":
            spellings += [
                [line, f"mul {a} {a}"],
                [f"neq {a} {rest[0]}", f"mul {a} -1", f"add {a} 1"],
                [f"neq {a} {rest[0]}", f"add {a} 1", f"mod {a} 2"],
            ]
        if opcode == "div" and rest[0] not in REGISTERS:
            spellings.append([f"mul {a} {k}", line, f"div {a} {k}"])
        if opcode == "mod" and rest[0] not in REGISTERS:
            spellings.append([f"mod {a} {int(rest[0]) * k}", line])
        lines += rng.choice(spellings) if rng.random() < 0.4 else [line]
    return "\n".join(lines) + "\n"


def check_comparison(rng):
    a = programs.any_program(rng, rng.randint(0, 4))
    b = rng.choice([mutated, mutated, disguised])(rng, a)
    b = rng.choice([b, disguised(rng, b)])
    a, b = rng.sample([a, b], 2)
    goal = programs.reachable_goal(rng, a, 300)
    both = programs.parsed(a), programs.parsed(b)
    in_result, in_validity = set(), set()
    for digits in product(goal.digits, repeat=len(both[0].inputs)):
        ends = [programs.outcome(program, digits) for program in both]
        at = REGISTERS.index(goal.register)
        values = {end[at] if isinstance(end, tuple) else None for end in ends}
        if len(values) > 1:
            in_result.add(number := "".join(map(str, digits)))
            in_validity.update([number] * (goal.value in values))
    # With few samples, the proofs and the solver have to do the work.
    samples = {
        "_SAMPLES": rng.choice([1, 1, 2, 32]),
        "_VALID_SAMPLES": rng.randint(0, 1),
    }
    with patch.multiple(comparing, **samples):
        same_valid, same_result, witness = compare(a, b, goal)
    assert (same_valid, same_result) == (not in_validity, not in_result), (a, b, goal)
    assert witness in (in_validity or in_result or {None}), (a, b, goal)


def check_small_proofs(rng):
    """Nodes that differ on the fewest numbers must not be proved equal."""
    text = programs.any_program(rng, rng.randint(1, 3))
    digits = range(rng.choice([0, 1, 6]), 10)[:5]
    graph = lower(programs.parsed(disguised(rng, text)), Goal(digits).digit_range).graph
    runs = []
    for number in product(digits, repeat=text.count("inp")):
        values = {}
        for node in graph.nodes:
            operands = [values[arg] for arg in node.args]
            if node.op.is_check and ops.always_faults(node.op, Range(*operands * 2)):
                break
            if node.op in ops.EVALUATE:
                values[node] = ops.EVALUATE[node.op](*operands)
            else:
                value = number[node.value] if node.op is INPUT else node.value
                values[node] = operands[0] if operands else value
        else:
            runs.append(values)
    pairs = [rng.sample(graph.nodes, 2) for _ in range(200)]
    misses = {(a, b): sum(run[a] != run[b] for run in runs) for a, b in pairs}
    for a, b in sorted(filter(misses.get, misses), key=misses.get)[:10]:
        assert not are_equal(a, b, lambda: None, True), (text, digits, a.line, b.line)


@pytest.mark.parametrize("check", [check_comparison, check_small_proofs])
@given(rng=programs.seeds)
@settings(max_examples=150)
def test_comparing_agrees_with_brute_force(check, rng):
    try:
        check(rng)
    except ValueTooLarge:
        reject()


CONSTANTS = monad_constants(Random(3), 140)
LONG = stack_program(CONSTANTS)


def test_long_programs_are_proved_equal():
    assert compare(LONG, short_program(CONSTANTS)) == (True, True, None)
    assert compare(disguised(Random(0), LONG), LONG) == (True, True, None)


def test_a_branch_that_is_spelled_otherwise_is_proved_equal():
    def pop(check, offset):
        steps = (
            f"inp w;mov x z;mod x 26;div z 26;add x {check};eql x w;add x -1;"
            f"mov y z;mul y -25;add w {offset};mul w -1;add y w;mul y x;add z y;"
        )
        return steps.replace(";", "\n")

    constants = monad_constants(Random(3), 50)
    other = "".join(pop(c, o) if d > 1 else chunk(d, c, o) for d, c, o in constants)
    assert compare(stack_program(constants), other) == (True, True, None)


NUMBER = "inp w;mul z 10;add z w;" * 14


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (
            "inp w;add y w;mul w w;add z w;" * 14 + "mul y y;mul z -1;add z y",
            "inp w;mov x w;mul x y;add z x;add y w;" * 14 + "mul z 2",
        ),
        (NUMBER + "div z 6", NUMBER + "div z 2;div z 3"),
        (NUMBER + "div z 7;mod z 10", NUMBER + "mod z 70;div z 7"),
        (
            "inp w;add z w;mul z z;mod z 1000003;" * 14,
            "inp w;mov x z;add x z;add x w;mul x w;mul z z;add z x;mod z 1000003;" * 14,
        ),
    ],
)
def test_algebra_is_proved(a, b):
    assert compare(a.replace(";", "\n"), b.replace(";", "\n")) == (True, True, None)


def test_a_wrong_offset_changes_results_alone_and_a_wrong_check_both():
    *others, (divisor, check, offset) = CONSTANTS
    wrong_offset = short_program([*others, (divisor, check, offset + 1)])
    wrong_check = short_program([*others, (divisor, check + 1, offset)])
    assert compare(LONG, wrong_offset)[:2] == (True, False)
    same_valid, _, witness = compare(LONG, wrong_check)
    assert not same_valid
    assert alucc.load(LONG).is_valid(witness) != alucc.load(wrong_check).is_valid(
        witness
    )


def test_a_slip_that_makes_a_program_hard_is_found_from_the_other():
    slip = LONG.replace("mod x 26", "mod x 27")
    assert compare(LONG, slip)[:2] == compare(slip, LONG)[:2] == (False, False)


def test_a_difference_on_one_number_is_found():
    text = "inp w\nmul x 10\nadd x w\nadd z w\nmul z z\nmod z 1000000007\n" * 14
    planted = text + "eql x 31415926535897\nadd z x\n"
    assert compare(text, planted) == (True, False, "31415926535897")


def test_a_hopeless_count_leaves_time_for_other_means():
    text = "inp w\nmul z 1000003\nadd z w\nmod z 1000000000000000003\n" * 30
    assert compare(text, text + "mul z 2\n", seconds=3)[:2] == (True, False)


def test_one_missing_valid_number_is_found():
    text = "inp w\nmul x 10\nadd x w\nadd z w\n" * 14 + "mod z 17\n"
    planted = text + "eql x 31415926535897\nadd z x\n"
    assert compare(text, planted) == (False, False, "31415926535897")


def test_a_fault_on_one_number_counts():
    text = "inp w\nmul z 10\nadd z w\n" * 14
    faulty = text + "mov x z\nadd x -27182818284591\ndiv y x\n"
    for pair in (text, faulty), (faulty, text):
        assert compare(*pair) == (True, False, "27182818284591")


def test_a_limit_leaves_out_what_is_unknown():
    hopeless = "inp w\nadd z w\nmul z z\nadd z 1\nmod z 1000000000039\n" * 24
    with pytest.raises(alucc.LimitReached) as caught:
        compare(hopeless, hopeless + "add z 1\n", seconds=0.5)
    assert (caught.value.same_valid, caught.value.same_result) == (None, False)
    assert len(caught.value.witness) == 24


def test_a_comparison_is_true_only_for_the_same():
    assert compare("inp z\n", "inp w\nmov z w\n")
    assert not compare("inp z\n", "inp w\n")


def test_programs_must_read_as_many_digits():
    with pytest.raises(alucc.CompileError, match="read 1 and 2 digits"):
        compare("inp w\n", "inp w\ninp x\n")

from random import Random

import pytest
from hypothesis import given, settings

import alucc
from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.spelling import format_constraints
from alucc.alu.front.goal import Goal
from alucc.diagnostics import Source
from benchmarks import alu_peers
from benchmarks.programs import chunk, monad_constants, stack_program
from tests.alu.random_programs import seeds


def analyzed(text, **goal):
    return Analysis(Source("test.alu", text), Goal(**goal))


def expressions(text):
    rows = format_constraints(analyzed(text)).splitlines()[1:]
    return [row.partition("  #")[0] for row in rows]


def disguised(text, rng):
    """The same meaning, with other names, another order and padding."""
    text = text.translate(str.maketrans("wxy", "".join(rng.sample("wxy", 3))))
    lines = [line.split() for line in text.splitlines()]
    for at in rng.choices(range(len(lines) - 1), k=len(lines)):
        one, other = lines[at : at + 2]
        if one[1] not in other and other[1] not in one and one[0] != other[0]:
            lines[at : at + 2] = other, one
    padded = []
    for line in map(" ".join, lines):
        name, k = rng.choice("wxyz"), rng.randint(2, 9)
        paddings = [
            f"mul {name} {k}\ndiv {name} {k}",
            f"add {name} {k}\nadd {name} -{k}",
        ]
        padded += [line, *rng.sample(paddings, rng.random() < 0.2)]
    return "\n".join(padded)


@given(seeds)
@settings(max_examples=25)
def test_disguise_changes_nothing(rng):
    constants = monad_constants(rng, rng.choice([2, 6, 14]))
    text = stack_program(constants)
    hidden = disguised(text, rng)
    stack = analyzed(hidden).stack
    assert stack.flaw is None
    assert [(c.check, c.offset) for c in stack.chunks] == [c[1:] for c in constants]
    assert expressions(hidden) == expressions(text)


@pytest.mark.parametrize("base", [10, 26, 1000])
def test_any_base(base):
    text = chunk(1, 10, 0, base) + chunk(base, -3, 0, base)
    assert analyzed(text).stack.base == base
    assert expressions(text) == ["d2 == d1 - 3"]


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (chunk(1, 12, 20) + chunk(26, -20, 1), 1, "carry"),
        (chunk(1, 12, -1) + chunk(26, 0, 1), 1, "can be 0"),
        (chunk(1, 12, 1) + chunk(1, -3, 1) + chunk(26, 0, 1) * 2, 19, "skips its push"),
        (chunk(1, 12, 1) + chunk(26, 0, 1) * 2, 37, "pops an empty stack"),
        (chunk(1, 12, 1) * 2 + chunk(26, 0, 1), 1, "never popped"),
        (chunk(1, 12, 1) + chunk(26, 0, 1) + "add z 1", 37, "stack is empty"),
        (chunk(1, 12, 1) + chunk(26, 0, 1) + "add w -5\ndiv y w", 38, "may fault"),
        (chunk(1, 12, 1) + chunk(26, 0, 1) + "inp w", 37, "d3 is not compared"),
    ],
)
def test_flaws_are_named(text, line, reason):
    flaw = analyzed(text).stack.flaw
    assert flaw.line == line
    assert reason in flaw.reason


def test_pairs_that_cannot_be_met_are_still_shown():
    text = chunk(1, 12, 12) + chunk(26, 0, 1)
    module = alucc.load(text)
    assert expressions(text) == ["d2 == d1 + 12"]
    assert (module.LARGEST, module.SMALLEST, module.COUNT) == (None, None, 0)
    assert list(module.solutions()) == []


@pytest.mark.parametrize("deep", [False, True])
def test_a_long_stack(deep):
    constants = monad_constants(Random(1), 300, deep)
    module = alucc.load(stack_program(constants))
    assert next(module.solutions()) == next(alu_peers.stack_solutions(constants))
    assert alu_peers.stack_validator(constants)(module.LARGEST)
    assert module.is_valid(module.LARGEST)


def plain_push(offset, base=26):
    return f"inp w\nmul z {base}\nadd z w\nadd z {offset}\n"


def shortened(constants, rng, share=1):
    return "".join(
        (
            plain_push(offset)
            if divisor == 1 and rng.random() < share
            else chunk(divisor, check, offset)
        )
        for divisor, check, offset in constants
    )


@given(seeds)
@settings(max_examples=25)
def test_pushes_need_no_test(rng):
    constants = monad_constants(rng, rng.choice([2, 6, 14]), deep=rng.random() < 0.3)
    text = shortened(constants, rng, rng.choice([0.5, 1]))
    stack = analyzed(text).stack
    assert stack.flaw is None
    assert [(c.pops, c.offset) for c in stack.chunks] == [
        (divisor > 1, offset) for divisor, _, offset in constants
    ]
    assert {text.split("\n")[c.first_line - 1] for c in stack.chunks} == {"inp w"}
    assert expressions(text) == expressions(stack_program(constants))
    assert analyzed(disguised(text, rng)).stack.flaw is None


def test_a_long_run_of_plain_pushes():
    rng = Random(2)
    stack = analyzed(shortened(monad_constants(rng, 600, deep=True), rng)).stack
    assert (stack.flaw, len(stack.pairs)) == (None, 300)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (plain_push(1) + plain_push(20) + chunk(26, -20, 1) * 2, "carry"),
        (plain_push(1) + plain_push(-1) + chunk(26, 0, 1) * 2, "can be 0"),
        (plain_push(1) + chunk(26, 0, 1) + plain_push(2), "d3 is pushed and never"),
        (plain_push(1) + plain_push(1, 25) + chunk(26, 0, 1) * 2, "d3 is not compared"),
        (plain_push(0, 10) * 3, "d1 is not compared"),
    ],
)
def test_flaws_of_plain_pushes(text, reason):
    assert reason in analyzed(text).stack.flaw.reason


def test_a_lone_pop_is_a_pop():
    stack = analyzed(chunk(26, -3, 1)).stack
    assert (stack.base, stack.chunks[0].pops) == (26, True)
    assert stack.flaw.reason == "it pops an empty stack"


def test_a_run_of_plain_pushes_may_be_longer_than_a_constant():
    pushes = "inp w\nmul z 26\nadd z w\nadd z 3\n" * 900
    source = Source("test.alu", pushes + chunk(26, -2, 5) * 900)
    stack = Analysis(source, Goal()).stack
    assert (stack.flaw, len(stack.pairs)) == (None, 900)


@pytest.mark.parametrize(
    ("ending", "flaw_line"),
    [
        ("mov y z;mul y 25;add y w;add y 7;mul y x;add z y", None),
        ("mov y z;mul y 26;add y w;add y 7;mul y x;eql x 0;mul z x;add z y", None),
        ("mul w x;add z w", 9),
    ],
)
def test_a_pop_is_known_by_its_value_and_blamed_at_its_own_line(ending, flaw_line):
    push = "inp w;mul z 26;add z w;add z 5;"
    pop = f"inp w;mov x z;mod x 26;div z 26;add x -3;neq x w;{ending};"
    source = Source("test.alu", (push * 2 + pop * 2).replace(";", "\n"))
    flaw = Analysis(source, Goal()).stack.flaw
    assert (flaw and flaw.line) == flaw_line


def test_plain_pushes_may_have_no_offset():
    text = "inp w\nmul z 26\nadd z w\n" * 2 + chunk(26, 1, 5) * 2
    assert Analysis(Source("test.alu", text), Goal()).stack.flaw is None

from random import Random

import pytest

import alucc
from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.spelling import constraints, format_constraints
from alucc.alu.front.goal import Goal
from alucc.alu.front.interpreter import accepts
from alucc.diagnostics import Source
from benchmarks.programs import stack_program
from tests.alu import random_programs as programs
from tests.alu.student_programs import PROGRAMS


def expressions(code):
    analysis = Analysis(Source("test.alu", code.replace(";", "\n")), Goal())
    rows = format_constraints(analysis).splitlines()[1:]
    return [row.partition("  #")[0] for row in rows]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("inp w", ["True"]),
        ("inp z", ["False"]),
        ("inp z;add z -5;div z 2", ["4 <= d1 <= 6"]),
        ("inp z;add z -6;mod z 2", ["d1 in (6, 8)"]),
        (
            "inp z;mul z 10;inp w;add z w;inp x;inp w;mul w 10;add x w;neq z x",
            ["d4 == d1", "d3 == d2"],
        ),
        ("inp z;div z 6", ["d1 < 6"]),
        ("inp z;inp w;mul w 5;add z w;div z 4;add z -6", ["24 <= d1 + 5 * d2 <= 27"]),
        ("inp z;inp w;eql z w", ["d1 != d2"]),
        ("inp x;mul x -1;inp w;add x w;mod x 9", ["d1 <= d2"]),
        ("inp z;mul z 4;inp w;mul w -6;add z w;add z -2", ["2 * d1 == 3 * d2 + 1"]),
        (
            "inp w;mul z 31;add z w;mod z 97;" * 3,
            ["(88 * d1 + 31 * d2 + d3) % 97 == 0"],
        ),
        (
            "inp z;inp w;add z w;mod z 7;inp w;eql z w;eql z 0",
            ["d3 == (d1 + d2) % 7"],
        ),
        (
            "inp z;mul z z;inp w;add z w;add z -10",
            ["d1 * d1 + d2 == 10"],
        ),
        (
            "inp z;inp w;add z w;add y z;mod y 2;mod z 3;add z y",
            ["(d1 + d2) % 2 == 0", "(d1 + d2) % 3 == 0"],
        ),
    ],
)
def test_constraints_read_as_a_person_would_write_them(code, expected):
    assert sorted(expressions(code)) == sorted(expected)


def test_a_table_stands_for_a_long_formula_and_says_which():
    halves = "mov x w;mod x 2;add z x;div w 2;"
    code = ("inp w;" + halves * 3) * 3 + "mod z 5"
    analysis = Analysis(Source("test.alu", code.replace(";", "\n")), Goal())
    [(text, note, _)] = constraints(analysis)
    table, formula = text[1 : text.index("[")], note.partition("a table of ")[2]
    assert text == f"({table}[d1] + {table}[d2] + {table}[d3]) % 5 == 0"
    assert [eval(formula, {"d": d}) for d in range(1, 10)] == [*eval(table)[1:]]


def test_long_constraints_are_refused_with_a_line_and_a_reason():
    with pytest.raises(alucc.CompileError, match="multiplies") as caught:
        expressions("inp z;" + "inp w;mul w z;mod z 1000;add z w;" * 13 + "mod z 7")
    assert caught.value.span.line == 3


def test_a_stack_with_an_optional_push_has_alternatives():
    constants = [
        (1, 11, 2),
        (1, -3, 4),
        (1, 12, 1),
        (26, -3, 5),
        (26, -4, 6),
        (26, 0, 7),
    ]
    code = stack_program([(1, 14, 5), *constants, (26, -6, 1)])
    assert ") or (" in expressions(code)[-1]


def test_a_carry_is_a_step_and_no_table():
    code = stack_program([(1, 12, 3), (1, 11, 21), (26, -17, 1), (26, -2, 5)])
    assert not any("[" in line for line in expressions(code))


def test_students_programs_read_well(snapshot):
    shown = []
    for name, text in PROGRAMS.items():
        run = alucc.compile(text).partition(" from error\n")[2].strip("\n")
        rows = [f"# {name}", *expressions(text), "def run:", run]
        shown.append("\n".join(rows) + "\n")
    snapshot("tests/snapshots/student_programs.txt", "\n".join(shown))


@pytest.mark.parametrize("name", PROGRAMS)
def test_students_programs_are_exact(name):
    rng, text = Random(name), PROGRAMS[name]
    program, module = programs.parsed(text), alucc.load(text)
    lines = [compile(line, "", "eval") for line in expressions(text)]
    for _ in range(150):
        digits = rng.choices(range(1, 10), k=len(program.inputs))
        names = {f"d{at}": digit for at, digit in enumerate(digits, 1)}
        is_valid = accepts(program, digits, Goal())
        assert all(eval(line, names) for line in lines) == is_valid
        assert module.is_valid("".join(map(str, digits))) == is_valid
        inputs = [digit - rng.choice([0, 0, 5]) for digit in digits]
        expected = programs.outcome(program, inputs)
        assert programs.compiled_outcome(module, inputs) == expected


def test_a_sum_of_thousands_of_digits_is_still_python():
    text = "inp w\nmul z 10\nadd z w\n" * 2500 + "mod z 97"
    is_valid = alucc.load(text).is_valid
    number = int("12345" * 500)
    verdicts = [is_valid(n) for n in range(number, number + 300)]
    assert verdicts == [
        n % 97 == 0 and "0" not in str(n) for n in range(number, number + 300)
    ]
    assert any(verdicts)


def test_a_result_that_is_also_a_divisor_cannot_be_zero():
    text = "inp z\ninp w\nmul w -1\nadd z w\ndiv x z\nmul z 1\n"
    assert alucc.solve(text).count == 0
    assert not any(map(alucc.load(text).is_valid, range(100)))

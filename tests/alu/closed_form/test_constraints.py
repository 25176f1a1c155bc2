import pytest

import alucc
from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.spelling import format_constraints
from alucc.alu.front.goal import Goal
from alucc.diagnostics import Source


def expressions(code):
    analysis = Analysis(Source("test.alu", code.replace(";", "\n")), Goal())
    rows = format_constraints(analysis).splitlines()[1:]
    return [row.partition("  #")[0] for row in rows]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("inp w", ["True"]),
        ("inp z", ["False"]),
        ("inp z;add z -5;div z 2", ["d1 in (4, 5, 6)"]),
        ("inp z;div z 6", ["d1 <= 5"]),
        ("inp z;inp w;mul w 5;add z w;div z 4;add z -6", ["24 <= d1 + 5 * d2 <= 27"]),
        ("inp z;inp w;eql z w", ["d2 != d1"]),
        ("inp x;mul x -1;inp w;add x w;mod x 9", ["d2 >= d1"]),
        ("inp z;mul z 4;inp w;mul w -6;add z w;add z -2", ["2 * d1 - 3 * d2 == 1"]),
        (
            "inp w;mul z 31;add z w;mod z 97;" * 3,
            ["(88 * d1 + 31 * d2 + d3) % 97 == 0"],
        ),
        (
            "inp z;inp w;add z w;mod z 7;inp w;eql z w;eql z 0",
            ["d3 <= 6", "(d1 + d2 - d3) % 7 == 0"],
        ),
        (
            "inp z;mul z z;inp w;add z w;add z -10",
            ["(0, 1, 4, 9, 16, 25, 36, 49, 64, 81)[d1] + d2 == 10"],
        ),
        (
            "inp z;inp w;add z w;add y z;mod y 2;mod z 3;add z y",
            ["(d1 + d2) % 2 == 0", "(d1 + d2) % 3 == 0"],
        ),
    ],
)
def test_constraints_read_as_a_person_would_write_them(code, expected):
    assert sorted(expressions(code)) == sorted(expected)


@pytest.mark.parametrize(
    ("code", "line", "reason"),
    [
        ("inp z;inp w;mul z w;add z -12", 3, "multiplies"),
        ("inp x;inp z;eql x z;inp y;eql z y;eql z x", 3, "more than one path"),
    ],
)
def test_no_closed_form_says_where_and_why(code, line, reason):
    with pytest.raises(alucc.CompileError, match=reason) as caught:
        expressions(code)
    assert caught.value.span.line == line


def test_a_sum_of_thousands_of_digits_is_still_python():
    text = "inp w\nmul z 10\nadd z w\n" * 2500 + "mod z 97"
    is_valid = alucc.load(text).is_valid
    number = int("12345" * 500)
    verdicts = [is_valid(n) for n in range(number, number + 300)]
    assert verdicts == [
        n % 97 == 0 and "0" not in str(n) for n in range(number, number + 300)
    ]
    assert any(verdicts)

import black
import pytest

from alucc.emit.expression import Expression, infix
from alucc.emit.module import Module
from alucc.emit.statements import (
    Assign,
    Comment,
    Function,
    If,
    Origin,
    Return,
    ReturnAll,
    Term,
    Unpack,
)


def lines_of(*body):
    module = Module("A module.")
    module.add([Function("f()", "", body)])
    text = module.formatted()
    assert black.format_str(text, mode=black.Mode()) == text
    return module.formatted_lines()[4:]


def compared(width):
    return infix(Expression("a" * width), "==", Expression("b" * width))


@pytest.mark.parametrize("width", range(1, 60, 2))
def test_any_width_is_in_blacks_style_and_keeps_its_origins(width):
    terms = [Term(compared(width), f"note {n}", Origin(lines=[n])) for n in (5, 6, 7)]
    lines = lines_of(
        Unpack(["name"] * width, Expression("x"), Origin(lines=[1])),
        Assign("x", compared(width), note="a note", origin=Origin(lines=[2])),
        If(
            compared(width),
            [Return(compared(width), origin=Origin(lines=[4]))],
            ["x = {'quotes':1}"],
            origin=Origin(lines=[3]),
        ),
        ReturnAll("and", terms),
    )
    firsts = [line.source_lines[0] for line in lines if line.source_lines]
    assert [*dict.fromkeys(firsts)][:5] == [1, 2, 3, 4, 5]
    assert all(6 in line.source_lines for line in lines if "note 6" in line.text)


def test_a_comment_stays_one_line():
    assert lines_of(Comment("a\nimport os"), "pass")[0].text == "    # a\\nimport os"

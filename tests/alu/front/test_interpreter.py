import pytest

from alucc.alu.front.interpreter import ValueTooLarge, interpret
from tests.alu.random_programs import outcome, parsed


@pytest.mark.parametrize(
    ("opcode", "a", "b", "expected"),
    [
        ("add", 2**70, -1, 2**70 - 1),
        ("mul", -3, 4, -12),
        ("div", 7, 2, 3),
        ("div", -7, 2, -3),
        ("div", 7, -2, -3),
        ("div", -7, -2, 3),
        ("div", -(10**30) - 1, 10, -(10**29)),
        ("mod", 7, 3, 1),
        ("mod", 0, 3, 0),
        ("eql", 4, 4, 1),
        ("eql", 4, -4, 0),
    ],
)
def test_meaning(opcode, a, b, expected):
    assert outcome(parsed(f"inp x\ninp y\n{opcode} x y"), [a, b]) == (0, expected, b, 0)


@pytest.mark.parametrize(
    ("opcode", "a", "b"), [("div", 1, 0), ("mod", -1, 3), ("mod", 1, 0), ("mod", 1, -3)]
)
def test_first_fault_counts_though_its_result_is_unused(opcode, a, b):
    program = parsed(f"inp x\ninp y\n{opcode} x y\nmul x 0\ndiv z 0")
    assert outcome(program, [a, b]) == 3


def test_huge_values_are_refused():
    with pytest.raises(ValueTooLarge, match="65,536 bits"):
        interpret(parsed("inp x\n" + "mul x x\n" * 200), [2])

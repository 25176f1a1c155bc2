import pytest

import alucc
from alucc.alu.front.limits import MAX_CONSTANT_DIGITS, MAX_INPUTS, MAX_INSTRUCTIONS
from alucc.alu.front.syntax import format_tree
from tests.alu.random_programs import parsed

CLEAN = "inp w\nadd x 5\nmul x w\n"
BAD_LINES = [
    "add q 3",
    "ad x 3",
    "sub x 3",
    "add x",
    "add x # nothing",
    "add",
    "inp",
    "inp 5",
    "inp w x",
    "add 3 x",
    "add x q",
    "add x 1.5",
    "add x 0x10",
    "add x 1,000",
    "add x \N{MINUS SIGN}5",
    "add x \N{ARABIC-INDIC DIGIT FIVE}",
    "\N{LATIN SMALL LETTER DOTLESS I}np w",
    "add x 3 pushes it",
    "add x 3   add y 4",
    "add x 3; add y 4",
    "add x 3 | add y 4 | add z 5",
    "add x 3 : inp w",
    "addx 3",
    "add x \x1b[31m",
    "i\0n\0p\0 \0w\0",
    'state dead "."',
    "add x " + "9" * (MAX_CONSTANT_DIGITS + 1),
]


def words(text):
    return [str(instruction) for instruction in parsed(text).instructions]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace("\n", " \n\n\t"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.upper(),
        CLEAN.replace("5", "+05"),
        CLEAN.replace("x ", "x, "),
        *(
            CLEAN.replace("\n", f" {mark} z = z + 1\n")
            for mark in ["#", "//", ";", "|", ":"]
        ),
        CLEAN.replace("\n", " # add z 1; add z 2\n"),
        CLEAN.replace("\n", " ; add x to the total\n"),
        "; add z 1\n// add z 1\n" + CLEAN,
    ],
)
def test_files_as_people_save_them(text):
    assert words(text) == words(CLEAN)


def test_errors(snapshot):
    messages = []
    for text in ["", "# only a note\n", *(f"inp w\n{line}\n" for line in BAD_LINES)]:
        with pytest.raises(alucc.CompileError) as caught:
            parsed(text)
        messages.append(f"{caught.value}\n")
    snapshot("tests/snapshots/alu_errors.txt", "\n".join(messages))


@pytest.mark.parametrize(
    ("line", "limit"), [("add x 1\n", MAX_INSTRUCTIONS), ("inp w\n", MAX_INPUTS)]
)
def test_limits_from_both_sides(line, limit):
    assert len(parsed(line * limit).instructions) == limit
    with pytest.raises(alucc.CompileError, match=f"at most {limit:,}"):
        parsed(line * (limit + 1))


def test_tree_keeps_spans():
    assert format_tree(parsed("\n  add x -5\n")).split() == (
        [
            "program",
            "instruction",
            "add",
            "(register",
            "x)",
            "(integer",
            "-5)",
            "#",
            "2:3",
        ]
    )


def test_lines_of_one_shape_keep_their_own_constants():
    text = "add x-12 # 7\nadd x-34 # 8\nmul y,+5;1\nmul y,+0;2\nadd x 056"
    assert [each.operand for each in parsed(text).instructions] == [-12, -34, 5, 0, 56]

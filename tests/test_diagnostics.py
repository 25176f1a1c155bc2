import pytest

import alucc
from alucc.alu.front.syntax import OPCODES
from alucc.diagnostics import closest


@pytest.mark.parametrize(
    ("word", "guess"),
    [
        ("mull", "mul"),
        ("ad", "add"),
        ("dvi", "div"),
        ("EQ", "eql"),
        ("nip", "inp"),
        ("neql", "neq"),
    ],
)
def test_a_spelling_is_mended(word, guess):
    assert closest(word, OPCODES) == guess


@pytest.mark.parametrize(
    "word", ["min", "max", "leq", "geq", "and", "inc", "neg", "sub", "not", "divmod"]
)
def test_another_meaning_is_never_offered(word):
    assert closest(word, OPCODES) is None


@pytest.mark.parametrize(("word", "choice"), [("west", "east"), ("rule111", "rule110")])
def test_nor_is_another_name(word, choice):
    assert closest(word, [choice]) is None


@pytest.mark.parametrize(
    "line", ["Block 1", "now add the digit", "add it to the stack", "-----"]
)
def test_prose_is_told_to_be_a_note(line):
    with pytest.raises(alucc.CompileError, match="start it with '#'"):
        alucc.load(f"inp w\n{line}")


def test_a_stray_byte_matters_only_outside_a_note(tmp_path):
    (path := tmp_path / "p.alu").write_bytes(b"# caf\xe9\ninp z ; \xff\nadd z -4")
    assert alucc.load(path).is_valid(4)
    path.write_bytes(b"inp z\nadd\xa0z 4")
    with pytest.raises(alucc.CompileError, match=r"not UTF-8 text\n.*p.alu:2:4"):
        alucc.load(path)

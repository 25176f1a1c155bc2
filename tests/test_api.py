import gc
from pathlib import Path

import pytest

import alucc


def test_text_and_files_are_sources():
    path = Path("examples/pythagoras.alu")
    assert alucc.solve(path)[:3] == alucc.solve(path.read_text())[:3] == (435, 345, 2)
    assert gc.isenabled()


def test_bad_sources_raise_compile_error():
    for source in "add q 1", Path("missing.alu"), Path("examples"):
        with pytest.raises(alucc.CompileError):
            alucc.load(source)


def test_a_file_name_given_as_text_gets_a_hint():
    with pytest.raises(alucc.CompileError, match="Path"):
        alucc.load("examples/monad.alu")
    with pytest.raises(alucc.CompileError, match="Path"):
        alucc.World("seats.ca", "L.L")
    with pytest.raises(alucc.CompileError, match="did you mean 'life'"):
        alucc.World("lief", ".#")


@pytest.mark.parametrize(
    "keywords",
    [
        {"digits": range(11)},
        {"digits": range(5, 5)},
        {"digits": range(1, 9, 2)},
        {"accept": ("q", 0)},
        {"accept": "z=1"},
        {"backend": "c"},
        {"language": "c"},
    ],
)
def test_bad_keywords_are_named(keywords):
    with pytest.raises(ValueError, match=next(iter(keywords))):
        alucc.compile("inp w", **keywords)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr("alucc.emit.numba_cache.has_numba", lambda: False)
    with pytest.raises(alucc.CompileError, match=r"pip install .*\[fast\]"):
        alucc.load("inp w\nadd w 123", backend="numba")


def test_output_names_its_source_without_the_folders(tmp_path):
    rules = alucc.rules("B36/S23")
    assert "automaton B36/S23," in alucc.compile(rules)
    (path := tmp_path / "rules").write_text(rules.text)
    assert "automaton rules," in alucc.compile(path, language="ca")


def test_one_word_names_rules():
    assert alucc.load("life") is alucc.load(alucc.rules("life"))
    assert alucc.load("B36/S23").Grid.names == ("dead", "alive")


def test_a_comment_does_not_make_rules_a_grid():
    rules = '#Life 1.05 style\nstate a "."\nstate b "#"\na -> b\n'
    assert alucc.load(rules, language="ca").Grid.names == ("a", "b")
    for cells in "#Life 1.05\n#P 0 0\n.*\n", "#Life 1.06\n-1 0\n":
        with pytest.raises(alucc.CompileError, match="this is a grid"):
            alucc.load(cells)

"""Whole modules: what is checked in, and what users' text can do to one."""

import ast
import keyword
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from alucc.ca.backend.numba import writer as numba_words
from alucc.ca.catalog.lookup import bundled_names, find_rules
from alucc.ca.circuit.encoding import KERNEL_WORDS
from alucc.ca.compiler import compile_automaton
from alucc.diagnostics import Source
from tests.ca.backend.uncompiled import load_uncompiled
from tests.ca.random_automata import (
    assert_steps_agree,
    load,
    random_rows,
    random_rules,
    with_states,
)

ROOT = Path(__file__).parents[3]
CHECKED_IN = {f"generated/{name}.py": (name, "python") for name in bundled_names()}
CHECKED_IN["generated/sea_cucumbers_numba.py"] = "sea_cucumbers", "numba"

AWKWARD_NAMES = [
    *({*keyword.kwlist, *KERNEL_WORDS} - {"if", "in", "not", "and", "or"}),
    *["step", "Grid", "_PADDING", "_step", "__debug__", "_1", "end", "int", "odd"],
    *["carry", "a", "a2", "new_a", "a_above", "é", "e", "ﬁ", "fi", "живой", "生", "x²"],
]


def formatted(source, backend="python"):
    return compile_automaton(source, backend).module.formatted()


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(
        command, capture_output=True, text=True, check=False, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("path", CHECKED_IN)
def test_checked_in_modules_are_fresh(snapshot, path):
    name, backend = CHECKED_IN[path]
    snapshot(path, formatted(find_rules(name), backend))


def test_modules_pass_the_linters(tmp_path, monkeypatch):
    odd = with_states(1, "edges s0"), with_states(3, "edges s1", "_ -> s2")
    texts = [*odd, random_rules(Random(3), wraps=False)]
    modules = [formatted(Source("odd.ca", text)) for text in texts]
    modules.append(formatted(Source("odd.ca", odd[1]), "numba"))
    monkeypatch.setattr(numba_words, "MAX_COMPILED_SIZE", 0)
    modules.append(formatted(find_rules("sand"), "numba"))
    paths = [ROOT / path for path in CHECKED_IN]
    for number, text in enumerate(modules):
        paths.append(tmp_path / f"module{number}.py")
        paths[-1].write_text(text, encoding="utf-8")
    python("-m", "ruff", "check", "--config", "pyproject.toml", *paths, cwd=ROOT)
    python("-m", "mypy", "--strict", *paths, cwd=ROOT)


def test_a_module_needs_only_the_standard_library():
    script = (
        "import runpy, sys; life = runpy.run_path(sys.argv[1]);"
        "print(life['settle'](life['Grid'].parse('....\\n.##.\\n.#..\\n....')))"
    )
    assert python("-I", "-S", "-c", script, ROOT / "generated/life.py") == "2\n"


def test_a_numba_module_adds_only_numba_and_numpy():
    tree = ast.parse(formatted(find_rules("life"), "numba"))
    imported = {
        (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert imported - sys.stdlib_module_names == {"numba", "numpy"}


def test_output_does_not_depend_on_hashing():
    script = "import alucc; print(alucc.compile(alucc.rules('B2/S345/C4')), end='')"
    output = python("-c", script, env={**os.environ, "PYTHONHASHSEED": "7"})
    assert output == formatted(find_rules("B2/S345/C4"))


@pytest.mark.parametrize("backend", ["python", "numba"])
@pytest.mark.parametrize(
    "name",
    ['""".ca', "a\\.ca", "a\\N{.ca", "a\nimport os\n.ca", "\r\0\udcff.ca", 'a."'],
)
def test_a_file_name_stays_text(name, backend):
    def code(name):
        text = compile_automaton(Source(name, with_states(2)), backend).module.draft()
        docstring, *rest = ast.parse(text.encode()).body
        assert isinstance(docstring.value.value, str)
        return list(map(ast.dump, rest))

    assert code(name) == code("plain.ca")


@pytest.mark.parametrize("loader", [load, load_uncompiled])
def test_glyphs_stay_text(loader):
    glyphs = "\"\\'#{%?1_-é¡█\U0001f952\u0301\ue000"
    escaped = [f"\\{glyph}" if glyph in '"\\' else glyph for glyph in glyphs]
    _, module = loader("\n".join(f'state s{n} "{g}"' for n, g in enumerate(escaped)))
    grid = module.Grid.parse(f"{glyphs}\n{glyphs}")
    assert bytes(grid) == bytes(range(len(glyphs))) * 2
    assert str(grid) == f"{glyphs}\n{glyphs}"
    assert eval(repr(grid), vars(module)) == grid


@pytest.mark.parametrize("loader", [load, load_uncompiled])
def test_any_name_will_do_for_a_state_or_a_phase(loader):
    names = sorted(AWKWARD_NAMES)
    for first, second, third in zip(names[::3], names[1::3], names[2::3], strict=False):
        automaton, module = loader(f"""
            state {first} "."
            state {second} "#"
            state {third} "+"
            edges {third}
            phase {first}
                {first} -> {second} if count({second}|{third}) > 3
            phase {second}
                {second} / {third} -> {third} / {second}
            """)
        assert module.Grid.names == (first, second, third)
        assert_steps_agree(automaton, module, random_rows(Random(4), 3, 5, 4), steps=1)

"""Numba's cache, in the ways that it can be missing or wrong."""

import importlib.util
import sys
from pathlib import Path

import pytest

from alucc import CompileError, World
from alucc.emit import numba_cache

TEXT = """
from alucc.emit.jit import _jit

@_jit
def double(number):
    return 2 * number
"""


def imported(path: Path, name: str, monkeypatch):
    spec = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, name, module)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path / "numba"))
    (tmp_path / "saved.py").write_text(TEXT)
    return tmp_path / "saved.py"


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
def test_a_truncated_file_is_written_again(path, monkeypatch, kind):
    imported(path, "saved", monkeypatch).double(1)
    (kept,) = path.parent.rglob(f"*.{kind}")
    kept.write_bytes(kept.read_bytes()[:50])
    assert imported(path, "saved", monkeypatch).double(4) == 8
    assert kept.stat().st_size > 50


def test_one_file_under_two_names(path, monkeypatch):
    with monkeypatch.context() as briefly:
        imported(path, "first", briefly).double(1)
    assert imported(path, "second", monkeypatch).double(4) == 8


def test_code_with_no_file():
    exec(TEXT, names := {})
    assert names["double"](4) == 8


def test_a_numba_that_fails_to_import(monkeypatch):
    monkeypatch.setattr(numba_cache, "import_module", lambda _: 1 / 0)
    with pytest.raises(CompileError, match="fails to import: division by zero"):
        World("B7/S", ".", backend="numba")

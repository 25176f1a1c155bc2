import pytest

from alucc import World
from alucc.grids import rule_cache
from alucc.grids.rule_cache import remembered


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "alucc"


def test_a_value_is_made_once_for_its_inputs_and_its_compiler(monkeypatch):
    monkeypatch.setattr(rule_cache, "_SLOT_DIGITS", 0)
    assert remembered(("a",), lambda: 1) == 1
    assert remembered(("a",), lambda: 2) == 1
    assert remembered(("b",), lambda: 3) == 3
    monkeypatch.setattr(rule_cache, "_compiler_version", lambda: "newer")
    assert remembered(("b",), lambda: 4) == 4


@pytest.mark.parametrize("length", [0, 40, -1])
def test_a_damaged_entry_is_made_again(folder, length):
    remembered(("a",), lambda: "old" * 20)
    (path,) = folder.iterdir()
    path.write_bytes(path.read_bytes()[:length])
    assert remembered(("a",), lambda: "new") == remembered(("a",), str) == "new"


@pytest.mark.parametrize("backend", ["python", "numba"])
def test_no_cache_folder_is_needed(folder, backend):
    folder.write_text("a file in its way")
    assert str(World("B1/S01", "#...", edges="dead", backend=backend).step()) == "##.."

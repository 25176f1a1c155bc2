"""What users stored with version 0.1 opens with the same meaning.

`files/` holds rules and grids that it wrote or accepted. `results.json` has the rows that
it printed for each after some steps and, on an endless plane, where the last of them lay.
Neither is ever regenerated.
"""

import json
from pathlib import Path

import pytest

from alucc.cli.main import execute

HERE = Path(__file__).parent
CASES = json.loads((HERE / "results.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["arguments"]))
def test_it_opens_the_same(case, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(HERE / "files")
    for steps, rows in case["rows"].items():
        command = ["run", *case["arguments"], "--steps", steps]
        assert execute(command) == 0
        assert capsys.readouterr().out.split() == rows
    if "position" in case:
        assert execute([*command, "-o", str(tmp_path / "a.rle")]) == 0
        assert f"Pos={case['position']}" in (tmp_path / "a.rle").read_text().split()

"""The rules that can be named instead of written: bundled files, and rulestrings."""

from pathlib import Path

from alucc.ca.catalog.rulestring import parse_rulestring
from alucc.diagnostics import Source

_BUNDLED = Path(__file__).parent / "bundled"


def bundled_names() -> list[str]:
    return sorted(path.stem for path in _BUNDLED.glob("*.ca"))


def find_rules(name: str) -> Source | None:
    if name.lower() in bundled_names():
        path = _BUNDLED / f"{name.lower()}.ca"
        return Source(path.name, path.read_text(encoding="utf-8"), "ca")
    if rulestring := parse_rulestring(name):
        # Its slashes are not folders.
        spelled = str(rulestring)
        return Source(spelled, rulestring.translate(), "ca", title=spelled)
    return None

"""The rules that can be named instead of written: bundled files, and rulestrings."""

import re
from pathlib import Path

from alucc.ca.catalog.bounds import Bounds, parse_bounds
from alucc.diagnostics import CompileError, Source

_BUNDLED = Path(__file__).parent / "bundled"


def bundled_names() -> list[str]:
    return sorted(path.stem for path in _BUNDLED.glob("*.ca"))


def find_rules(name: str) -> Source | None:
    """None if nothing is called so. A rulestring that is not supported is an error."""
    stem, _, suffix = name.partition(":")
    rules = _unbounded_rules(stem)
    if not rules or not (bounds := parse_bounds(suffix)):
        return rules
    if re.search("^edges", rules.text, re.MULTILINE):
        message = f"{stem} has edges of its own, so it takes no suffix"
        raise CompileError(message, command_help="give the size with --size")
    text = rules.text
    if not bounds.wraps:
        background = re.findall(r"^state (\w+)", text, re.MULTILINE)[0]
        text = text.replace("\n\n", f"\nedges {background}\n\n", 1)
    return _named(f"{rules.name.removesuffix('.ca')}{bounds}", text)


def bounds_of(source: Source) -> Bounds | None:
    """What the suffix says, if these are rules that `find_rules` gave."""
    suffix = re.search(r":([TP][0-9]+,[0-9]+)$", source.name)
    if suffix and (named := find_rules(source.name)) and named.text == source.text:
        return parse_bounds(suffix[1])
    return None


def _unbounded_rules(name: str) -> Source | None:
    if name.lower() in bundled_names():
        path = _BUNDLED / f"{name.lower()}.ca"
        return Source(path.name, path.read_text(encoding="utf-8"), "ca")

    from alucc.ca.catalog.rulestring import read_rulestring
    from alucc.ca.catalog.translation import translate, translate_elementary

    if elementary := re.fullmatch(r"rule[ _]?([0-9]{1,18})", name, re.IGNORECASE):
        if (number := int(elementary[1])) > 255:
            raise CompileError(f"there is no rule{number}: Wolfram's end at rule255")
        return _named(f"rule{number}", translate_elementary(number))
    rulestring = read_rulestring(name)
    return _named(str(rulestring), translate(rulestring)) if rulestring else None


def _named(name: str, text: str) -> Source:
    # Its slashes are not folders.
    return Source(name, text, "ca", title=name)

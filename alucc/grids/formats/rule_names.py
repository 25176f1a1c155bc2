"""What a pattern file calls a set of rules, and whether it means the ones given."""

import re
from contextlib import suppress
from pathlib import PurePath

from alucc.ca.catalog.lookup import bundled_names, find_rules
from alucc.ca.catalog.recognition import rulestring_of
from alucc.ca.catalog.rulestring import Rulestring, parse_rulestring, read_rulestring
from alucc.ca.front.automaton import Automaton
from alucc.diagnostics import CompileError, Source, quoted
from alucc.grids.formats.header import Header
from alucc.grids.rules import Rules

_IN_GOLLY = {"wireworld": "WireWorld"}
# These never stand for a user's file. Names that came later, such as `tilt`, may: version
# 0.1 wrote them for any file that was called so.
_RESERVED_NAMES = {
    "life",
    "briansbrain",
    "wireworld",
    "sand",
    "seacucumbers",
    "rule110",
}
_PLAIN_RULESTRING = re.compile(
    r"(b\d*_?s\d*|s\d*_?b\d*)([cg]\d+)?v?|.*/.*", re.IGNORECASE
)


def header_name(rules: Rules) -> tuple[str, Rulestring | None]:
    """Spelled as Golly does where it has the rules, so that it can run the file too."""
    if rulestring := rulestring_for(rules):
        return re.sub(r"B(.*)/S(.*)/C", r"\2/\1/", str(rulestring)), rulestring
    name = _own_name(rules)
    return _IN_GOLLY.get(name, name), None


def rulestring_for(rules: Rules) -> Rulestring | None:
    """Rules that were named by one need no costly look at every neighborhood."""
    name = rules.source.name
    spelled = parse_rulestring(name.partition(":")[0])
    if spelled and (known := _catalogued(name)) and known.text == rules.source.text:
        return spelled
    return rulestring_of(rules.automaton)


def without_history(name: str) -> str | None:
    """Golly's `LifeHistory` is Life, with more states to mark where cells have been."""
    match = re.fullmatch(r"(.+)history", name, re.IGNORECASE)
    return match[1] if match else None


def mismatch(header: Header, rules: Rules) -> CompileError | None:
    """The error to raise if the header names other rules."""
    if header.rule is None or _is_file_name(header.rule.text, rules):
        return None
    named = header.rule.text
    known, rulestring = _catalogued(without_history(named) or named), rulestring_for(
        rules
    )
    if known and _are_same(known, rules, rulestring):
        return None
    given = str(rulestring or _own_name(rules))
    if not known and _letters(named) == _letters(given):
        return None
    return CompileError(
        f"the pattern is for the rules {quoted(named)}, not {given}",
        header.source,
        header.rule.span,
        help=f"give {_short_name(known)} as the rules" if known else _lack(named),
    )


def _lack(name: str) -> str:
    """Why no rules can be given by this name."""
    try:
        read_rulestring(name)
    except CompileError as error:
        return "; ".join(filter(None, [error.message, error.help]))
    return (
        "Golly's rule tables are not supported, "
        "so write the rules as a .ca file of that name"
    )


def _catalogued(name: str) -> Source | None:
    """The rules that go by this name everywhere. `BriansBrain` is `brians_brain`."""
    bundled = [each for each in bundled_names() if _letters(each) == _letters(name)]
    with suppress(CompileError):
        return find_rules(bundled[0] if bundled else name)
    return None


def _are_same(known: Source, rules: Rules, rulestring: Rulestring | None) -> bool:
    if known.text == rules.source.text:
        return True
    if spelled := parse_rulestring(known.name):
        return spelled == rulestring
    automaton = Rules(known).automaton
    if rulestring:
        return rulestring == rulestring_of(automaton)
    return _essence(automaton) == _essence(rules.automaton)


def _own_name(rules: Rules) -> str:
    """For rules that have no rulestring: a bundled name, or else their file's."""
    stem = _stem(rules)
    for name in stem, *bundled_names():
        if (known := _catalogued(name)) and _are_same(known, rules, None):
            return _short_name(known)
    # A file called life.ca need not hold Life.
    return f"{stem}.ca" if _catalogued(without_history(stem) or stem) else stem


def _is_file_name(name: str, rules: Rules) -> bool:
    letters, stem = _letters(name), _letters(_stem(rules))
    if letters in _RESERVED_NAMES or _PLAIN_RULESTRING.fullmatch(name):
        return False
    return letters in (stem, f"{stem}ca")


def _stem(rules: Rules) -> str:
    name = re.sub(r":[TP][0-9,]+$", "", rules.source.name)
    return re.sub(r"[^\w.-]+", "_", PurePath(name).stem)


def _short_name(known: Source) -> str:
    return known.name.removesuffix(".ca")


def _essence(automaton: Automaton) -> object:
    """Without names, glyphs and colors, and without edges, which the header gives."""
    phases = [
        (
            phase.until_still,
            [(rule.reads, rule.writes, rule.condition) for rule in phase.rules],
        )
        for phase in automaton.phases
    ]
    return len(automaton.states), automaton.neighborhood, phases


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))

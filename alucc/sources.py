"""From what a user gives as a source to text in a known language."""

import os
import re
from copy import copy
from pathlib import Path

from alucc.diagnostics import CompileError, Source, closest, quoted
from alucc.files import read_source

SourceLike = str | os.PathLike[str] | Source

# Neither language has a first statement like these.
_GOLLY_RULE = r"@RULE\b|n_states\s*:|num_states\s*="
_GRID = r"x\s*=\s*\d+\s*,\s*y\s*=|\[M2\]|!|\x1f\udc8b|[.>v*O#]{4,}\s*$"


def opened(source: SourceLike, language: str | None) -> Source:
    """A `str` is program text or, if it is one word, perhaps the name of rules."""
    if language not in (None, "alu", "ca"):
        raise ValueError('language must be "alu" or "ca"')
    if isinstance(source, str):
        source = _from_text(source, language)
    elif isinstance(source, os.PathLike):
        source = read_source(Path(source))
    elif not isinstance(source, Source):
        raise TypeError(f"a source is a str or a Path, not {type(source).__name__}")
    _refuse_other_files(source)
    by_name = "ca" if source.name.lower().endswith(".ca") else "alu"
    known = copy(source)
    known.language = language or source.language or by_name
    return known


def named_rules(name: str) -> Source:
    from alucc.ca.catalog.lookup import bundled_names, find_rules

    if found := find_rules(name):
        return found
    guess = closest(name, bundled_names())
    listed = f"the bundled rules are {', '.join(bundled_names())}"
    raise CompileError(
        f"{quoted(name)} is neither bundled rules nor a rulestring",
        help=f"did you mean '{guess}'?" if guess else listed,
    )


def _from_text(text: str, language: str | None) -> Source:
    """No program is one word, and no rules are."""
    if re.fullmatch(r"[^\s#]+\.\w+", text):
        raise CompileError(
            f"{quoted(text)} looks like the name of a file",
            help="a str is the source's text; to read a file, pass a pathlib.Path",
        )
    if language != "alu" and re.fullmatch(r"[^\s#]+", text):
        return named_rules(text)
    return Source("<source>", text)


def _refuse_other_files(source: Source) -> None:
    statement = re.search(r"(?m)^[ \t]*([^#\s].*)", source.text)
    first = statement[1] if statement else ""
    if re.match(_GOLLY_RULE, first):
        raise CompileError(
            "this is one of Golly's rule tables, which are not supported",
            source,
            help="write the rules as a .ca file, or give a rulestring such as B36/S23",
        )
    # In a program or in rules, the header of a .lif file is just a comment.
    is_lif = source.text.startswith("#Life 1.0") and re.match("[-.*0-9]", first)
    if is_lif or re.match(_GRID, first):
        raise CompileError(
            "this is a grid, not a program or rules",
            source,
            help='give the rules first, as in alucc.World("life", grid)',
            command_help=f"give the rules first, as in: alucc run life {source.name}",
        )

"""From what a user gives as a source to text in a known language."""

import os
import re
from copy import copy
from pathlib import Path

from alucc.diagnostics import CompileError, Source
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
        is_word = language != "alu" and re.fullmatch(r"[^\s#]+", source)
        source = (named_rules(source) if is_word else None) or Source(
            "<source>", source
        )
    elif isinstance(source, os.PathLike):
        source = read_source(Path(source))
    elif not isinstance(source, Source):
        raise TypeError(f"a source is a str or a Path, not {type(source).__name__}")
    _refuse_other_files(source)
    by_name = "ca" if source.name.lower().endswith(".ca") else "alu"
    known = copy(source)
    known.language = language or source.language or by_name
    return known


def named_rules(name: str) -> Source | None:
    from alucc.ca.catalog.lookup import find_rules

    return find_rules(name)


def _refuse_other_files(source: Source) -> None:
    statement = re.search(r"(?m)^[ \t]*([^#\s].*)", source.text)
    first = statement[1] if statement else ""
    if re.match(_GOLLY_RULE, first):
        raise CompileError(
            "this is one of Golly's rule tables, which are not supported",
            source,
            help="write the rules as a .ca file, or give a rulestring such as B36/S23",
        )
    if re.match(_GRID, first) or source.text.startswith("#Life 1.0"):
        raise CompileError(
            "this is a grid, not a program or rules",
            source,
            help='give the rules first, as in alucc.World("life", grid)',
            command_help=f"give the rules first, as in: alucc run life {source.name}",
        )

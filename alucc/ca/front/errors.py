"""Puts the parser's complaints into the language's own words."""

import re

from lark import UnexpectedInput

from alucc.diagnostics import CompileError, Source, Span, closest, quoted

_RULE_FORM = "a rule is PATTERN -> PATTERN, as in: east empty -> empty east"
_CONDITION_FORM = "a condition is like: count(a) >= 2 and count(a|b) not in 4, 5"
_FORMS = {
    "state": 'a state is declared like: state alive "#" color "#e4572e"',
    "edges": "write 'edges wrap', or 'edges' and the name of a state",
    "neighborhood": "write 'neighborhood moore' or 'neighborhood von_neumann',"
    " and a radius if it is not 1",
    "phase": "'phase' has a line of its own, with at most one name",
}


def explain(error: UnexpectedInput, source: Source) -> CompileError:
    line = source.lines()[error.line - 1]
    before, rest = line[: error.column - 1], line[error.column - 1 :]
    found = re.match(r'"(?:[^"\\]|\\.)*"|\w+|[-=<>!&|]+|.', rest)
    text = found[0] if found else ""
    help = _advice(before, text)
    if text == '"':
        message = "this string has no closing quote"
        help = 'a backslash is written "\\\\", and a quote "\\""'
    elif text:
        message = f"unexpected {quoted(text)}"
    else:
        message = "the line ends too soon"
    span = Span(error.line, error.column, len(text))
    return CompileError(message, source, span, help)


def _advice(before: str, found: str) -> str:
    words = re.findall(r"\w+", before)
    first = words[0] if words else ""
    if found in ("'", "\u2018", "\u201c"):
        return 'strings take straight double quotes, as in "#"'
    if found in ("/", ";") and not before.rstrip("/ \t"):
        return "comments start with '#'"
    if first in _FORMS:
        return _FORMS[first]
    if "if" in words:
        return _CONDITION_FORM
    if "->" not in before and (keyword := closest(first.lower(), _FORMS)):
        return f"did you mean '{keyword}'? If not, {_RULE_FORM}"
    return _RULE_FORM

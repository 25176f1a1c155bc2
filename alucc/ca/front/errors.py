"""Puts the parser's complaints, and unknown names, into the language's own words."""

import re
from collections.abc import Collection

from alucc.ca.front.syntax import Word
from alucc.diagnostics import (
    CompileError,
    Source,
    Span,
    closest,
    quoted,
    refuse_stray_bytes,
)

_RULE_FORM = "a rule is PATTERN -> PATTERN, as in: east empty -> empty east"
_CONDITION_FORM = "a condition is like: count(a) >= 2 and count(a|b) not in 1, 4..6"
_SYMMETRY_FORM = "a rule may end in [rotated], [mirrored] or [rotated, mirrored]"
_FORMS = {
    "state": 'a state is declared like: state alive "#" color "#e4572e"',
    "edges": "write 'edges wrap', or 'edges' and the name of a state",
    "neighborhood": "write 'neighborhood' with 'moore', 'von_neumann' or 'hex',"
    " and a radius if it is not 1",
    "phase": "'phase' has a line of its own: at most one name, then perhaps"
    " 'until still'",
}
# What people ask for and the language leaves out: its signs, its name, and a way on.
_LEFT_OUT = [
    (
        r"probab|chance|\brand(om|\b)|(?<![\w.])0?\.[0-9]|[0-9] *%(?! *[0-9])",
        "probabilities are not supported",
        "rules always do the same; only the first grid can be random",
    ),
    (
        r"count *\([^()]*\) *([+*/%]|-(?!>))|[+*%-] *count\b",
        "arithmetic on counts is not supported",
        "count(a|b) counts both states, and 'in 1, 3, 5..8' takes any numbers",
    ),
    (
        r"->[\w /]*\w *[-+*%] *\w",
        "arithmetic on states is not supported",
        "states are names: write a rule for each",
    ),
    (
        r"klein|m(o|oe|ö)bius|twisted|shifted",
        "Klein bottles and shifted tori are not supported",
        _FORMS["edges"],
    ),
    (
        r"3d\b|\bdimensions?\b",
        "three dimensions are not supported",
        "a grid has rows and columns",
    ),
]


def syntax_error(source: Source, line: int, column: int) -> CompileError:
    code = source.lines()[line - 1]
    before, rest = code[: column - 1], code[column - 1 :]
    refuse_stray_bytes(source, line, before + rest.partition("#")[0])
    found = re.match(r'"(?:[^"\\]|\\.)*"|\w+|[-=<>!&|]+|\.+|.', rest)
    text = found[0] if found else ""
    span = Span(line, column, len(text))
    if text == '"':
        help = 'a backslash is written "\\\\", and a quote "\\""'
        return CompileError("this string has no closing quote", source, span, help)
    message = f"unexpected {quoted(text)}" if text else "the line ends too soon"
    # From the word before, which may have passed for a state.
    near = before[-32:] + rest.partition("#")[0][:32]
    return _left_out(near, source, span) or CompileError(
        message, source, span, _advice(before, text)
    )


def unknown_state(states: Word, known: Collection[str], source: Source) -> CompileError:
    """For the first of the names in `states` that is not known."""
    name = next(m for m in re.finditer(r"\w+", states.text) if m[0] not in known)
    span = Span(states.span.line, states.span.column + name.start(), len(name[0]))
    help = f"the states are {', '.join(known)}"
    if likely := closest(name[0], known):
        help = f"did you mean '{likely}'?"
    elif name[0] in ("rotated", "mirrored"):
        help = _SYMMETRY_FORM
    elif error := _left_out(name[0], source, span):
        return error
    return CompileError(f"unknown state {quoted(name[0])}", source, span, help)


def _left_out(code: str, source: Source, span: Span) -> CompileError | None:
    names = set(re.findall(r"\b(?:state|phase)[ \t]+(\w+)", source.text))
    code = re.sub(r"\w+", lambda word: "_" if word[0] in names else word[0], code)
    for signs, message, help in _LEFT_OUT:
        if re.search(signs, code, re.IGNORECASE):
            return CompileError(message, source, span, help)
    return None


def _advice(before: str, found: str) -> str:
    words = re.findall(r"\w+", before)
    first = words[0] if words else ""
    if found in ("'", "\u2018", "\u201c"):
        return 'strings take straight double quotes, as in "#"'
    if found in ("/", ";") and not before.rstrip("/ \t"):
        return "comments start with '#'"
    if first in _FORMS:
        return _FORMS[first]
    if "[" in before or found in ("rotated", "mirrored"):
        return _SYMMETRY_FORM + (", after its condition" if found == "if" else "")
    if "if" in words:
        return _CONDITION_FORM
    if "->" not in before and (keyword := closest(first.lower(), _FORMS)):
        return f"did you mean '{keyword}'? If not, {_RULE_FORM}"
    return _RULE_FORM

"""Reads what stands before the cells of an RLE file."""

import re

from alucc.diagnostics import CompileError, Source
from alucc.grids.formats.header import Header, checked_span, spaced, word_of

# Starts the lines for what Golly has no way to say.
OWN_COMMENT = "#C alucc"

_PREAMBLE = re.compile(r"(?:\s*+#.*+)*+\s*+")
_EXTENSIONS = re.compile(r"(?:\s*+#CXRLE\b.*+)*+")
_ANY_EXTENSION = spaced(r"^ #CXRLE\b")
_STARTS_HEADER = spaced("[xX] =")
_HEADER = re.compile(
    r"""x\s*=\s* (?P<width>-?[0-9]{1,18}) [\s,]*+ y\s*=\s* (?P<height>-?[0-9]{1,18})
    (?![0-9]) [\s,]*+ (?: rule\s*=\s*+ (?P<rule>[^:]*+) (?: :(?P<suffix>.*) )? )?""",
    re.VERBOSE | re.IGNORECASE,
)
_LINE = re.compile(r".*")
# Its word is a rule if it has a rulestring's slash, or nothing after it.
_OLD_RULE = spaced(
    r"^ #r(?=\s) (?=[0-9BSbs]*+/|\S++ $)(?P<rule>[^\s:]++)(?::(?P<suffix>\S*))?"
)
_POSITION = spaced(r"\bPos = (?:([-+]?\d{1,99}) , ([-+]?\d{1,99}+)(?!\d))?")
_GENERATION = spaced(r"\bGen = ([0-9]{1,999}+)(?![0-9])")
_EDGES = spaced(rf"{OWN_COMMENT} edges = (?P<state>\S+)")
_BACKGROUND = spaced(rf"{OWN_COMMENT} background = (?P<state>\S+)")


def has_header(text: str) -> bool:
    return bool(_STARTS_HEADER.match(text, _end_of(_PREAMBLE, text, 0)))


def read_header(source: Source) -> Header:
    text = source.text
    start = end = _end_of(_PREAMBLE, text, 0)
    size = match = None
    old_rule = _OLD_RULE.search(text, 0, start)
    if has_header(text):
        end = _end_of(_LINE, text, start)
        match = _HEADER.fullmatch(text, start, end)
        if not match:
            raise CompileError(
                "cannot read the RLE header",
                source,
                checked_span(source, start, end - start),
                help="it is a line of its own, such as: x = 3, y = 3, rule = B3/S23",
            )
        size = int(match["width"]), int(match["height"])
    extensions_end = _end_of(_EXTENSIONS, text, 0)
    generation = _GENERATION.search(text, 0, extensions_end)
    return Header(
        source,
        end,
        rule=word_of(source, match, "rule") or word_of(source, old_rule, "rule"),
        suffix=word_of(source, match, "suffix") or word_of(source, old_rule, "suffix"),
        size=size if size and min(size) > 0 else None,
        position=_position(source, extensions_end),
        generation=int(generation[1]) if generation else 0,
        is_extended=bool(_ANY_EXTENSION.search(text, 0, start)),
        edges=word_of(source, _EDGES.search(text, 0, start), "state"),
        background=word_of(source, _BACKGROUND.search(text, 0, start), "state"),
    )


def _position(source: Source, end: int) -> tuple[int, int] | None:
    match = _POSITION.search(source.text, 0, end)
    if match and match[1] is None:
        raise CompileError(
            "cannot read the pattern's position",
            source,
            checked_span(source, match.end()),
            help="it is two integers, such as: #CXRLE Pos=-10,4",
        )
    return (int(match[1]), int(match[2])) if match else None


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start

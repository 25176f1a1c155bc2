"""What stands before the cells of an RLE file: sizes, rules, bounds and position."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from alucc.ca.front.syntax import Word
from alucc.diagnostics import CompileError, Source, Span, quoted
from alucc.grids.box import Box, centered

# Golly has no way to say that a plane is walled in by a state other than 0.
EDGES_COMMENT = "#C alucc edges ="

_PREAMBLE = re.compile(r"(?:\s*+#.*+)*+\s*+")
_STARTS_HEADER = re.compile(r"[xX][^\S\n]*+=")
_HEADER = re.compile(
    r"""x\s*=\s* (?P<width>-?[0-9]{1,18}) [\s,]*+ y\s*=\s* (?P<height>-?[0-9]{1,18})
    (?![0-9]) [\s,]*+ (?: rule\s*=\s*+ (?P<rule>[^:]*+) (?: :(?P<suffix>.*) )? )?""",
    re.VERBOSE | re.IGNORECASE,
)
_LINE = re.compile(r".*")
_OLD_RULE = re.compile(r"^#r +([0-9BSbs]*/\S*)", re.MULTILINE)
_POSITION = re.compile(
    r"^[ \t]*+#CXRLE\b.*?\bPos *= *(?:([-+]?\d{1,99}) *, *([-+]?\d{1,99}))?",
    re.MULTILINE,
)
_EDGES = re.compile(rf"{EDGES_COMMENT} *(\S+)")
_BOUNDS = re.compile(r"([TP])([0-9]{1,18})(?:,([0-9]{1,18}))?")
_TOPOLOGIES = {"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}


class Bounds(NamedTuple):
    box: Box
    wraps: bool


@dataclass(frozen=True)
class Header:
    """`end` is where the cells begin in the text. The size may well be wrong."""

    source: Source
    end: int
    size: tuple[int, int] | None
    position: tuple[int, int] | None
    rule: Word | None
    suffix: Word | None
    edges: Word | None

    def bounds(self) -> Bounds | None:
        """The torus or the bounded plane that the rule's suffix asks for."""
        if self.suffix is None:
            return None
        text = "".join(self.suffix.text.upper().split())
        if match := _BOUNDS.fullmatch(text):
            width, height = int(match[2]), int(match[3] or match[2])
            if not width and not height:
                return None
            if width and height:
                return Bounds(centered(width, height), wraps=match[1] == "T")
            shape = "an endless tube" if match[1] == "T" else "an endless strip"
        elif re.fullmatch(r"T[0-9,]*[-+][-+0-9,]+", text):
            shape = "a shifted torus"
        else:
            shape = _TOPOLOGIES.get(text[0], f"the topology {quoted(self.suffix.text)}")
        raise CompileError(
            f"the pattern lives on {shape}, which is not supported",
            self.source,
            self.suffix.span,
            help="use a torus (:T30,20) or a plane (:P30,20), "
            "or give both --size and --edges",
        )


def has_header(text: str) -> bool:
    return bool(_STARTS_HEADER.match(text, _end_of(_PREAMBLE, text, 0)))


def read_header(source: Source) -> Header:
    text = source.text
    start = end = _end_of(_PREAMBLE, text, 0)
    size = suffix = None
    rule = _word(text, _OLD_RULE.search(text, 0, start), 1)
    if has_header(text):
        end = _end_of(_LINE, text, start)
        match = _HEADER.fullmatch(text, start, end)
        if not match:
            raise CompileError(
                "cannot read the RLE header",
                source,
                span_at(text, start, end - start),
                help="it is a line of its own, such as: x = 3, y = 3, rule = B3/S23",
            )
        size = int(match["width"]), int(match["height"])
        rule = _word(text, match, "rule") or rule
        suffix = _word(text, match, "suffix")
    edges = _word(text, _EDGES.search(text, 0, start), 1)
    size = size if size and min(size) > 0 else None
    return Header(source, end, size, _position(source, start), rule, suffix, edges)


def span_at(text: str, offset: int, length: int = 1) -> Span:
    column = offset - text.rfind("\n", 0, offset)
    return Span(text.count("\n", 0, offset) + 1, column, length)


def _position(source: Source, end: int) -> tuple[int, int] | None:
    match = _POSITION.search(source.text, 0, end)
    if match and match[1] is None:
        raise CompileError(
            "cannot read the pattern's position",
            source,
            span_at(source.text, match.end()),
            help="it is two integers, such as: #CXRLE Pos=-10,4",
        )
    return (int(match[1]), int(match[2])) if match else None


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _word(text: str, match: re.Match[str] | None, group: int | str) -> Word | None:
    if not match or not (word := (match[group] or "").rstrip().rstrip(",")):
        return None
    return Word(word, span_at(text, match.start(group), len(word)))

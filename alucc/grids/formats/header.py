"""What a pattern file says besides its cells."""

import re
from typing import NamedTuple

from alucc.ca.catalog.bounds import Bounds, parse_bounds
from alucc.ca.front.syntax import Word
from alucc.diagnostics import CompileError, Source, Span, refuse_stray_bytes


class Header(NamedTuple):
    """`end` is where the cells begin in the text. The size may well be wrong.

    `is_extended` tells of a `#CXRLE` line, even of one that stands too late to count.
    """

    source: Source
    end: int = 0
    rule: Word | None = None
    suffix: Word | None = None
    size: tuple[int, int] | None = None
    position: tuple[int, int] | None = None
    generation: int = 0
    is_extended: bool = False
    edges: Word | None = None
    background: Word | None = None

    def bounds(self) -> Bounds | None:
        """The torus or the bounded plane that the rule's suffix asks for."""
        if self.suffix is None:
            return None
        try:
            return parse_bounds(self.suffix.text)
        except CompileError as error:
            raise CompileError(
                error.message,
                self.source,
                self.suffix.span,
                help=f"{error.help}, or give both a size and edges",
                command_help=f"{error.help}, or give both --size and --edges",
            ) from None


def spaced(pattern: str) -> re.Pattern[str]:
    """Each space in the pattern stands for any amount, of any kind, within a line."""
    return re.compile(pattern.replace(" ", r"[^\S\n]*+"), re.MULTILINE)


def word_of(source: Source, match: re.Match[str] | None, group: str) -> Word | None:
    if not match or not (text := (match[group] or "").rstrip().rstrip(",")):
        return None
    return Word(text, checked_span(source, match.start(group), len(text)))


def checked_span(source: Source, offset: int, length: int = 1) -> Span:
    """The place of some text that is no comment, and so must be UTF-8."""
    text = source.text
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    refuse_stray_bytes(source, line, text[offset : offset + length], column)
    return Span(line, column, length)

"""Source text, places in it, and errors that point at them."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

_EXCERPT_WIDTH = 72
# One wrong letter in five, or one too many or too few in three.
_LEAST_LIKENESS = 0.8


class Span(NamedTuple):
    """A stretch of one line. Lines and columns count from 1."""

    line: int
    column: int = 1
    length: int = 1


class Source:
    """Named text with plain newlines. `language` is set where it is certain.

    Errors use the `name`. Output uses the `title`, which has no folders.
    """

    def __init__(
        self, name: str, text: str, language: str | None = None, title: str = ""
    ) -> None:
        self.name = name
        self.title = title or printable(PurePath(name).name)
        self.text = text.removeprefix("\ufeff")
        if "\r" in self.text:
            self.text = self.text.replace("\r\n", "\n").replace("\r", "\n")
        self.language = language

    def lines(self) -> list[str]:
        # Not splitlines(): editors do not start a line at a form feed or U+2028.
        return self.text.split("\n")


class CompileError(Exception):
    """Bad input. `str(error)` is the whole display, with its caret.

    The commands show `command_help`, which may name options, in place of `help`.
    """

    def __init__(
        self,
        message: str,
        source: Source | None = None,
        span: Span | None = None,
        help: str | None = None,
        notes: Iterable[str] = (),
        command_help: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.source = source
        self.span = span
        self.help = help
        self.notes = tuple(notes)
        self.command_help = command_help

    def __str__(self) -> str:
        return self.display(self.help)

    def display(self, help: str | None) -> str:
        lines = [f"error: {self.message}"]
        if self.source and self.span:
            lines += _point_at(self.source, self.span)
        elif self.source:
            lines.append(f"  --> {self.source.name}")
        lines += self.notes
        if help:
            lines.append(f"help: {help}")
        return "\n".join(map(printable, lines))


def printable(text: str) -> str:
    """Spell out the characters that would act on a terminal or end a line."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else _escaped(c) for c in text)


def refuse_stray_bytes(source: Source, line: int, code: str, column: int = 1) -> None:
    """`code` is part of a line and not a comment, where such bytes change nothing."""
    if stray := re.search("[\0\udc80-\udcff]", code):
        raise CompileError(
            "this is not UTF-8 text",
            source,
            Span(line, column + stray.start()),
            help="save it as plain text with the UTF-8 encoding",
        )


def quoted(text: str) -> str:
    """A user's word, short enough for a message."""
    return f"'{text}'" if len(text) <= 32 else f"'{text[:29]}...'"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` misspells, if any. `min` is not a slip for `inp`."""
    from difflib import SequenceMatcher

    word = word[:64].lower()
    swaps = {word[:at] + word[at : at + 2][::-1] + word[at + 2 :] for at in range(64)}

    def likeness(choice: str) -> float:
        if (choice := choice.lower()) in swaps:
            return 1
        # Another initial or another number makes another word.
        if choice[:1] != word[:1] or _numbers(choice) != _numbers(word):
            return 0
        return SequenceMatcher(None, word, choice[:64]).ratio()

    best = max(choices, key=likeness, default="")
    return best if best and likeness(best) >= _LEAST_LIKENESS else None


def _numbers(word: str) -> list[str]:
    return re.findall("[0-9]+", word)


def _escaped(character: str) -> str:
    if "\udc80" <= character <= "\udcff":
        return f"\\x{ord(character) & 0xFF:x}"  # A byte that is not UTF-8.
    return ascii(character)[1:-1]


def _point_at(source: Source, span: Span) -> list[str]:
    lines = source.lines()
    text = lines[span.line - 1].replace("\t", " ") if span.line <= len(lines) else ""
    start = span.column - 1
    before, after = text[:start], text[start:]
    if len(text) > _EXCERPT_WIDTH and start > _EXCERPT_WIDTH // 2:
        before = "..." + before[-_EXCERPT_WIDTH // 2 :]
    room = _EXCERPT_WIDTH - len(before)
    if len(text) > _EXCERPT_WIDTH and len(after) > room:
        after = after[:room] + "..."
    gutter = " " * len(str(span.line))
    carets = "^" * max(1, _columns(after[: span.length]))
    return [
        f"{gutter}--> {source.name}:{span.line}:{span.column}",
        f"{gutter} |",
        f"{span.line} | {before}{after}".rstrip(" "),
        f"{gutter} | {' ' * _columns(before)}{carets}",
    ]


def _columns(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in printable(text)
        if not unicodedata.combining(character)
    )

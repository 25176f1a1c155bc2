"""Finds the grammars and builds their parsers."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from lark import Lark, Transformer

from alucc.files import made_cache_folder


def grammar_text(language: str) -> str:
    package = Path(__file__).parent
    # A wheel carries the folder inside the package; a checkout has it alongside.
    home = package if (package / "grammar").is_dir() else package.parent
    return (home / "grammar" / f"{language}.lark").read_text(encoding="utf-8")


def build_parser(language: str, start: str, builder: Transformer[Any, Any]) -> Lark:
    """An LALR parser that calls `builder` as it goes, so it makes no parse tree.

    Building its tables takes longer than solving MONAD, so Lark keeps them in the
    user's cache. It builds them again if that copy is stale, damaged or unwritable.
    """
    cache: str | bool = False
    with suppress(OSError):
        cache = str(made_cache_folder() / f"{language}-{start}.lark-tables")
    text = grammar_text(language)
    return Lark(text, parser="lalr", start=start, transformer=builder, cache=cache)

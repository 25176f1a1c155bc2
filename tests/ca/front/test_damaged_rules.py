"""Damaged rules and rulestrings get an error that can be shown, and no other failure."""

import re
from random import Random

from alucc.ca.catalog.lookup import find_rules
from alucc.ca.catalog.rulestring import parse_rulestring
from alucc.ca.compiler import compile_automaton, syntax_tree
from alucc.diagnostics import CompileError, Source
from tests.ca.random_automata import random_rules, random_rulestring

PIECES = [
    "until",
    "still",
    "hex",
    "rotated",
    "mirrored",
    "[",
    "]",
    ",",
    "..",
    ".",
    "-",
    "+",
    "|",
    "/",
    "_",
    "->",
    "(",
    ")",
    "count",
    "if",
    "in",
    "not",
    ">",
    '"',
    "phase",
    "state",
    "edges",
    "s0",
    "s1",
    "0",
    "7",
    "99999999999999999999",
    "#",
    "%",
    "0.5",
    "�",
    "٣",
    "²",
    "\x00",
    "\u2028",
    "\n",
]


def damaged(random, parts, pieces):
    for _ in range(random.choice([1, 1, 2, 5])):
        at = random.randrange(len(parts) + 1)
        parts[at : at + random.randrange(3)] = random.choices(
            pieces, k=random.randrange(3)
        )
    return "".join(parts)


def check_damaged_rules(random: Random) -> bool:
    """Returns whether they were still valid."""
    text = random_rules(random, wraps=random.random() < 0.5, repeats=True)
    start = text.index("neighborhood")
    pieces = [*PIECES, *(f" {piece} " for piece in PIECES)]
    text = text[:start] + damaged(random, re.findall(r"\w+|\W", text[start:]), pieces)
    source = Source("rules.ca", text)
    try:
        assert syntax_tree(source)
        module = compile_automaton(source, optimize=False).module
    except CompileError as error:
        assert 1 <= error.span.line <= len(source.lines())
        assert str(error).encode()
        return False
    return bool(compile(module.draft(), "rules.py", "exec"))


def check_damaged_rulestring(random: Random) -> bool:
    text = random_rulestring(random, random.choice(["", "V", "H", "isotropic"]))
    parts = [*text[: random.choice([8, 20, 999])], random.choice(["", "", ":T8,8"])]
    text = damaged(random, parts, "BSCGHVbscakz-/_:,TPK019 \nİ٣")
    try:
        source = find_rules(text)
    except CompileError as error:
        return not str(error)
    if source:
        stem = source.name.partition(":")[0]
        assert parse_rulestring(stem) == parse_rulestring(text.partition(":")[0])
        assert find_rules(source.name).text == source.text
    return bool(source)


def test_damaged_rules():
    assert 3 < sum(check_damaged_rules(Random(seed)) for seed in range(100)) < 70


def test_damaged_rulestrings():
    assert 50 < sum(check_damaged_rulestring(Random(seed)) for seed in range(500)) < 450

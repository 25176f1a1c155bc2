"""Worlds made from the text of files, and files made from worlds."""

from alucc.ca.catalog.lookup import find_rules
from alucc.diagnostics import Source
from alucc.grids.formats.rle_writer import rle_text
from alucc.grids.opening import open_grid
from alucc.grids.rules import Rules
from alucc.grids.world import World

GLIDER = "x = 3, y = 3\nbo$2bo$3o!"


def rules_of(text, name="rules.ca"):
    """From a bundled name, a rulestring, or the text of a rules file."""
    return Rules(Source(name, text) if "\n" in text else find_rules(text), "python")


def opened(rules, text, name="grid.txt", **options):
    rules = rules_of(rules) if isinstance(rules, str) else rules
    return World.begin(rules, open_grid(rules, Source(name, text), **options))


def rle(world):
    return b"".join(rle_text(world)).decode()


def listed(pattern):
    """The state of each cell of a pattern, by column and row."""
    left, top, _, _ = pattern.box
    return {
        (left + int(column) + offset, top + int(row)): int(state)
        for runs in pattern.pieces
        for row, column, length, state in zip(*runs, strict=True)
        for offset in range(length)
    }

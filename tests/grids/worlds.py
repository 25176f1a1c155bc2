"""Worlds made from text, for tests."""

from alucc.ca.catalog.lookup import find_rules
from alucc.ca.compiler import check_automaton
from alucc.diagnostics import Source
from alucc.grids.engine import Rules
from alucc.grids.formats.extensions import input_format
from alucc.grids.opening import Request, open_world

GLIDER = "x = 3, y = 3\nbo$2bo$3o!"


def rules_of(text, name="rules.ca", backend="python"):
    """From a bundled name, a rulestring, or the text of a rules file."""
    source = Source(name, text) if "\n" in text else find_rules(text)
    return Rules(source, check_automaton(source), backend)


def opened(rules, text, name="grid.txt", steps=100, backend="python", **options):
    request = Request(rules_of(rules, backend=backend), steps, **options)
    return open_world(Source(name, text), input_format(name), request)


def after(world, steps):
    return world.after(steps, lambda done: None)

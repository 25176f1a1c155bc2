"""Compiles ALU programs and cellular automata to fast, readable Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from alucc.api import compile, load, rules, solve
from alucc.diagnostics import CompileError
from alucc.version import __version__

if TYPE_CHECKING:
    from alucc.alu.solver.answer import LimitReached, Solution
    from alucc.views.ca.picture import picture

__all__ = [
    "CompileError",
    "LimitReached",
    "Solution",
    "__version__",
    "compile",
    "load",
    "picture",
    "rules",
    "solve",
]

# Imported on first use, so that no command pays for the others.
_HOMES = {
    "LimitReached": "alucc.alu.solver.answer",
    "Solution": "alucc.alu.solver.answer",
    "picture": "alucc.views.ca.picture",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'alucc' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

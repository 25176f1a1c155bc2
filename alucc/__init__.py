"""Compiles ALU programs and cellular automata to fast, readable Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from alucc.api import compare, compile, load, numbers, rules, solve
from alucc.diagnostics import CompileError
from alucc.version import __version__

if TYPE_CHECKING:
    from alucc.alu.comparison.verdict import Comparison
    from alucc.alu.solver.answer import LimitReached, Solution
    from alucc.alu.solver.numbers import Numbers
    from alucc.grids.world import Fate, StillChanging, World
    from alucc.views.ca.picture import picture

__all__ = [
    "Comparison",
    "CompileError",
    "Fate",
    "LimitReached",
    "Numbers",
    "Solution",
    "StillChanging",
    "World",
    "__version__",
    "compare",
    "compile",
    "load",
    "numbers",
    "picture",
    "rules",
    "solve",
]

# Imported on first use, so that no command pays for the others.
_HOMES = {
    "Comparison": "alucc.alu.comparison.verdict",
    "LimitReached": "alucc.alu.solver.answer",
    "Solution": "alucc.alu.solver.answer",
    "Numbers": "alucc.alu.solver.numbers",
    "Fate": "alucc.grids.world",
    "StillChanging": "alucc.grids.world",
    "World": "alucc.grids.world",
    "picture": "alucc.views.ca.picture",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'alucc' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__

"""Compiles rules for a job, with the back end that will finish it sooner."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from math import inf
from types import ModuleType
from typing import NamedTuple

from alucc.ca.backend.numba.writer import MAX_COMPILED_SIZE
from alucc.ca.compiler import Compilation, compile_checked
from alucc.ca.front.automaton import Automaton
from alucc.diagnostics import Source
from alucc.emit.loader import load_module
from alucc.emit.numba_cache import has_numba, is_cached

# Rough costs in seconds. They only have to be right within a factor of two or so.
_PYTHON_OPERATION = 40e-9
_PYTHON_OPERATION_A_CELL = 0.012e-9
_PYTHON_CONVERSION_A_CELL = 6e-9
_NUMBA_LOAD = 0.55
_NUMBA_COMPILE = 5.0
_NUMBA_COMPILE_AN_OPERATION = 0.005


class Rules(NamedTuple):
    """With no `backend`, one is chosen. `before_compiling` warns of Numba's long wait."""

    source: Source
    automaton: Automaton
    backend: str | None = None
    optimize: bool = True
    before_compiling: Callable[[], None] = lambda: None


class Engine:
    """`steps` is how long the job is expected to be."""

    def __init__(self, rules: Rules, edges: str, steps: int) -> None:
        self.rules = rules
        self.edges = edges
        self.steps = steps
        self.reach = rules.automaton.reach
        self._loaded: dict[str, ModuleType] = {}

    def module(self, cells: int, steps: int | None = None) -> ModuleType:
        """The generated code for a grid of so many cells."""
        steps = self.steps if steps is None else steps
        backend = self.rules.backend or "python"
        if all(affordable < steps for affordable in self.python_budgets(cells)):
            backend = "numba"
        if backend not in self._loaded:
            compilation = self._numba if backend == "numba" else self._python
            self._loaded[backend] = load_module(compilation.module)
            if backend == "numba" and not is_cached(compilation.module):
                self.rules.before_compiling()
        return self._loaded[backend]

    def python_budgets(self, cells: int) -> Iterator[float]:
        """The steps that Python takes while Numba starts: at best, and then in fact.

        The second is costly to find out, and a short job does not ask for it.
        """
        if self.rules.backend or not has_numba():
            yield inf
        elif "numba" not in self._loaded:
            operations = max(1, self._python.operations)
            a_step = operations * (_PYTHON_OPERATION + cells * _PYTHON_OPERATION_A_CELL)
            head_start = _NUMBA_LOAD - cells * _PYTHON_CONVERSION_A_CELL
            yield max(0, head_start) / a_step
            if not is_cached(self._numba.module):
                as_code = min(operations, MAX_COMPILED_SIZE)
                compiling = _NUMBA_COMPILE + as_code * _NUMBA_COMPILE_AN_OPERATION
                yield max(0, head_start + compiling) / a_step

    @cached_property
    def _python(self) -> Compilation:
        source, automaton = self.rules.source, self.rules.automaton
        names = [state.name for state in automaton.states]
        edge = None if self.edges == "wrap" else names.index(self.edges)
        automaton = automaton._replace(edge=edge)
        return compile_checked(source, automaton, "python", self.rules.optimize)

    @cached_property
    def _numba(self) -> Compilation:
        return replace(self._python, backend="numba")

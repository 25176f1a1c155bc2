"""Rules that are ready to run, and are compiled only as far as a job needs."""

from collections.abc import Callable
from functools import cached_property
from types import ModuleType

from alucc.ca.front.automaton import Automaton
from alucc.diagnostics import CompileError, Source, Span
from alucc.grids.grid import Grid


class Rules:
    """With no `backend`, one is chosen. `before_compiling` warns of Numba's wait."""

    def __init__(
        self,
        source: Source,
        backend: str | None = None,
        optimize: bool = True,
        before_compiling: Callable[[], None] | None = None,
    ) -> None:
        self.source = source
        self.backend = backend
        self.optimize = optimize
        self.before_compiling = before_compiling
        self._modules: dict[str, ModuleType] = {}

    @cached_property
    def automaton(self) -> Automaton:
        from alucc.ca.compiler import check_automaton

        return check_automaton(self.source)

    @property
    def names(self) -> list[str]:
        return [state.name for state in self.automaton.states]

    @property
    def edges(self) -> str:
        edge = self.automaton.edge
        return "wrap" if edge is None else self.names[edge]

    def module(self, edges: str) -> ModuleType:
        from alucc.ca.compiler import compile_checked
        from alucc.emit.loader import load_module

        if edges not in self._modules:
            edge = None if edges == "wrap" else self.names.index(edges)
            automaton = self.automaton._replace(edge=edge)
            backend = self.backend or "python"
            compiled = compile_checked(self.source, automaton, backend, self.optimize)
            self._modules[edges] = load_module(compiled.module)
        return self._modules[edges]

    def read_glyphs(self, source: Source, edges: str) -> Grid:
        module = self.module(edges)
        try:
            grid: Grid = module.Grid.parse(source.text)
        except module.GridError as error:
            span = Span(error.line, error.column)
            raise CompileError(error.reason, source, span) from None
        return grid

"""Rules that are ready to run, and are compiled only as far as a job needs."""

import marshal
from collections.abc import Callable
from functools import cached_property
from types import CodeType, ModuleType
from typing import Any, cast

from alucc.ca.front.automaton import Automaton
from alucc.diagnostics import CompileError, Source, Span
from alucc.emit.loader import load_text, module_name
from alucc.grids.rule_cache import remembered


class Rows:
    """A state number for each cell, in reading order. It needs no NumPy."""

    def __init__(self, states: bytes | bytearray, width: int) -> None:
        self.states, self.width, self.height = states, width, len(states) // width

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        cells = np.frombuffer(self.states, np.uint8).reshape(self.height, self.width)
        return np.array(cells, dtype, copy=copy)


class Rules:
    """With no `backend`, one is chosen. `before_compiling` warns of Numba's wait."""

    def __init__(
        self,
        source: Source,
        backend: str | None = None,
        optimize: bool = True,
        before_compiling: Callable[[], None] | None = None,
    ) -> None:
        if backend not in (None, "python", "numba"):
            raise ValueError('backend must be "python" or "numba"')
        self.source = source
        self.backend = backend
        self.optimize = optimize
        self._before_compiling = before_compiling
        self._modules: dict[tuple[str, str], ModuleType] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self.source, self.backend, self.optimize)

    @cached_property
    def automaton(self) -> Automaton:
        def checked() -> Automaton:
            from alucc.ca.compiler import check_automaton

            return check_automaton(self.source)

        return remembered((self.source.text,), checked)

    @cached_property
    def names(self) -> list[str]:
        return [state.name for state in self.automaton.states]

    @property
    def edges(self) -> str:
        edge = self.automaton.edge
        return "wrap" if edge is None else self.names[edge]

    def module(self, edges: str, backend: str = "python") -> ModuleType:
        if (edges, backend) not in self._modules:
            inputs = self.source.text, self.source.title, edges, backend, self.optimize
            text = remembered(inputs, lambda: self._compiled(edges, backend))
            if backend == "numba":
                from alucc.emit.numba_cache import has_numba, is_cached

                is_new = has_numba() and not is_cached(module_name(text))
                if is_new and self._before_compiling:
                    self._before_compiling()
            self._modules[edges, backend] = load_text(
                text, backend == "numba", _bytecode
            )
        return self._modules[edges, backend]

    def _compiled(self, edges: str, backend: str) -> str:
        from alucc.ca.compiler import compile_checked

        edge = None if edges == "wrap" else self.names.index(edges)
        automaton = self.automaton._replace(edge=edge)
        return compile_checked(
            self.source, automaton, backend, self.optimize
        ).module.draft()

    def read_glyphs(self, source: Source, edges: str) -> Rows:
        module = self.module(edges)
        try:
            return Rows(*module._read_rows(source.text))
        except module.GridError as error:
            span = Span(error.line, error.column)
            raise CompileError(error.reason, source, span) from None


def _bytecode(*arguments: str) -> CodeType:
    """Python's own `compile` would take a tenth of a short command's time."""
    text, filename, mode = arguments
    data = remembered(arguments, lambda: marshal.dumps(compile(text, filename, mode)))
    return cast(CodeType, marshal.loads(data))

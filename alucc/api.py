"""The Python interface. Each function imports only the language that it is given."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import TYPE_CHECKING, Protocol

from alucc.alu.front.goal import USUAL_DIGITS, USUAL_ENDING, Goal, checked_goal
from alucc.alu.front.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS
from alucc.diagnostics import Source
from alucc.sources import SourceLike, named_rules, opened

if TYPE_CHECKING:
    from alucc.alu.comparison.verdict import Comparison
    from alucc.alu.front.syntax import Program
    from alucc.alu.solver.answer import Solution
    from alucc.alu.solver.numbers import Numbers
    from alucc.emit.module import Module
    from alucc.ir.passes import Stage


class Compilation(Protocol):
    @property
    def stages(self) -> list["Stage"]: ...

    @property
    def module(self) -> "Module": ...


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Graphs have no cycles, and searching them for some takes a quarter of the time."""
    was_enabled = gc.isenabled()
    if was_enabled:
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def compile(
    source: SourceLike,
    *,
    language: str | None = None,
    backend: str = "python",
    optimize: bool = True,
    digits: range = USUAL_DIGITS,
    accept: tuple[str, int] = USUAL_ENDING,
) -> str:
    """The text of a Python module that does what the source does.

    `source` is program text, a `Path`, or the name of bundled rules or a rulestring.
    Text and files are taken for ALU code, unless the file ends in `.ca` or `language`
    is "ca". Raises `CompileError`.
    """
    program, goal = opened(source, language), checked_goal(digits, accept)
    return compilation(program, goal, backend, optimize).module.formatted()


@_collector_paused()
def load(
    source: SourceLike,
    *,
    language: str | None = None,
    backend: str = "python",
    optimize: bool = True,
    digits: range = USUAL_DIGITS,
    accept: tuple[str, int] = USUAL_ENDING,
) -> ModuleType:
    """The module that `compile` would write, ready to use."""
    from alucc.emit.loader import load_module

    program, goal = opened(source, language), checked_goal(digits, accept)
    return load_module(compilation(program, goal, backend, optimize).module)


@_collector_paused()
def solve(
    source: SourceLike,
    *,
    language: str | None = None,
    digits: range = USUAL_DIGITS,
    accept: tuple[str, int] = USUAL_ENDING,
    seconds: float = DEFAULT_SECONDS,
    megabytes: int = DEFAULT_MEGABYTES,
) -> "Solution":
    """The largest, the smallest and the count of an ALU program's valid numbers.

    Past the budget of `seconds` or `megabytes` it raises `LimitReached`.
    """
    return numbers(
        source,
        language=language,
        digits=digits,
        accept=accept,
        seconds=seconds,
        megabytes=megabytes,
    ).solution()


def numbers(
    source: SourceLike,
    *,
    language: str | None = None,
    digits: range = USUAL_DIGITS,
    accept: tuple[str, int] = USUAL_ENDING,
    seconds: float = DEFAULT_SECONDS,
    megabytes: int = DEFAULT_MEGABYTES,
) -> "Numbers":
    """An ALU program's valid numbers, as a lazy, sorted and immutable sequence."""
    from alucc.alu.solver.budget import Budget
    from alucc.alu.solver.numbers import Numbers

    goal, budget = checked_goal(digits, accept), Budget(seconds, megabytes)
    return Numbers(_program(source, language), goal, budget)


@_collector_paused()
def compare(
    a: SourceLike,
    b: SourceLike,
    *,
    language: str | None = None,
    digits: range = USUAL_DIGITS,
    accept: tuple[str, int] = USUAL_ENDING,
    seconds: float = DEFAULT_SECONDS,
    megabytes: int = DEFAULT_MEGABYTES,
) -> "Comparison":
    """Proves that two ALU programs agree, or finds a number on which they do not.

    Past the budget of `seconds` or `megabytes` it raises `LimitReached`.
    """
    from alucc.alu.comparison.comparing import compare_programs
    from alucc.alu.solver.budget import Budget

    goal, budget = checked_goal(digits, accept), Budget(seconds, megabytes)
    return compare_programs(_program(a, language), _program(b, language), goal, budget)


def rules(name: str) -> Source:
    """Bundled rules such as "life", or a rulestring such as "B36/S23", as a source."""
    return named_rules(name)


def compilation(
    source: Source, goal: Goal, backend: str, optimize: bool
) -> Compilation:
    if backend not in ("python", "numba"):
        raise ValueError('backend must be "python" or "numba"')
    if source.language == "ca":
        from alucc.ca.compiler import compile_automaton

        if goal != Goal():
            raise ValueError("digits and accept are for ALU code")
        return compile_automaton(source, backend, optimize)

    from alucc.alu.compiler import ProgramCompilation

    return ProgramCompilation(source, goal, backend, optimize)


def _program(source: SourceLike, language: str | None) -> "Program":
    from alucc.alu.front.parser import parse

    if (text := opened(source, language)).language == "ca":
        raise ValueError("this is for ALU code: for rules, see alucc.World")
    return parse(text)

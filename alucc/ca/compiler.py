"""The automaton compiler from end to end, and its table of passes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

from alucc.ca.circuit import boolean_rules
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.kernels import find_kernels
from alucc.ca.circuit.lowering import lower
from alucc.ca.circuit.resubstitution import resubstitute
from alucc.ca.front.automaton import Automaton
from alucc.ca.front.checker import check
from alucc.ca.front.limits import MAX_STATEMENTS
from alucc.ca.front.parser import parse
from alucc.ca.front.syntax import format_tree
from alucc.diagnostics import Source
from alucc.emit.module import Module
from alucc.ir.passes import DEAD_CODE, VALUE_NUMBERING, Pass, Stage, run_passes
from alucc.ir.rewrite import rewrite

# Past so many nodes each copy of the graph takes seconds, and one pass does nearly all.
_LARGE_GRAPH = 50_000


@dataclass(frozen=True)
class Compilation:
    source: Source
    automaton: Automaton
    stages: list[Stage]
    backend: str

    @cached_property
    def module(self) -> Module:
        encoding = Encoding(self.automaton)
        kernels = find_kernels(self.automaton, encoding, self.stages[-1].graph)
        writer = import_module(f"alucc.ca.backend.{self.backend}.writer")
        write: Callable[..., Module] = writer.write_module
        return write(self.source.title, self.automaton, encoding, kernels)


def optimizations(automaton: Automaton, encoding: Encoding, nodes: int) -> list[Pass]:
    simplify = Pass(
        "boolean-rules", lambda old: rewrite(old, boolean_rules.rule, intern=True)
    )
    if nodes > _LARGE_GRAPH:
        return [simplify]
    return [
        # First, since the rules know that two planes are equal only if they are one node.
        VALUE_NUMBERING,
        simplify,
        DEAD_CODE,
        # Last, since it counts gates, and leaves none dead.
        Pass("resubstitution", lambda graph: resubstitute(graph, automaton, encoding)),
    ]


def syntax_tree(source: Source) -> str:
    return format_tree(parse(source))


def check_automaton(source: Source) -> Automaton:
    # One statement too many is certain to be refused, so the rest is not even parsed.
    return check(parse(source, most=MAX_STATEMENTS), source)


def compile_automaton(
    source: Source, backend: str = "python", optimize: bool = True
) -> Compilation:
    return compile_checked(source, check_automaton(source), backend, optimize)


def compile_checked(
    source: Source, automaton: Automaton, backend: str, optimize: bool
) -> Compilation:
    encoding = Encoding(automaton)
    lowered = lower(automaton, encoding)
    passes = optimizations(automaton, encoding, len(lowered.nodes)) if optimize else []
    stages = run_passes(lowered, passes)
    return Compilation(source, automaton, stages, backend)

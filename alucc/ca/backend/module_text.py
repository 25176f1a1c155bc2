"""What both back ends write: the docstring, the states and the public interface."""

import json
import textwrap
from collections.abc import Sequence
from pathlib import Path

from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.kernels import Kernel
from alucc.ca.front.automaton import Automaton
from alucc.diagnostics import printable
from alucc.emit.module import Module
from alucc.emit.statements import (
    Body,
    Function,
    Origin,
)

RUNTIME = Path(__file__).parent / "runtime"

_USAGE = """\
    grid = Grid.parse(text)
    print(step(grid, 10))
    print(settle(grid))"""


def new_module(
    title: str, automaton: Automaton, layout: str, needs_file: bool
) -> Module:
    summary = f"The cellular automaton {title}, compiled by alucc."
    return Module(
        "\n\n".join([summary, _USAGE, _legend(automaton), layout]), needs_file
    )


def _legend(automaton: Automaton) -> str:
    states, edge = automaton.states, automaton.edge
    glyphs = ", ".join(f"`{state.glyph}` {state.name}" for state in states)
    edges = "wraps around" if edge is None else f"is surrounded by {states[edge].name}"
    return textwrap.fill(printable(f"The glyphs are {glyphs}. The grid {edges}."), 88)


def function_name(kernels: list[Kernel]) -> str:
    prefix = "phases" if len(kernels) > 1 else "phase"
    return "_".join([prefix, kernels[0].name, *(f"then_{k.name}" for k in kernels[1:])])


def phase_function(
    kernels: list[Kernel], parameters: str, returns: str, body: Body
) -> Function:
    lines = [kernel.phase.line for kernel in kernels if kernel.phase.line]
    summary = "The only phase."
    if len(lines) == 1:
        summary = f"The phase at line {lines[0]}."
    elif lines:
        summary = f"The phases at lines {' and '.join(map(str, lines))}, in one loop."
    signature = f"{function_name(kernels)}({parameters}) -> {returns}"
    return Function(signature, summary, body, origin=Origin(lines=lines))


def add_states(module: Module, automaton: Automaton, encoding: Encoding) -> None:
    names, glyphs, colors = zip(*automaton.states, strict=True)
    module.add(
        [
            "# The states, by number. Plane i holds bit i of each cell's code.",
            f"_NAMES = {_tuple(names)}",
            f"_GLYPHS = {_tuple(glyphs)}",
            f"_COLORS = {_tuple(colors)}",
            f"_CODES = {tuple(encoding.codes)}",
            f"_PLANES = {len(encoding.planes)}",
            f"_WRAPS = {automaton.edge is None}",
        ]
    )


def add_interface(module: Module) -> None:
    for name in "grid.py", "stepping.py", "grid_text.py":
        module.splice(RUNTIME / name)


def _tuple(texts: Sequence[str | None]) -> str:
    items = [json.dumps(text, ensure_ascii=False) if text else "None" for text in texts]
    return f"({', '.join(items)}{',' * (len(items) == 1)})"

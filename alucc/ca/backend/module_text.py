"""What both back ends write: the docstring, the states and the public interface."""

import json
import textwrap
from collections.abc import Sequence
from pathlib import Path

from alucc.ca.backend.groups import Group
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.kernels import Kernel
from alucc.ca.front.automaton import Automaton
from alucc.ca.front.limits import MAX_REPEATS
from alucc.diagnostics import printable
from alucc.emit.module import Module
from alucc.emit.names import Names
from alucc.emit.statements import Body, Function, Origin, Verbatim

_RUNTIME = Path(__file__).parent / "runtime"

_USAGE = """\
    grid = Grid.parse(text)
    print(step(grid, 10))
    print(settle(grid))"""
_RULE = "# " + "-" * 86
_BANNER = f"{_RULE}\n# The runtime. From here on, only the constants depend on the rules.\n{_RULE}"


def new_module(
    title: str, automaton: Automaton, layout: str, needs_file: bool
) -> Module:
    summary = f"The cellular automaton {title}, compiled by alucc."
    module = Module(
        "\n\n".join([summary, _USAGE, _legend(automaton), layout]), needs_file
    )
    errors = ["NeverStill"] * any(p.until_still and p.rules for p in automaton.phases)
    public = ["Grid", "LimitReached", "NeverSettles", *errors, "settle", "step"]
    module.add([f"__all__ = {json.dumps(public)}"])
    return module


def _legend(automaton: Automaton) -> str:
    states, edge = automaton.states, automaton.edge
    glyphs = ", ".join(f"`{state.glyph}` {state.name}" for state in states)
    edges = "wraps around" if edge is None else f"is surrounded by {states[edge].name}"
    return textwrap.fill(printable(f"The glyphs are {glyphs}. The grid {edges}."), 88)


def function_name(kernels: list[Kernel], taken: Names) -> str:
    prefix = "phases" if len(kernels) > 1 else "phase"
    return taken.take(f"{prefix}_{'_then_'.join(kernel.name for kernel in kernels)}")


def phase_function(kernels: list[Kernel], signature: str, body: Body) -> Function:
    lines = [kernel.phase.line for kernel in kernels if kernel.phase.line]
    summary = "The only phase."
    if kernels[0].until_still:
        summary = f"One run of the phase at line {lines[0]}, which repeats until still."
    elif len(lines) == 1:
        summary = f"The phase at line {lines[0]}."
    elif lines:
        summary = f"The phases at lines {' and '.join(map(str, lines))}, in one loop."
    return Function(signature, summary, body, origin=Origin(lines=lines))


def add_shared_runtime(
    module: Module, automaton: Automaton, encoding: Encoding, groups: list[Group]
) -> None:
    """`step` and `settle`, and below a banner all that they need but the board."""
    module.splice(_RUNTIME / "stepping.py", "step", "settle")
    module.add([Verbatim(_BANNER)])
    names, glyphs, colors = zip(*automaton.states, strict=True)
    operations = sum(len(kernel.nodes) for group in groups for kernel in group.kernels)
    module.add(
        [
            "# The states, by number. Plane i holds bit i of each cell's code.",
            f"_NAMES = {_tuple(names)}",
            f"_GLYPHS = {_text(''.join(glyphs))}",
            f"_COLORS = {_tuple(colors)}",
            f"_CODES = {tuple(encoding.codes)}",
            "# How far each group of phases reaches, across and down, and what they cost.",
            f"_REACHES = {tuple(group.reach for group in groups)}",
            f"_OPERATIONS = {operations}",
        ]
    )
    module.splice(_RUNTIME / "stepping.py", "NeverSettles", "LimitReached", "_board_of")
    _add_steps(module, groups)
    for name in "run.py", "grid.py", "grid_text.py":
        module.splice(_RUNTIME / name)


def _add_steps(module: Module, groups: list[Group]) -> None:
    titles = [
        f"{number}: {_text(group.kernels[0].phase.title)}"
        for number, group in enumerate(groups)
        if group.until_still
    ]
    if len(groups) == 1 and not titles:
        module.splice(_RUNTIME / "one_group.py")
        return
    module.add(
        [
            f"_UNTIL_STILL: dict[int, str] = {{{', '.join(titles)}}}",
            f"_MAX_REPEATS = {MAX_REPEATS:_}",
        ]
    )
    module.splice(_RUNTIME / "several_groups.py")


def _text(text: str | None) -> str:
    return json.dumps(text, ensure_ascii=False) if text else "None"


def _tuple(texts: Sequence[str | None]) -> str:
    return f"({', '.join(map(_text, texts))}{',' * (len(texts) == 1)})"

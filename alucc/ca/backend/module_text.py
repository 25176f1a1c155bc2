"""What both back ends write: the docstring, the kernels' text and the public interface."""

import json
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from alucc.ca.circuit.encoding import KERNEL_WORDS, Encoding
from alucc.ca.circuit.kernels import Kernel
from alucc.ca.circuit.operations import AND, OR, XOR
from alucc.ca.front.automaton import Automaton, Rule
from alucc.diagnostics import printable
from alucc.emit.body import BodyWriter
from alucc.emit.expression import Expression, infix
from alucc.emit.module import Line, Module, comment, docstring, indented
from alucc.ir.graph import Node

RUNTIME = Path(__file__).parent / "runtime"

_SYMBOLS = {AND: "&", OR: "|", XOR: "^"}
_USAGE = """\
    grid = Grid.parse(text)
    print(step(grid, 10))
    print(settle(grid))"""


class KernelWriter(BodyWriter):
    """Spells the gates. A back end adds complements, shifts and constants."""

    def __init__(
        self, nodes: Sequence[Node], results: Iterable[Node], given: Mapping[Node, str]
    ) -> None:
        super().__init__(nodes, results, given, KERNEL_WORDS)
        self._read_later = {
            arg for node in nodes for arg in node.args if arg.line != node.line
        }

    def spell(self, node: Node) -> Expression:
        left, right = map(self.expression, node.args)
        return infix(left, _SYMBOLS[node.op], right)

    def needs_variable(self, node: Node) -> bool:
        """Each rule's code stays under that rule."""
        return super().needs_variable(node) or node in self._read_later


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


def heading(kernels: list[Kernel], parameters: str, returns: str) -> list[Line]:
    lines = [kernel.phase.line for kernel in kernels if kernel.phase.line]
    summary = "The only phase."
    if len(lines) == 1:
        summary = f"The phase at line {lines[0]}."
    elif lines:
        summary = f"The phases at lines {' and '.join(map(str, lines))}, in one loop."
    signature = f"def {function_name(kernels)}({parameters}) -> {returns}:"
    return [Line(signature, source_lines=lines), *indented([docstring(summary)])]


def with_rules_quoted(kernels: list[Kernel], statements: list[Line]) -> list[Line]:
    """Put each rule above the first statement that comes from it or a later one."""
    waiting = _paragraphs(kernels, {each.nodes[0].line for each in statements})[::-1]
    lines: list[Line] = []
    for statement in [*statements, None]:
        quotes: list[Line] = []
        while waiting and (
            not statement or waiting[-1][0].line <= statement.nodes[0].line
        ):
            quotes += map(_quote, waiting.pop())
        lines += [Line(""), *quotes] if quotes else []
        lines += [statement] if statement else []
    return lines


def _paragraphs(kernels: list[Kernel], lines_with_code: set[int]) -> list[list[Rule]]:
    """A rule whose code has merged with that of others is quoted along with them."""
    paragraphs = []
    for rules in (kernel.phase.rules for kernel in kernels if kernel.phase.rules):
        starts = [n for n, rule in enumerate(rules) if rule.line in lines_with_code]
        paragraphs += [rules[a:b] for a, b in pairwise([0, *starts[1:], len(rules)])]
    return paragraphs


def _quote(rule: Rule) -> Line:
    return Line(comment(f"Line {rule.line}: {rule.text}"), source_lines=[rule.line])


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

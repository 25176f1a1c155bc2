"""The statements of a kernel, under the rules that they come from."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from alucc.ca.circuit.encoding import KERNEL_WORDS
from alucc.ca.circuit.kernels import Kernel
from alucc.ca.circuit.operations import AND, OR, XOR
from alucc.ca.front.automaton import Rule
from alucc.emit.body import BodyWriter
from alucc.emit.expression import Expression, infix
from alucc.emit.statements import BLANK, Comment, Origin, Statement
from alucc.ir.graph import Node

_SYMBOLS = {AND: "&", OR: "|", XOR: "^"}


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


def with_rules_quoted(
    kernels: list[Kernel], statements: list[Statement]
) -> list[Statement]:
    """Put each rule above the first statement that comes from it or a later one."""
    waiting = _paragraphs(kernels, {each.origin.nodes[0].line for each in statements})[
        ::-1
    ]
    lines: list[Statement] = []
    for statement in [*statements, None]:
        quotes: list[Statement] = []
        while waiting and (
            not statement or waiting[-1][0].line <= statement.origin.nodes[0].line
        ):
            quotes += map(_quote, waiting.pop())
        lines += [BLANK, *quotes] if quotes else []
        lines += [statement] if statement else []
    return lines


def _paragraphs(kernels: list[Kernel], lines_with_code: set[int]) -> list[list[Rule]]:
    """A rule whose code has merged with that of others is quoted along with them."""
    paragraphs = []
    for rules in (kernel.phase.rules for kernel in kernels if kernel.phase.rules):
        starts = [n for n, rule in enumerate(rules) if rule.line in lines_with_code]
        paragraphs += [rules[a:b] for a, b in pairwise([0, *starts[1:], len(rules)])]
    return paragraphs


def _quote(rule: Rule) -> Statement:
    return Comment(f"Line {rule.line}: {rule.text}", Origin(lines=[rule.line]))

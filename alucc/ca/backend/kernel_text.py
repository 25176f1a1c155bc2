"""The statements of a kernel, under the counts and the rules that they carry out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from alucc.ca.circuit.encoding import KERNEL_WORDS
from alucc.ca.circuit.kernels import Kernel
from alucc.ca.circuit.labels import label_of
from alucc.ca.circuit.operations import AND, OR, XOR
from alucc.ca.circuit.sections import Section
from alucc.emit.body import BodyWriter
from alucc.emit.expression import Expression, infix
from alucc.emit.statements import BLANK, Assign, Comment, Origin, Statement
from alucc.ir.graph import Node

_SYMBOLS = {AND: "&", OR: "|", XOR: "^"}
# Black takes a millisecond or two to break a line, so larger kernels get short ones.
_LARGE_KERNEL = 2000


class KernelWriter(BodyWriter):
    """Spells the gates. A back end adds complements, shifts and constants.

    Where the nodes are copies, `origins` has the kernel's node for each.
    """

    def __init__(
        self,
        nodes: Sequence[Node],
        results: Iterable[Node],
        given: Mapping[Node, str],
        origins: Mapping[Node, Node] | None = None,
    ) -> None:
        self.results = list(results)
        self.origins = origins or {}
        self.exports: set[Node] = set()
        if len(nodes) > _LARGE_KERNEL:
            self.max_operations = 1
        super().__init__(nodes, self.results, given, KERNEL_WORDS)

    def body(self, kernels: list[Kernel]) -> tuple[list[Statement], list[Expression]]:
        """The statements of kernels that run as one, and then each new plane."""
        for kernel in kernels:
            self.exports.update(kernel.results)
            for section in kernel.sections:
                operands = {arg for node in section.nodes for arg in node.args}
                self.exports |= operands.difference(section.nodes)
        statements = [
            each._replace(origin=Origin([*map(self.origin, each.origin.nodes)]))
            for each in self.write()
        ]
        planes = [self.expression(result) for result in self.results]
        # A rule that only hands a plane on gets a statement too.
        handovers: list[Statement] = []
        for section in kernels[-1].sections:
            if section.rules and section.plane is not None and not section.nodes:
                name = self.names.take(f"new_{section.name}")
                origin = Origin(lines=[rule.line for rule in section.rules])
                handover = Assign(name, planes[section.plane], origin=origin)
                handovers += [*_heading(section), handover]
                planes[section.plane] = Expression(name)
        return with_rules_quoted(kernels, statements, handovers), planes

    def origin(self, node: Node) -> Node:
        return self.origins.get(node, node)

    def spell(self, node: Node) -> Expression:
        left, right = map(self.expression, node.args)
        return infix(left, _SYMBOLS[node.op], right)

    def needs_variable(self, node: Node) -> bool:
        """Each section's code stays under its heading."""
        origin = self.origin(node)
        return (
            label_of(origin.name).is_notable
            or origin in self.exports
            or super().needs_variable(node)
        )

    def statement(self, node: Node) -> Statement:
        value = self.spell(node)
        return Assign(
            self.assign(node), value, note=label_of(self.origin(node).name).note
        )


def with_rules_quoted(
    kernels: list[Kernel], statements: list[Statement], ending: Sequence[Statement] = ()
) -> list[Statement]:
    """Put each section's heading above its statements.

    `ending` takes the place of the last kernel's sections that have no nodes.
    """
    sections = [section for kernel in kernels for section in kernel.sections]
    places = {node: n for n, each in enumerate(sections) for node in each.nodes}
    by_section: dict[int, list[Statement]] = defaultdict(list)
    place = 0
    for statement in statements:
        # A loop may share a statement with an earlier phase, or load for a later one.
        if (node := statement.origin.nodes[0]).args:
            place = max(place, places[node])
        by_section[place].append(statement)
    lines: list[Statement] = []
    for place, section in enumerate(sections):
        is_last = place >= len(sections) - len(kernels[-1].sections)
        if section.nodes or not (ending and is_last):
            lines += [*_heading(section), *by_section[place]]
    return [*lines, *ending]


def _heading(section: Section) -> list[Statement]:
    comments: list[Statement] = [
        Comment(f"Line {rule.line}: {rule.text}", Origin(lines=[rule.line]))
        for rule in section.rules
    ]
    if section.remark:
        comments.append(Comment(section.remark))
    return [BLANK, *comments] if comments else []

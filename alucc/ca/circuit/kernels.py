"""Cuts the finished graph into one kernel for each phase that can change a cell."""

from typing import NamedTuple

from alucc.ca.circuit.encoding import Encoding, identifier
from alucc.ca.circuit.operations import SHIFT
from alucc.ca.circuit.sections import Section, find_sections
from alucc.ca.front.automaton import Automaton, Offset, Phase
from alucc.emit.names import Names
from alucc.ir.graph import Graph, Node


class Kernel(NamedTuple):
    """`reach` is how far in from a border its results are spoiled: across, and down."""

    name: str
    phase: Phase
    nodes: list[Node]
    results: list[Node]
    reach: Offset
    sections: list[Section]

    @property
    def until_still(self) -> bool:
        """Whether it runs again until it changes nothing. `reach` is that of one run."""
        return self.phase.until_still


def find_kernels(
    automaton: Automaton, encoding: Encoding, graph: Graph
) -> list[Kernel]:
    """There is always at least one, though it may do nothing."""
    names = Names()
    kernels = []
    for number, phase in enumerate(automaton.phases):
        results = [graph.outputs[str(port)] for port in encoding.ports(number)]
        sections = find_sections(automaton, encoding, phase, results)
        nodes = [node for section in sections for node in section.nodes]
        name = names.take(identifier(phase.name or "", str(number + 1)))
        reach = _reach(nodes, results, axis=0), _reach(nodes, results, axis=1)
        kernels.append(Kernel(name, phase, nodes, results, reach, sections))
    return [kernel for kernel in kernels if kernel.phase.rules] or kernels[:1]


def combined_reach(reaches: list[Offset]) -> Offset:
    return sum(across for across, _ in reaches), sum(down for _, down in reaches)


def greatest_reach(reaches: list[Offset]) -> Offset:
    return max(across for across, _ in reaches), max(down for _, down in reaches)


def _reach(nodes: list[Node], results: list[Node], axis: int) -> int:
    """A shift brings in unknown bits on one side, and pushes some out on the other."""
    spoiled: dict[Node, tuple[int, int]] = {}
    for node in nodes:
        before = max((spoiled[arg][0] for arg in node.args), default=0)
        after = max((spoiled[arg][1] for arg in node.args), default=0)
        distance = node.value[axis] if node.op is SHIFT else 0
        spoiled[node] = max(0, before - distance), max(0, after + distance)
    return max(max(spoiled[result]) for result in results)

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
        reach = _reach(nodes, results)
        kernels.append(Kernel(name, phase, nodes, results, reach, sections))
    return [kernel for kernel in kernels if kernel.phase.rules] or kernels[:1]


def combined_reach(reaches: list[Offset]) -> Offset:
    return sum(across for across, _ in reaches), sum(down for _, down in reaches)


def _reach(nodes: list[Node], results: list[Node]) -> Offset:
    """A shift brings in unknown bits on one side, and pushes some out on the other."""
    # How many cells are unknown at the left, the right, the top and the bottom.
    spoiled: dict[Node, tuple[int, ...]] = {}
    for node in nodes:
        sides = first = spoiled[node.args[0]] if node.args else (0, 0, 0, 0)
        if node.op is SHIFT:
            (left, right, top, bottom), (dx, dy) = first, node.value
            sides = tuple(
                max(0, n) for n in (left - dx, right + dx, top - dy, bottom + dy)
            )
        elif node.args and (second := spoiled[node.args[-1]]) != first:
            sides = tuple(map(max, first, second))
        spoiled[node] = sides
    ends = [spoiled[result] for result in results]
    return max(max(end[:2]) for end in ends), max(max(end[2:]) for end in ends)

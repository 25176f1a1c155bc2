"""Turns kernels over whole planes into loops that each compute one row at a time.

In a loop, a shift up or down is a load from another row, so a plane that is wanted on
several rows is computed for each. Phases share a loop where that costs less than
storing the planes and loading them again.
"""

import itertools
from collections import defaultdict
from typing import NamedTuple

from alucc.ca.circuit.kernels import Kernel
from alucc.ca.circuit.operations import SHIFT, direction, shifted
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node

# What it costs, in operations, to store one plane's word.
_STORE_COST = 3
_MAX_SHARED_PHASES = 3


class RowLoop(NamedTuple):
    """`origins` has the loop's nodes, in order, each with the node that it stands for.

    An input's value is a plane and a number of rows down.
    """

    kernels: list[Kernel]
    origins: dict[Node, Node]
    results: list[Node]

    @property
    def cost(self) -> int:
        return len(self.origins) + _STORE_COST * len(self.results)


def plan_loops(kernels: list[Kernel]) -> list[RowLoop]:
    loops: list[RowLoop] = []
    for kernel in kernels:
        loop = _row_loop([kernel])
        if loops and len(loops[-1].kernels) < _MAX_SHARED_PHASES:
            shared = _row_loop([*loops[-1].kernels, kernel])
            if shared.cost <= loops[-1].cost + loop.cost:
                loops.pop()
                loop = shared
        loops.append(loop)
    return loops


def _row_loop(kernels: list[Kernel]) -> RowLoop:
    nodes = [node for kernel in kernels for node in kernel.nodes]
    fed_by = {
        node: earlier.results[node.value.plane]
        for earlier, kernel in itertools.pairwise(kernels)
        for node in kernel.nodes
        if node.op is INPUT and node.value.plane is not None
    }
    wanted: dict[Node, set[int]] = defaultdict(set)
    for result in kernels[-1].results:
        wanted[result].add(0)
    for node in reversed(nodes):
        down = node.value[1] if node.op is SHIFT else 0
        for arg in [fed_by[node]] if node in fed_by else node.args:
            wanted[arg].update(dy + down for dy in wanted[node])

    graph = Graph()
    copies: dict[tuple[Node, int], Node] = {}
    origins: dict[Node, Node] = {}
    for node in nodes:
        for dy in sorted(wanted[node]):
            name = node.value.name if node.op is INPUT else node.name
            graph.line, graph.name = node.line, name + direction(0, dy)
            if node in fed_by:
                copy = copies[fed_by[node], dy]
            elif node.op is CONSTANT:
                copy = graph.constant(node.value)
            elif node.op is INPUT:
                copy = graph.input((node.value.plane, dy))
            elif node.op is SHIFT:
                dx, down = node.value
                copy = shifted(graph, copies[node.args[0], dy + down], dx, 0)
            else:
                copy = graph.make(node.op, *[copies[arg, dy] for arg in node.args])
            copies[node, dy] = copy
            origins.setdefault(copy, node)
    return RowLoop(kernels, origins, [copies[node, 0] for node in kernels[-1].results])

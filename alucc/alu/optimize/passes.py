"""The table of passes for ALU code."""

from collections.abc import Iterator

from alucc.alu.optimize.operations import certain_fault
from alucc.alu.optimize.rules import (
    algebra,
    bounds,
    branches,
    division,
    folding,
    logic,
    ordering,
)
from alucc.alu.optimize.sums import SumCollector
from alucc.ir.graph import INPUT, Graph, Node
from alucc.ir.passes import DEAD_CODE, Pass
from alucc.ir.rewrite import Rewrites, Tick, no_tick, rewrite

# One rule's result is another's chance, so each pass keeps the rules before it.
_FOLDING = folding.rule
_ALGEBRA = Rewrites(_FOLDING, algebra.rule)
_BOUNDS = Rewrites(_ALGEBRA, bounds.rule)
_DIVISION = Rewrites(_BOUNDS, division.rule)
_IDIOMS = Rewrites(_DIVISION, ordering.rule, logic.rule)
ALL_RULES = Rewrites(_IDIOMS, branches.rule)


def _checks_first(graph: Graph) -> Iterator[Node]:
    """The live nodes, with each check as early as its operand and its turn allow."""
    nodes = graph.live_nodes()
    checks = [node for node in reversed(nodes) if node.op.is_check]
    placed = set()
    for node in nodes:
        if not node.op.is_check:
            placed.add(node)
            yield node
        while checks and checks[-1].args[0] in placed:
            placed.add(checks[-1])
            yield checks.pop()


def _analyze_ranges(graph: Graph, tick: Tick = no_tick) -> Graph:
    return rewrite(graph, _BOUNDS, nodes=_checks_first(graph), tick=tick)


def collect_sums(graph: Graph, tick: Tick = no_tick) -> Graph:
    return SumCollector(_DIVISION).collect(graph, tick)


def remove_dead_code(graph: Graph) -> Graph:
    """Drops what no result needs, and all but the inputs after a certain fault."""
    if fault := certain_fault(graph):
        reached = Graph()
        reached.nodes = [
            node
            for node in graph.nodes
            if node.index <= fault.index or node.op is INPUT
        ]
        reached.outputs = dict.fromkeys(graph.outputs, fault)
        graph = reached
    return DEAD_CODE.run(graph)


PASSES = [
    Pass("constant-folding", lambda graph: rewrite(graph, _FOLDING)),
    Pass("algebra", lambda graph: rewrite(graph, _ALGEBRA)),
    # After algebra, which gives equal values the same shape.
    Pass("value-numbering", lambda graph: rewrite(graph, _ALGEBRA, intern=True)),
    # After value numbering, so that one check speaks for every use of a value.
    Pass("range-analysis", _analyze_ranges),
    # After ranges have shown where truncation is floor.
    Pass("division-folding", lambda graph: rewrite(graph, _DIVISION)),
    # After the rules that remove what stands between the parts of a sum.
    Pass("collect-sums", collect_sums),
    # After sums, which show each comparison whole.
    Pass("idioms", lambda graph: rewrite(graph, _IDIOMS, nodes=graph.live_nodes())),
    # Late, since a choice hides its arithmetic from the other rules.
    Pass("flags-to-if", lambda graph: rewrite(graph, ALL_RULES)),
    Pass("dead-code", remove_dead_code),
]


def simplified(lowered: Graph, tick: Tick = no_tick) -> Graph:
    """Every node, after all the rules but those that make `if`."""
    return rewrite(lowered, _DIVISION, intern=True, tick=tick)


def arithmetic_of(lowered: Graph, register: str, tick: Tick = no_tick) -> Graph:
    """What decides one register and the faults, simplified but still free of `if`."""
    graph = _analyze_ranges(simplified(lowered, tick), tick)
    graph.outputs = {register: graph.outputs[register]}
    return remove_dead_code(collect_sums(graph, tick))

"""The table of passes for ALU code."""

from collections.abc import Iterator

from alucc.alu.front.syntax import Program
from alucc.alu.optimize.lowering import lower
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
from alucc.ir.graph import INPUT, Graph, Node, live_among
from alucc.ir.passes import Pass
from alucc.ir.ranges import EVERYTHING, Range
from alucc.ir.rewrite import Rewrites, RewritingGraph, Tick, no_tick, rewrite

# One rule's result is another's chance, so each pass keeps the rules before it.
_FOLDING = folding.rule
_ALGEBRA = Rewrites(_FOLDING, algebra.rule)
_BOUNDS = Rewrites(_ALGEBRA, bounds.rule)
_DIVISION = Rewrites(_BOUNDS, division.rule)
ALL_RULES = Rewrites(_DIVISION, ordering.rule, logic.rule, branches.rule)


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


def _analyze_ranges(graph: Graph) -> Graph:
    return rewrite(graph, _BOUNDS, nodes=_checks_first(graph))


def collect_sums(graph: Graph, tick: Tick = no_tick) -> Graph:
    return SumCollector(_DIVISION).collect(graph, list(_checks_first(graph)), tick)


def find_idioms(graph: Graph) -> Graph:
    return rewrite(graph, ALL_RULES, nodes=graph.live_nodes())


def remove_dead_code(graph: Graph) -> Graph:
    """Drops what no result needs, and all but the inputs after a certain fault."""
    nodes, outputs = graph.nodes, graph.outputs
    if fault := certain_fault(graph):
        nodes = [n for n in nodes if n.index <= fault.index or n.op is INPUT]
        outputs = dict.fromkeys(outputs, fault)
    return graph.part(live_among(nodes, outputs.values()), outputs)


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
    # After sums, which show each comparison whole, and late, since a choice hides its
    # arithmetic from the other rules.
    Pass("flags-to-if", find_idioms),
    Pass("dead-code", remove_dead_code),
]


def optimized(program: Program) -> Graph:
    """What PASSES give, without the stages: a pass does all that the one before it does."""
    graph = simplified_program(program, EVERYTHING)
    for step in collect_sums, find_idioms, remove_dead_code:
        graph.finish()
        graph = step(graph)
    graph.finish()
    return graph


def simplified_program(program: Program, inputs: Range, tick: Tick = no_tick) -> Graph:
    """`simplified`, without the lowered graph in between."""
    return lower(program, inputs, tick, into=RewritingGraph(_DIVISION)).graph


def simplified(lowered: Graph, tick: Tick = no_tick) -> Graph:
    """Every node, after all the rules but those that make `if`."""
    return rewrite(lowered, _DIVISION, intern=True, tick=tick)


def arithmetic_of(lowered: Graph, register: str, tick: Tick = no_tick) -> Graph:
    """What decides one register and the faults, simplified but still free of `if`."""
    return deciding(simplified(lowered, tick), register, tick)


def deciding(graph: Graph, register: str, tick: Tick = no_tick) -> Graph:
    """`arithmetic_of` a simplified graph, which it uses up."""
    graph.outputs = {register: graph.outputs[register]}
    graph.finish()
    return remove_dead_code(collect_sums(graph, tick))

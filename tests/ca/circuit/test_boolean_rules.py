from itertools import product

import numpy as np
import pytest

from alucc.ca.circuit import boolean_rules
from alucc.ca.circuit.operations import AND, NOT, OR, SHIFT, XOR, shifted
from alucc.ir.graph import Graph
from tests.ca.circuit.planes import evaluate

OFFSETS = [(1, 0), (-1, 0), (2, -1)]
RULES = [(op, each) for op, group in boolean_rules.rule.by_op.items() for each in group]


def operands(graph):
    """Two planes and the constants, each gate on those, and more gates on complements."""
    a, b = graph.input("a"), graph.input("b")
    simple = [a, b, graph.make(NOT, a), graph.make(NOT, b)]
    gates = [
        graph.make(op, *pair)
        for op in (AND, OR, XOR)
        for pair in product(simple, repeat=2)
    ]
    shifts = [shifted(graph, a, *offset) for offset in OFFSETS]
    return [graph.constant(0), graph.constant(1), *simple, *gates, *shifts]


@pytest.mark.parametrize(
    ("op", "rule"), RULES, ids=[f"{op}-{rule.__name__}" for op, rule in RULES]
)
def test_a_rule_fires_and_keeps_the_value(op, rule):
    graph = Graph()
    nodes = operands(graph)
    pairs = []
    for arguments in product(nodes, *{NOT: [], SHIFT: [OFFSETS]}.get(op, [nodes])):
        if simpler := rule(graph, *arguments):
            plain = (
                shifted(graph, arguments[0], *arguments[1])
                if op is SHIFT
                else graph.make(op, *arguments)
            )
            pairs.append((plain, simpler))
    a, b = np.random.default_rng(1).integers(0, 2, (2, 31, 29), dtype=bool)
    planes = evaluate(graph, {"a": a, "b": b})
    assert pairs
    assert all(np.array_equal(planes[old], planes[new]) for old, new in pairs)

from itertools import product

import numpy as np

from alucc.ca.circuit.decisions import Decisions
from alucc.ir.graph import Graph
from tests.ca.circuit.planes import evaluate


def test_every_decision_on_three_bits():
    graph = Graph()
    bits, decisions = tuple(map(graph.input, range(3))), Decisions(graph)
    circuits = {}
    for wanted in product([True, False, None], repeat=8):
        yes = frozenset(n for n in range(8) if wanted[n] is True)
        no = frozenset(n for n in range(8) if wanted[n] is False)
        circuits[wanted] = decisions.decide(bits, yes, no)
    planes = evaluate(graph, {n: np.arange(8) >> n & 1 == 1 for n in range(3)})
    for wanted, circuit in circuits.items():
        answers = zip(wanted, planes[circuit].tolist(), strict=True)
        assert all(want in (None, got) for want, got in answers)

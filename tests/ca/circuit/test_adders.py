import numpy as np
import pytest

from alucc.ca.circuit.adders import count_neighbors
from alucc.ca.circuit.labels import Label
from alucc.ca.compiler import check_automaton
from alucc.diagnostics import Source
from alucc.ir.graph import Graph
from tests.ca.circuit.planes import evaluate
from tests.ca.random_automata import with_states


@pytest.mark.parametrize(
    ("neighborhood", "size"),
    [
        ("moore", 8),
        ("moore 2", 24),
        ("moore 3", 48),
        ("von_neumann", 4),
        ("von_neumann 2", 12),
        ("von_neumann 3", 24),
        ("hex", 6),
        ("hex 2", 18),
        ("hex 3", 36),
    ],
)
def test_every_count_is_reached_and_right(neighborhood, size):
    source = Source("rules.ca", with_states(1, f"neighborhood {neighborhood}"))
    offsets, graph = check_automaton(source).neighborhood, Graph()
    total = count_neighbors(graph, graph.input("cells"), offsets, Label("count"))
    cells = np.random.default_rng(1).random((50, 400)) < np.linspace(0, 1, 400)
    planes = evaluate(graph, {"cells": cells})
    counts = sum(planes[bit] << place for place, bit in enumerate(total.bits))
    expected = sum(np.roll(cells, (-dy, -dx), (0, 1)).astype(int) for dx, dy in offsets)
    assert np.array_equal(counts - (cells & total.includes_self), expected)
    assert set(expected.flat) == set(range(size + 1))

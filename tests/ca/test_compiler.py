from random import Random

import numpy as np
import pytest

from alucc.ca import compiler
from alucc.ca.catalog.lookup import find_rules
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.kernels import find_kernels
from alucc.ca.compiler import compile_automaton
from alucc.diagnostics import Source
from alucc.ir.passes import verify
from alucc.ir.printer import format_stages
from tests.ca.random_automata import assert_steps_agree, load, random_rows, random_rules


def test_the_graph_after_each_pass(snapshot):
    stages = compile_automaton(find_rules("sea_cucumbers")).stages
    snapshot("tests/snapshots/ca_passes.txt", format_stages(stages))


@pytest.mark.parametrize("seed", range(20))
def test_each_pass_leaves_a_whole_graph(seed):
    source = Source("rules.ca", random_rules(Random(seed), wraps=seed % 2))
    graphs = [stage.graph for stage in compile_automaton(source).stages]
    for graph in graphs:
        verify(graph)
        assert graph.outputs.keys() == graphs[0].outputs.keys()
    assert len(graphs[-1].nodes) <= len(graphs[-2].nodes)


@pytest.mark.parametrize("seed", range(20))
def test_no_pass_makes_a_phase_reach_further(seed):
    source = Source("rules.ca", random_rules(Random(seed), wraps=seed % 2))
    compilation = compile_automaton(source)
    automaton, stages = compilation.automaton, compilation.stages
    reaches = [
        [kernel.reach for kernel in find_kernels(automaton, Encoding(automaton), graph)]
        for _, graph in stages
    ]
    assert np.diff(reaches, axis=0).max() <= 0


@pytest.mark.parametrize(
    ("name", "most"),
    [("life", 25), ("B36/S23", 27), ("sea_cucumbers", 12), ("rule110", 6)],
)
def test_a_step_takes_few_operations(name, most):
    lowered, *_, last = (
        sum(bool(node.args) for node in stage.graph.nodes)
        for stage in compile_automaton(find_rules(name)).stages
    )
    assert last <= most < lowered


def test_a_large_graph_gets_one_pass(monkeypatch):
    monkeypatch.setattr(compiler, "_LARGE_GRAPH", 0)
    for seed in range(10):
        random = Random(seed)
        source = Source("rules.ca", random_rules(random, wraps=seed % 2))
        assert len(compile_automaton(source).stages) == 2
        automaton, module = load(source)
        rows = random_rows(random, len(automaton.states), 9, 7)
        assert_steps_agree(automaton, module, rows, steps=2)

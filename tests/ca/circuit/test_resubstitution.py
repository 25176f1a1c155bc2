from random import Random

import numpy as np
import pytest

from alucc.ca.catalog.lookup import find_rules
from alucc.ca.circuit import terms
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.kernels import find_kernels
from alucc.ca.circuit.netlist import Gate, Netlist
from alucc.ca.circuit.operations import SHIFT
from alucc.ca.circuit.truth_tables import gate_table, tabulate
from alucc.ca.compiler import compile_automaton
from alucc.diagnostics import Source
from alucc.ir.graph import INPUT
from tests.ca.circuit.planes import evaluate, random_planes
from tests.ca.random_automata import random_rules, random_rulestring, with_states

NAMED = ["life", "wireworld", "brians_brain", "sand", "lumber", "B36/S23", "B2/S/C25"]


def check_resubstitution(random, source=None):
    """Outputs keep their planes, and no phase grows or reaches further."""
    source = source or Source("rules.ca", random_rules(random, random.random() < 0.5))
    compilation = compile_automaton(source)
    automaton, encoding = compilation.automaton, Encoding(compilation.automaton)
    graphs = [stage.graph for stage in compilation.stages[-2:]]
    _, inputs = random_planes(random, automaton)
    before, after = (evaluate(graph, inputs) for graph in graphs)
    kernels = [find_kernels(automaton, encoding, graph) for graph in graphs]
    for old, new in zip(*kernels, strict=True):
        assert len(new.nodes) <= len(old.nodes)
        assert np.all(np.array(new.reach) <= old.reach)
        for a, b in zip(old.results, new.results, strict=True):
            assert np.array_equal(before[a], after[b])
    return graphs[-1]


def test_random_rules():
    graphs = [check_resubstitution(Random(seed)) for seed in range(25)]
    assert sum("rebuilt_from_other_gates" in graph.fired for graph in graphs) > 5
    assert any("rebuilt_from_truth_tables" in graph.fired for graph in graphs)


@pytest.mark.parametrize("name", NAMED)
def test_named_rules(name):
    check_resubstitution(Random(1), find_rules(name))


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("B2-a/S12", 55),
        ("B3/S2-i34q", 55),
        (random_rulestring(Random(1), "isotropic"), 180),
    ],
    ids=["just_friends", "tlife", "random"],
)
def test_isotropic_rules_are_rebuilt(name, most):
    graph = check_resubstitution(Random(1), find_rules(name))
    assert graph.fired["rebuilt_from_truth_tables"] == 1
    assert len(graph.nodes) <= most


@pytest.mark.parametrize("effort", [0, 1, 3000, 6000])
def test_it_can_stop_at_any_point(monkeypatch, effort):
    monkeypatch.setattr(terms, "_EFFORT", effort)
    for name in "life", "B2-a/S12":
        check_resubstitution(Random(1), find_rules(name))


def test_a_phase_with_too_many_cases_is_copied():
    text = with_states(2, "neighborhood moore 2", "s0 -> s1 if count(s1) == 3")
    assert not check_resubstitution(Random(1), Source("rules.ca", text)).fired


def test_a_rare_case_is_not_lost():
    """One neighborhood in 2 ** 15, which a random grid hardly has."""
    rows = ["s1 s1 s1 s1 s1"] * 3
    text = with_states(2, f"{' / '.join(rows)} -> s0 _ _ _ _{' / _ _ _ _ _' * 2}")
    graph = compile_automaton(Source("rules.ca", text)).stages[-1].graph
    (port,) = (node.value for node in graph.nodes if node.op is INPUT)
    (result,) = graph.outputs.values()
    cells = np.pad(np.ones((3, 5), bool), 1)
    assert np.argwhere(evaluate(graph, {port: cells})[result] != cells).tolist() == [
        [1, 1]
    ]


@pytest.mark.parametrize("name", NAMED)
def test_rules_read_only_facts_about_a_count(name):
    compilation = compile_automaton(find_rules(name))
    automaton, encoding = compilation.automaton, Encoding(compilation.automaton)
    for kernel in find_kernels(automaton, encoding, compilation.stages[-1].graph):
        cases = tabulate(automaton, encoding, kernel.phase, kernel.nodes)
        netlist = Netlist(kernel.nodes, kernel.results, cases)
        rules = set(netlist.gates) - netlist.facts - netlist.adders
        assert bool(netlist.adders) == (name != "sand")
        assert not {arg for gate in rules for arg in gate.args} & netlist.adders


def test_every_term_that_is_found_fits():
    random, every_case, sizes = Random(1), (1 << 24) - 1, set()
    for _ in range(300):
        tables = {Gate(SHIFT, [], None): random.getrandbits(24) for _ in range(6)}
        target, care = random.getrandbits(24), (1 << random.randint(1, 14)) - 1
        most = random.randrange(4)
        for term in [*terms.Search().equivalents(target, care, tables, most)][:20]:
            made = {}
            top = terms.built(term, None, made)
            for gate in made.values():
                operands = [tables[arg] for arg in gate.args]
                tables[gate] = gate_table(gate.op, 0, operands, every_case)
            assert tables[top] & care == target & care
            assert len(made) <= most
            sizes.add(len(made))
    assert sizes == {0, 1, 2, 3}

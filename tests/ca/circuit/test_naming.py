"""Each name is read as a person would read it, and held to what its node computes."""

import re
from random import Random

import numpy as np
import pytest

from alucc.ca.catalog.lookup import bundled_names, find_rules
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.kernels import find_kernels
from alucc.ca.compiler import compile_automaton
from alucc.ca.front.interpreter import outcome
from alucc.diagnostics import Source
from tests.ca.circuit.planes import evaluate, random_planes
from tests.ca.random_automata import random_rules

BITS = {
    "ones": 1,
    "twos": 2,
    "fours": 4,
    "eights": 8,
    "sixteens": 16,
    "thirty_twos": 32,
}
PLACE = r"(?:_(?:([2-9])_)?(above|below))?(?:_(?:([2-9])_)?(left|right))?"


def listed(words):
    """The numbers that the end of a count's name says, or None."""
    every = set(range(49))
    if bit := BITS.get(words.removeprefix("not_")):
        return {n for n in every if bool(n & bit) == (words in BITS)}
    if words in ("odd", "even"):
        return {n for n in every if n % 2 == (words == "odd")}
    if match := re.fullmatch(r"not_(\d+)|neither_(\d+)_nor_(\d+)", words):
        return every - {int(n) for n in match.groups() if n}
    runs = [
        run.split("_to_") for run in words.replace("or_more", "to_48").split("_or_")
    ]
    if all(end.isdigit() for run in runs for end in run):
        return {n for run in runs for n in range(int(run[0]), int(run[-1]) + 1)}
    return None


def said_by(name, automaton, phase, cells):
    """The plane that a name promises, or None if it is not about states or counts."""
    names = [state.name for state in automaton.states]
    state = "|".join(names)
    if match := re.fullmatch(rf"({state})(?:_or_({state}))?", name):
        return np.isin(cells, [names.index(each) for each in match.groups() if each])
    if match := re.fullmatch(rf"(?:not|neither)_({state})(?:_nor_({state}))?", name):
        return ~np.isin(cells, [names.index(each) for each in match.groups() if each])
    if match := re.fullmatch(r"(?:(.+)_)?count_(.+)", name):
        counted = match[1] and said_by(match[1], automaton, phase, cells)
        if not match[1]:
            counted = np.isin(cells, [*phase.counted[0]])
        if counted is not None and (numbers := listed(match[2])):
            around = (
                np.roll(counted, (-y, -x), (0, 1)) for x, y in automaton.neighborhood
            )
            return np.isin(sum(around), [*numbers])
    stem, down, side, across, way = re.fullmatch(f"(.+?){PLACE}", name).groups()
    if stem != name and (plane := said_by(stem, automaton, phase, cells)) is not None:
        dy = int(down or 1) * {"above": 1, "below": -1, None: 0}[side]
        dx = int(across or 1) * {"left": 1, "right": -1, None: 0}[way]
        return np.roll(plane, (dy, dx), (0, 1))
    return None


def check_names(random, source=None, optimize=True):
    """Returns how many names it held to their planes."""
    source = source or Source("rules.ca", random_rules(random, random.random() < 0.5))
    compilation = compile_automaton(source, optimize=optimize)
    automaton, graph = compilation.automaton, compilation.stages[-1].graph
    encoding = Encoding(automaton)
    cells, inputs = random_planes(random, automaton)
    planes, checked = evaluate(graph, inputs), 0
    names = [state.name for state in automaton.states]

    def cell(x, y):
        return cells[y % cells.shape[0], x % cells.shape[1]]

    for kernel in find_kernels(automaton, encoding, graph):
        for node in (node for node in kernel.nodes if node.args):
            said = said_by(node.name, automaton, kernel.phase, cells)
            if said is not None:
                assert np.array_equal(planes[node], said), node.name
                checked += 1
            elif node.name.startswith("kept_"):
                port = encoding.ports(0)[encoding.plane_names.index(node.name[5:])]
                stays = inputs[port] & planes[kernel.results[port.plane]]
                assert np.array_equal(planes[node], stays), node.name
            elif change := re.fullmatch(
                rf"(?!no_)(.+)_to_({'|'.join(names)})", node.name
            ):
                before = said_by(change[1], automaton, kernel.phase, cells)
                assert before is None or before[planes[node]].all(), node.name
                for y, x in np.argwhere(planes[node])[:20]:
                    after = outcome(automaton, kernel.phase, cell, x, y)
                    assert names[after] == change[2], node.name
                checked += 1
    return checked


@pytest.mark.parametrize(
    "name", [*bundled_names(), "B2-a/S12", "B34/S12/C5", "B2/S34H"]
)
def test_names_in_named_rules(name):
    assert check_names(Random(1), find_rules(name))


@pytest.mark.parametrize("optimize", [True, False])
def test_names_in_random_rules(optimize):
    assert sum(check_names(Random(seed), None, optimize) for seed in range(20)) > 150

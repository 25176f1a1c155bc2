"""Evaluates graphs on small tori, with NumPy."""

import numpy as np

from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.operations import AND, NOT, OR, SHIFT, XOR, Port
from alucc.ir.graph import CONSTANT, INPUT

_OPERATIONS = {AND: np.logical_and, OR: np.logical_or, XOR: np.logical_xor}
_OPERATIONS[NOT] = np.logical_not


def evaluate(graph, inputs):
    """Each node's plane, given the plane for each input's key."""
    shape = next(iter(inputs.values())).shape
    planes = {}
    for node in graph.nodes:
        args = [planes[arg] for arg in node.args]
        if node.op is CONSTANT:
            planes[node] = np.full(shape, bool(node.value))
        elif node.op is INPUT:
            planes[node] = inputs[node.value]
        elif node.op is SHIFT:
            planes[node] = np.roll(*args, np.negative(node.value), axis=(1, 0))
        else:
            planes[node] = _OPERATIONS[node.op](*args)
    return planes


def random_planes(random, automaton):
    """A grid, whose states grow commoner and rarer across it, and each port's plane."""
    generator, encoding = np.random.default_rng(random.getrandbits(32)), Encoding(
        automaton
    )
    weights = generator.random((len(automaton.states), 12)).repeat(8, axis=1) ** 2
    cells = (generator.random((48, *weights.shape)) * weights).argmax(axis=1)
    inside = (cells != automaton.edge) | (generator.random(cells.shape) < 0.5)
    codes, planes = np.array(encoding.codes)[cells], {}
    for number in range(len(automaton.phases)):
        planes[Port(number, None, "inside")] = inside
        planes |= {
            port: codes >> port.plane & 1 == 1 for port in encoding.ports(number)
        }
    return cells, planes

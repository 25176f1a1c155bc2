"""Evaluates graphs on small tori, with NumPy."""

import numpy as np

from alucc.ca.circuit.operations import AND, NOT, OR, SHIFT, XOR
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

"""Writes row loops as a list of gates, for rules that are too large to be code.

Numba's time grows faster than a function's size, so these get one fixed function that
reads the list. Each gate still works on many rows at once.
"""

import heapq

from alucc.ca.backend.kernel_text import with_rules_quoted
from alucc.ca.backend.numba.row_loops import RowLoop
from alucc.ca.circuit.operations import SHIFT
from alucc.emit.module import Module
from alucc.emit.statements import (
    Origin,
    Statement,
    Verbatim,
)
from alucc.ir.graph import CONSTANT, INPUT, Node, last_users

_LEGEND = """\
# These rules are too large to compile, so `_run_group` reads them from this list. A
# line has an operation, the variable that it sets, and operands. `old` takes a plane
# and a row offset, `shift` is `<<` or if negative `>>`, and `new` stores in a plane."""


def add_gate_list(module: Module, plans: list[list[RowLoop]]) -> None:
    lines: list[Statement] = []
    variables = 0
    for group, loop in [(n, loop) for n, loops in enumerate(plans) for loop in loops]:
        numbers = _variable_numbers(loop)
        variables = max(variables, 1 + max(numbers.values()))
        gates: list[Statement] = [
            Verbatim(_gate(node, numbers), origin=Origin([origin]))
            for node, origin in loop.origins.items()
        ]
        lines += [Verbatim(f"group {group}"), *with_rules_quoted(loop.kernels, gates)]
        lines += [
            Verbatim(
                f"new v{numbers[result]} {plane}", origin=Origin([loop.origins[result]])
            )
            for plane, result in enumerate(loop.results)
        ]
    # Rules hold no quotes, and a raw string keeps the escapes of what cannot be shown.
    opening, closing = Verbatim(f'{_LEGEND}\n_GATES = r"""'), Verbatim('"""')
    module.add([opening, *lines, closing, f"_VARIABLES = {variables}"])


def _gate(node: Node, numbers: dict[Node, int]) -> str:
    kind, operands = node.op.name, [f"v{numbers[arg]}" for arg in node.args]
    if node.op is INPUT:
        plane, dy = node.value
        kind, operands = ("inside", [dy]) if plane is None else ("old", [plane, dy])
    elif node.op is CONSTANT:
        operands.append(node.value)
    elif node.op is SHIFT:
        operands.append(node.value[0])
    return " ".join(map(str, [kind, f"v{numbers[node]}", *operands]))


def _variable_numbers(loop: RowLoop) -> dict[Node, int]:
    """A gate never sets one of its own operands: that loop would not be vectorized."""
    last_user = last_users(loop.origins)
    numbers: dict[Node, int] = {}
    free: list[int] = []
    taken = 0
    for node in loop.origins:
        numbers[node] = heapq.heappop(free) if free else taken
        taken = max(taken, numbers[node] + 1)
        for arg in set(node.args):
            if last_user[arg] is node and arg not in loop.results:
                heapq.heappush(free, numbers[arg])
    return numbers

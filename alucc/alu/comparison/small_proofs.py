"""Proves two nodes equal from the few nodes before them alone.

Anything earlier may be whatever its range allows. The two are taken as polynomials,
and unknowns with few values are fixed to each in turn until the difference is 0.
"""

from contextlib import suppress
from heapq import heappop, heappush
from typing import NamedTuple

from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.comparison.polynomials import Polynomial, Unknowns, total
from alucc.ir.graph import Node
from alucc.ir.rewrite import Tick


class _Try(NamedTuple):
    """How many nodes to open, how many of those may be shared, and how many cases."""

    # Two spellings of MONAD's chunk have about 25.
    nodes: int = 60
    shared: int = 0
    # Every value of two digits, and some more.
    cases: int = 150
    # Fixing a flag takes two cases, but forgets how it depends on the given values.
    fixes_only_given: bool = False


# Twelve shared nodes reach one chunk further back.
_TRIES = [_Try(), _Try(shared=12), _Try(shared=12, fixes_only_given=True)]
# Algebra on all of a short program, which is too slow to try for every node.
_LONG_TRY = _Try(nodes=400, shared=400, cases=1)


def are_equal(a: Node, b: Node, tick: Tick, at_length: bool) -> bool:
    """False proves nothing."""
    for attempt in _TRIES + [_LONG_TRY] * at_length:
        with suppress(TooHard):
            _prove(a, b, attempt, tick)
            return True
    return False


def _nodes_before(a: Node, b: Node, attempt: _Try) -> dict[Node, bool]:
    """In order, back to those that both are made from, with whether each is opened."""
    users = {a: {a}, b: {b}}
    pending = sorted((-node.index, node) for node in users)
    opened: set[Node] = set()
    shared_left = attempt.shared
    while pending and len(opened) < attempt.nodes:
        _, node = heappop(pending)
        if not node.args or (
            len(users[node]) > 1 and (shared_left := shared_left - 1) < 0
        ):
            continue
        opened.add(node)
        for arg in node.args:
            if arg not in users:
                heappush(pending, (-arg.index, arg))
            users.setdefault(arg, set()).update(users[node])
    return {node: node in opened for node in sorted(users, key=lambda n: n.index)}


def _prove(a: Node, b: Node, attempt: _Try, tick: Tick) -> None:
    nodes, unknowns = _nodes_before(a, b, attempt), Unknowns()
    pending: list[dict[int, int]] = [{}]
    for _ in range(attempt.cases):
        tick()
        fixed = unknowns.fixed = pending.pop()
        values: dict[Node, Polynomial] = {}
        for node, is_opened in nodes.items():
            if not is_opened:
                values[node] = unknowns.unknown(node, node.range)
            elif node.op.is_check:
                values[node] = values[node.args[0]]
            else:
                values[node] = unknowns.apply(node, *map(values.__getitem__, node.args))
        if gap := total((values[a], 1), (values[b], -1)):
            choices = [
                (high - low, number, range(low, high + 1))
                for number in unknowns.within(gap)
                for low, high in [unknowns.ranges[number]]
                if isinstance(low, int)
                and isinstance(high, int)
                and high - low < attempt.cases
                if not (attempt.fixes_only_given and unknowns.sources[number])
            ]
            if not choices:
                raise TooHard
            _, number, span = min(choices)
            pending += [{**fixed, number: value} for value in span]
        if not pending:
            return
    raise TooHard

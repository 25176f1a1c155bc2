"""Proves two nodes equal from the few nodes before them alone.

Anything earlier may be whatever its range allows. The two are taken as polynomials,
and unknowns with few values are fixed to each in turn until the difference is 0.
"""

from contextlib import suppress
from heapq import heappop, heappush

from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.comparison.polynomials import Polynomial, Unknowns, total
from alucc.ir.graph import Node
from alucc.ir.rewrite import Tick

# Two spellings of MONAD's chunk have about 25 nodes together.
_MOST_NODES = 60
# For each try: how many shared nodes are opened too, and whether to fix only given
# values. Twelve nodes reach one chunk back.
_TRIES = [(0, False), (12, False), (12, True)]
# Cases in one try: every value of two digits, and some more.
_MOST_CASES = 150


def are_equal(a: Node, b: Node, tick: Tick) -> bool:
    """False proves nothing."""
    for shared, only_given in _TRIES:
        with suppress(TooHard):
            _prove(a, b, _nodes_before(a, b, shared), only_given, tick)
            return True
    return False


def _nodes_before(a: Node, b: Node, shared_left: int) -> dict[Node, bool]:
    """In order, back to those that both are made from, with whether each is opened."""
    users = {a: {a}, b: {b}}
    pending = sorted((-node.index, node) for node in users)
    opened: set[Node] = set()
    while pending and len(opened) < _MOST_NODES:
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


def _prove(
    a: Node, b: Node, nodes: dict[Node, bool], only_given: bool, tick: Tick
) -> None:
    """Fixing a flag takes two cases, but forgets how it depends on the given values."""
    unknowns = Unknowns()
    pending: list[dict[int, int]] = [{}]
    for _ in range(_MOST_CASES):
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
                and high - low < _MOST_CASES
                if not (only_given and unknowns.sources[number])
            ]
            if not choices:
                raise TooHard
            _, number, span = min(choices)
            pending += [{**fixed, number: value} for value in span]
        if not pending:
            return
    raise TooHard

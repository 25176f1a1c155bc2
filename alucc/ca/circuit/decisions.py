"""Builds small circuits that tell one set of binary numbers from another."""

from functools import cache, lru_cache

from alucc.ca.circuit.operations import AND, NOT, OR, XOR
from alucc.ir.graph import Graph, Node

Numbers = frozenset[int]


class Decisions:
    """Builds each circuit once, and so each part that several have in common."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.decide = cache(self._decide)

    def _decide(self, bits: tuple[Node, ...], yes: Numbers, no: Numbers) -> Node:
        """1 where the number in `bits` is in `yes`, and 0 where it is in `no`.

        No other number can occur, so the others get whichever answer is cheapest.
        """
        if not yes or not no:
            return self._graph.constant(int(bool(yes)))
        make, decide = self._graph.make, self.decide
        splits = [
            (bits[i], bits[:i] + bits[i + 1 :], *_halves(yes, i), *_halves(no, i))
            for i in reversed(range(len(bits)))
        ]
        for _, rest, yes0, yes1, no0, no1 in splits:
            if yes0.isdisjoint(no1) and yes1.isdisjoint(no0):
                return decide(rest, yes0 | yes1, no0 | no1)
        for bit, rest, yes0, yes1, no0, no1 in splits:
            if not rest:
                return bit if yes1 else make(NOT, bit)
            if not yes0:
                return make(AND, bit, decide(rest, yes1, no1))
            if not no1:
                return make(OR, bit, decide(rest, yes0, no0))
            if not yes1:
                return make(AND, decide(rest, yes0, no0), make(NOT, bit))
            if not no0:
                return make(OR, decide(rest, yes1, no1), make(NOT, bit))
        for bit, rest, yes0, yes1, no0, no1 in splits:
            if yes0.isdisjoint(yes1) and no0.isdisjoint(no1):
                return make(XOR, bit, decide(rest, yes0 | no1, no0 | yes1))
        bit, rest, yes0, yes1, no0, no1 = splits[0]
        if_clear, if_set = decide(rest, yes0, no0), decide(rest, yes1, no1)
        return make(XOR, if_clear, make(AND, bit, make(XOR, if_clear, if_set)))


@lru_cache(maxsize=1 << 12)
def _halves(numbers: Numbers, index: int) -> tuple[Numbers, Numbers]:
    """The numbers whose bit is 0, and those where it is 1, all with that bit cut out."""
    halves: tuple[list[int], list[int]] = [], []
    for number in numbers:
        above, below = divmod(number, 1 << index)
        halves[above & 1].append(above >> 1 << index | below)
    return frozenset(halves[0]), frozenset(halves[1])

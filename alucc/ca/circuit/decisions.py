"""Builds small circuits that tell one set of binary numbers from another."""

from functools import cache, lru_cache

from alucc.ca.circuit.labels import PART, Label
from alucc.ca.circuit.operations import AND, OR, XOR, complement, constant, gate
from alucc.ir.graph import Graph, Node

Numbers = frozenset[int]


class Decisions:
    """Builds each circuit once, and so each part that several have in common."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.decide = cache(self._decide)

    def _decide(
        self, bits: tuple[Node, ...], yes: Numbers, no: Numbers, label: Label = PART
    ) -> Node:
        """1 where the number in `bits` is in `yes`, and 0 where it is in `no`.

        No other number can occur, so the others get whichever answer is cheapest.
        """
        graph, decide = self._graph, self.decide
        if not yes or not no:
            return constant(graph, bool(yes))
        splits = [
            (bits[i], bits[:i] + bits[i + 1 :], *_halves(yes, i), *_halves(no, i))
            for i in reversed(range(len(bits)))
        ]
        for _, rest, yes0, yes1, no0, no1 in splits:
            if yes0.isdisjoint(no1) and yes1.isdisjoint(no0):
                return decide(rest, yes0 | yes1, no0 | no1, label)
        for bit, rest, yes0, yes1, no0, no1 in splits:
            if not rest:
                return bit if yes1 else complement(graph, bit)
            if not yes0:
                return gate(graph, AND, bit, decide(rest, yes1, no1), label)
            if not no1:
                return gate(graph, OR, bit, decide(rest, yes0, no0), label)
            if not yes1:
                return gate(
                    graph, AND, decide(rest, yes0, no0), complement(graph, bit), label
                )
            if not no0:
                return gate(
                    graph, OR, decide(rest, yes1, no1), complement(graph, bit), label
                )
        for bit, rest, yes0, yes1, no0, no1 in splits:
            if yes0.isdisjoint(yes1) and no0.isdisjoint(no1):
                return gate(
                    graph, XOR, bit, decide(rest, yes0 | no1, no0 | yes1), label
                )
        bit, rest, yes0, yes1, no0, no1 = splits[0]
        if_clear, if_set = decide(rest, yes0, no0), decide(rest, yes1, no1)
        change = gate(graph, AND, bit, gate(graph, XOR, if_clear, if_set))
        return gate(graph, XOR, if_clear, change, label)


@lru_cache(maxsize=1 << 12)
def _halves(numbers: Numbers, index: int) -> tuple[Numbers, Numbers]:
    """The numbers whose bit is 0, and those where it is 1, all with that bit cut out."""
    halves: tuple[list[int], list[int]] = [], []
    for number in numbers:
        above, below = divmod(number, 1 << index)
        halves[above & 1].append(above >> 1 << index | below)
    return frozenset(halves[0]), frozenset(halves[1])

"""Linear forms: a value as a constant, plus multiples of nodes that are not sums."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from alucc.alu.optimize.operations import ADD, MUL
from alucc.alu.optimize.rules.matching import is_foldable
from alucc.ir.graph import CONSTANT, Graph, Node, unchecked

# Nodes, each with its factor. They stand for their sum.
Weighted = Iterable[tuple[Node, int]]

# Opening a sum of 14 weighted digits takes 28 steps. With no bound, a look at each of
# a chain of running totals would take quadratic time.
MAX_STEPS = 40


class Sum(NamedTuple):
    """The terms are in the graph's order. None is a check, or has a factor of 0."""

    terms: dict[Node, int]
    constant: int

    @property
    def operations(self) -> int:
        """How many it takes to write."""
        factors = [*self.terms.values(), *[1] * bool(self.constant)]
        is_negated = bool(factors) and all(factor == -1 for factor in factors)
        products = sum(abs(factor) != 1 for factor in factors)
        return max(len(factors) - 1, 0) + products + is_negated

    def negated(self) -> "Sum":
        return Sum({term: -f for term, f in self.terms.items()}, -self.constant)

    def sides(self) -> "tuple[Sum, Sum]":
        """Two sums with positive factors and this difference. The second has the constant."""
        left = {term: factor for term, factor in self.terms.items() if factor > 0}
        right = {term: -factor for term, factor in self.terms.items() if factor < 0}
        return Sum(left, 0), Sum(right, -self.constant)


def summands(node: Node) -> Weighted | None:
    """What a node adds up, if it is a sum or a multiple."""
    if node.op is ADD:
        return (node.args[0], 1), (node.args[1], 1)
    if node.op is MUL and node.args[1].op is CONSTANT:
        return ((node.args[0], node.args[1].value),)
    return None


def linear_form(
    weighted: Weighted,
    parts: Callable[[Node], Weighted | None] = summands,
    steps: float = MAX_STEPS,
) -> Sum:
    """Opens nodes into their `parts`, at most `steps` times, and collects like terms."""
    factors: dict[Node, int] = {}
    # Newest first, so that a shared node is opened once, with its whole factor.
    pending: list[tuple[int, Node]] = []
    closed = []
    constant, scale = 0, 1
    while True:
        for node, factor in weighted:
            node = unchecked(node)
            if node.op is CONSTANT:
                constant += node.value * factor * scale
            elif node in factors:
                factors[node] += factor * scale
            else:
                factors[node] = factor * scale
                heappush(pending, (-node.index, node))
        while pending:
            node = heappop(pending)[1]
            if not (scale := factors.pop(node)):
                continue
            if steps > 0 and is_foldable(scale) and (inner := parts(node)):
                weighted, steps = inner, steps - 1
                break
            closed.append((node, scale))
        else:
            return Sum(dict(reversed(closed)), constant)


def whole_form(weighted: Weighted, parts: Callable[[Node], Weighted | None]) -> Sum:
    """With no bound on steps, for `parts` that open each node for one caller only."""
    return linear_form(weighted, parts, inf)


def build(graph: Graph, form: Sum) -> Node:
    """The canonical spelling: term after term in the graph's order, then the constant."""
    total = None
    for term, factor in form.terms.items():
        if factor != 1:
            term = graph.make(MUL, term, graph.constant(factor))
        total = term if total is None else graph.make(ADD, total, term)
    if total is None:
        return graph.constant(form.constant)
    return (
        graph.make(ADD, total, graph.constant(form.constant))
        if form.constant
        else total
    )

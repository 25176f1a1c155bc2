"""Linear forms: a value as a constant, plus multiples of nodes that are not sums."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from alucc.alu.front.limits import MAX_FOLDED_BITS
from alucc.alu.optimize.operations import ADD, MUL
from alucc.alu.optimize.rules.matching import is_foldable, with_constant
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
        products = len(factors) - factors.count(1) - factors.count(-1)
        is_negated = factors.count(-1) == len(factors)
        return len(factors) - 1 + products + is_negated

    @property
    def is_writable(self) -> bool:
        return all(map(is_foldable, [self.constant, *self.terms.values()]))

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
    constant: int = 0,
    most_bits: int = MAX_FOLDED_BITS,
) -> Sum:
    """Opens nodes into their `parts`, and collects like terms.

    It opens at most `steps` nodes, and none whose factor has more than `most_bits`.
    """
    factors: dict[Node, int] = {}
    # Newest first, so that a shared node is opened once, with its whole factor.
    pending: list[tuple[int, Node]] = []
    closed = []
    scale = 1
    while True:
        for node, factor in weighted:
            node = unchecked(node) if node.op.is_check else node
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
            if steps > 0 and scale.bit_length() <= most_bits and (inner := parts(node)):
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
    if form.constant:
        return graph.make(ADD, total, graph.constant(form.constant))
    return total


# Rules use linear forms only through these, whose promises their proofs assume.
def constant_sum(*weighted: tuple[Node, int]) -> int | None:
    """The sum, if all its terms cancel."""
    form = linear_form(weighted)
    return None if form.terms else form.constant


def short_sum(graph: Graph, *weighted: tuple[Node, int]) -> Node | None:
    """A node for the sum, if it has no more terms than its last part alone."""
    form, last = linear_form(weighted), linear_form(weighted[-1:])
    is_short = len(form.terms) <= max(len(last.terms), 1) and form.is_writable
    return build(graph, form) if is_short else None


def divided(graph: Graph, value: Node, divisor: int) -> tuple[Node, Node] | None:
    """`whole` and `rest`, with value = whole * divisor + rest, if `whole` has terms."""

    def parts(node: Node) -> Weighted | None:
        # What a multiple of the divisor multiplies stays in one piece.
        product = with_constant(node, MUL)
        return None if product and product[1] % divisor == 0 else summands(node)

    form = linear_form([(value, 1)], parts)
    whole: dict[Node, int] = {}
    rest = {}
    for term, factor in form.terms.items():
        inner, scale = with_constant(term, MUL) or (term, 1)
        if factor * scale % divisor:
            rest[term] = factor
        else:
            whole[inner] = whole.get(inner, 0) + factor * scale // divisor
    sums = Sum(whole, 0), Sum(rest, form.constant)
    if not whole or not all(each.is_writable for each in sums):
        return None
    return build(graph, sums[0]), build(graph, sums[1])

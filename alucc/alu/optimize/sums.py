"""Gives each sum its canonical form, so that like terms collect and cancel.

A sum is taken whole, together with the smaller sums that only it uses. One that others
use too stays a single term unless opening it saves operations, so running totals are
still shared. Afterwards sums, comparisons and remainders that have the same linear form
are one node, however they were spelled.
"""

from collections.abc import Hashable, Iterator
from itertools import chain, starmap

from alucc.alu.optimize.linear import (
    Sum,
    Weighted,
    build,
    linear_form,
    summands,
    whole_form,
)
from alucc.alu.optimize.operations import ADD, EQ, FLOOR_DIV, MOD, MUL, NE
from alucc.alu.optimize.rules import regrouping
from alucc.alu.optimize.rules.matching import is_negation, with_constant
from alucc.ir.graph import CONSTANT, Graph, Node, unchecked
from alucc.ir.rewrite import Rewrites, RewritingGraph, Tick, no_tick

# Multiplying out writes factors that the source does not have. People write 25 or
# 1000, but leave the powers of a hash or a stack to Horner's form.
_EASY_FACTORS = {n * 10**zeros for n in range(100) for zeros in range(7)}


class SumCollector(RewritingGraph):
    def __init__(self, rules: Rewrites) -> None:
        super().__init__(rules)
        self._by_form: dict[Hashable, Node] = {}
        self._parts: dict[Node, set[Node]] = {}

    def collect(self, graph: Graph, nodes: list[Node], tick: Tick = no_tick) -> Graph:
        """`nodes` are the live ones, in the order in which to copy them."""
        self._parts = _private_parts(nodes, graph)
        return self.copy_of(graph, nodes, tick)

    def copy(self, node: Node) -> Node:
        written = super().copy(node)
        private = self._parts.get(node)
        if private is None or written.op is CONSTANT:
            return written
        if not private and not any(map(_may_open, written.args)):
            return written
        forms = [_normalized(node, form) for form in self._forms(node)]
        key = _key(node, forms[-1])
        if key not in self._by_form:
            # On a tie the opened form needs fewer other values. But the top of a stack
            # stays the remainder of that stack.
            preferred = forms if node.op is MOD else forms[::-1]
            best = min(preferred, key=lambda f: (_operations(node, f), len(f.terms)))
            is_better = self._is_better(node, best, is_opened=best != forms[0])
            self._by_form[key] = self._spelled(node, best) if is_better else written
        if self._by_form[key] is not written:
            self.fired["canonical_sum"] += 1
        return self._by_form[key]

    def _forms(self, root: Node) -> Iterator[Sum]:
        """Of the root and its private parts alone, and then with its terms opened."""
        private = self._parts[root]
        old = whole_form(_inside(root), lambda n: _inside(n) if n in private else None)
        copies = [(self.successors[term], f) for term, f in old.terms.items()]
        yield (form := linear_form(copies, steps=0, constant=old.constant))
        if any(map(_may_open, form.terms)):
            parts = starmap(self._regrouped, form.terms.items())
            yield (form := linear_form(chain(*parts), steps=0, constant=form.constant))
            yield linear_form(form.terms.items(), constant=form.constant)

    def _regrouped(self, term: Node, factor: int) -> Iterator[tuple[Node, int]]:
        """With factors drawn out of a product, and a remainder for a whole quotient."""
        if term.op is MUL and not summands(term):
            term, drawn = regrouping.factors_drawn_out(self, *term.args)
            factor *= drawn
        found = None
        quotient = with_constant(term, FLOOR_DIV)
        if term.op is MUL:
            found = regrouping.multiplied_back(self, *term.args)
        elif quotient and quotient[1] > 0 and factor % quotient[1] == 0:
            found = regrouping.multiplied_back(self, term, term.args[1])
            factor //= quotient[1]
        for part, sign in found or [(term, 1)]:
            yield part, sign * factor

    def _is_better(self, root: Node, form: Sum, is_opened: bool) -> bool:
        """Whether the form is shorter than what is written, or as short and flatter."""
        private = self._parts[root]
        nodes = [root, *private]
        products = [node for node in nodes if node.op is MUL]
        written = len(nodes) - sum(map(is_negation, products))
        is_flatter = is_opened or any(node.args[0] in private for node in products)
        if _operations(root, form) >= written + is_flatter or not form.is_writable:
            return False
        operands = [arg for node in nodes for arg in node.args]
        constants = [abs(arg.value) for arg in operands if arg.op is CONSTANT]
        collects = len(form.terms) < len(operands) - len(constants) - len(private)
        new_factors = set(map(abs, form.terms.values())).difference(constants)
        return collects or _modulus(root) > 0 or new_factors <= _EASY_FACTORS

    def _spelled(self, root: Node, form: Sum) -> Node:
        if root.op is MOD:
            return self.make(MOD, build(self, form), self.constant(_modulus(root)))
        if root.op in (EQ, NE):
            return self.make(root.op, *[build(self, side) for side in form.sides()])
        return build(self, form)


def _modulus(node: Node) -> int:
    """That of a remainder by a positive constant, or else 0."""
    remainder = with_constant(node, MOD)
    return max(remainder[1], 0) if remainder else 0


def _may_open(term: Node) -> bool:
    term = unchecked(term)
    if term.op is MUL:
        return term.args[1].op is CONSTANT or any(
            arg.op is MUL or arg.op is FLOOR_DIV for arg in term.args
        )
    return term.op is ADD or term.op is FLOOR_DIV


def _inside(node: Node) -> Weighted:
    """The sum that a node is, compares with 0, or takes the remainder of."""
    if node.op in (EQ, NE):
        return (node.args[0], 1), (node.args[1], -1)
    return summands(node) or (((node.args[0], 1),) if _modulus(node) else ())


def _private_parts(nodes: list[Node], graph: Graph) -> dict[Node, set[Node]]:
    """For each node with a sum inside, the sums that nothing else uses.

    Inside a remainder those include remainders by a multiple of its modulus.
    """
    parts: dict[Node, set[Node]] = {}
    owners: dict[Node, Node | None] = dict.fromkeys(graph.outputs.values())
    for node in reversed(nodes):
        owner = owners.pop(node, None)
        if owner and (summands(node) or _divides(_modulus(owner), _modulus(node))):
            parts[owner].add(node)
        elif owner := node if _inside(node) else None:
            parts[owner] = set()
        for arg in node.args:
            owners[arg] = owner if owners.get(arg, owner) is owner else None
    return parts


def _divides(modulus: int, other: int) -> bool:
    return modulus > 0 and other > 0 and other % modulus == 0


def _normalized(root: Node, form: Sum) -> Sum:
    """Small factors in a remainder, and a positive first term in a comparison."""
    modulus = _modulus(root)
    if modulus and max(map(abs, [form.constant, *form.terms.values()])) >= modulus:
        reduced = (
            (term, factor if abs(factor) < modulus else factor % modulus)
            for term, factor in form.terms.items()
        )
        constant = form.constant
        return Sum(
            {term: factor for term, factor in reduced if factor},
            constant if abs(constant) < modulus else constant % modulus,
        )
    if root.op in (EQ, NE) and next(iter(form.terms.values()), 0) < 0:
        return form.negated()
    return form


def _key(root: Node, form: Sum) -> Hashable:
    numbers = form.constant, *form.terms.values()
    if modulus := _modulus(root):
        return modulus, *form.terms, *(number % modulus for number in numbers)
    return root.op in (EQ, NE) and root.op, *form.terms, *numbers


def _operations(root: Node, form: Sum) -> int:
    if root.op in (EQ, NE):
        return 1 + sum(side.operations for side in form.sides())
    return form.operations + (root.op is MOD)

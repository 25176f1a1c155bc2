"""Finds the nodes of the second program that equal one of the first, from the inputs on.

Sample runs suggest which do. A small proof, or else a brief try of the solver, settles
it. Each merge lets later nodes be shared, so the proofs stay small at any length.
"""

from collections.abc import Callable, Hashable
from random import Random

from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.comparison.joining import Joint
from alucc.alu.comparison.small_proofs import are_equal
from alucc.alu.front.limits import MAX_VALUE_BITS
from alucc.alu.optimize.operations import EVALUATE
from alucc.alu.solver.answer import padded
from alucc.alu.solver.budget import Budget
from alucc.alu.solver.by_cases import solve_briefly
from alucc.ir.graph import CONSTANT, INPUT, Node

# The solver takes up to a tenth of a second to give up, so it may do so only this often.
_MOST_FAILURES = 5
# Numbers to try on which two nodes differ, since later lines may hide the difference.
_COUNTEREXAMPLES = 8
# Equal samples and the same last digit leave few candidates, but for constant ones.
_MOST_CANDIDATES = 3


class Merger:
    """`try_number` takes digits on which two nodes differ, and may raise to end it all."""

    def __init__(
        self,
        joint: Joint,
        samples: list[str],
        budget: Budget,
        try_number: Callable[[str], object],
    ) -> None:
        self._joint = joint
        self._samples = samples
        self._budget = budget
        self._try_number = try_number
        self._failures = 0
        self._merged: dict[Node, Node] = {}
        self._sort_nodes()

    def __call__(self, node: Node) -> Node:
        if node not in self._merged:
            self._merged[node] = self._equal_node(node)
        return self._merged[node]

    def _equal_node(self, node: Node) -> Node:
        tick = self._budget.ticker("comparing")
        last_digit, values = self._look(node)
        candidates = self._lookalikes.get((last_digit, values), [])[-_MOST_CANDIDATES:]
        if len(set(values)) == 1:
            candidates.insert(0, self._joint.constant(values[0]))
        is_at_end = last_digit + 1 == len(self._samples[0])
        for other in reversed(candidates):
            if are_equal(other, node, tick, at_length=is_at_end):
                return other
        if candidates and self._solver_proves(candidates[-1], node):
            return candidates[-1]
        return node

    def _solver_proves(self, a: Node, b: Node) -> bool:
        if self._failures >= _MOST_FAILURES:
            return False
        question = self._joint.where_unequal(a, b)
        self._failures += 1
        self._budget.bytes_kept = 0
        try:
            numbers = next(solve_briefly(question, self._budget), None)
        except TooHard:
            return False
        if numbers is None:
            self._failures -= 1
            return True
        random = Random(0)
        for _ in range(_COUNTEREXAMPLES):
            number = numbers.number_at(random.randrange(numbers.count()))
            self._try_number(digits := padded(number, question.length))
        self._samples = [*self._samples, digits]
        self._sort_nodes()
        return False

    def _sort_nodes(self) -> None:
        self._looks: list[tuple[int, tuple[int, ...]]] = []
        self._lookalikes: dict[Hashable, list[Node]] = {}
        for node in self._joint.nodes[: self._joint.own_from]:
            self._lookalikes.setdefault(self._look(node), []).append(node)

    def _look(self, wanted: Node) -> tuple[int, tuple[int, ...]]:
        """The last digit that a node depends on, and its value in each sample run."""
        looks = self._looks
        for node in self._joint.nodes[len(looks) : wanted.index + 1]:
            self._budget.tick("comparing")
            if node.op is CONSTANT:
                looks.append((-1, (node.value,) * len(self._samples)))
            elif node.op is INPUT:
                looks.append(
                    (node.value, tuple(int(s[node.value]) for s in self._samples))
                )
            elif node.op.is_check:
                looks.append(looks[node.args[0].index])
            else:
                lasts, columns = zip(
                    *(looks[arg.index] for arg in node.args), strict=True
                )
                values = map(EVALUATE[node.op], *columns)
                # A look only suggests, so a value that is too large can be anything.
                kept = (v if v.bit_length() <= MAX_VALUE_BITS else 0 for v in values)
                looks.append((max(lasts), tuple(kept)))
        return looks[wanted.index]

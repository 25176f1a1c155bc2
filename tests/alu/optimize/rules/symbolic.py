"""Runs real rules and range functions on unknowns, along every path that they take.

A comparison, or a look at a node's operation, is a choice. `explore` reruns the code
until it has made each sequence of choices, and gives Z3 what each assumed.
"""

import operator
from functools import cached_property
from itertools import permutations, product
from math import inf

import z3

from alucc.alu.optimize import operations as ops
from alucc.ir.graph import CONSTANT, INPUT
from alucc.ir.ranges import Range

DIVISIONS = (ops.DIV, ops.FLOOR_DIV, ops.MOD)
PASSES = {
    ops.NONZERO: lambda a: a != 0,
    ops.NONNEGATIVE: lambda a: a >= 0,
    ops.POSITIVE: lambda a: a > 0,
}


class Path:
    def __init__(self, choices, shapes):
        self.choices = choices
        self.shapes = shapes
        self.made = 0
        self.facts = []
        self.nodes = []
        self._quotients = {}

    def choose(self, options):
        if self.made == len(self.choices):
            self.choices.append([0, len(options)])
        self.made += 1
        return options[self.choices[self.made - 1][0]]

    def decide(self, claim):
        for holds, opposite in (True, z3.Not(claim)), (False, claim):
            if self._check(opposite, effort=3_000) == z3.unsat:
                return holds
        holds = self.choose([True, False])
        self.facts.append(claim if holds else z3.Not(claim))
        return holds

    def divmod(self, a, b):
        """Python's, by its definition. A divisor of 0 leaves both unknown."""
        key = a.get_id(), b.get_id()
        if key not in self._quotients:
            q, r = z3.FreshInt(), z3.FreshInt()
            fits = z3.If(b > 0, z3.And(r >= 0, r < b), z3.And(r <= 0, r > b))
            self.facts.append(z3.Implies(b != 0, z3.And(a == q * b + r, fits)))
            self._quotients[key] = q, r, a, b
        return self._quotients[key][:2]

    def meaning(self, op, *operands):
        if op.is_check:
            return operands[0]
        if op is ops.SELECT:
            return z3.If(operands[0] != 0, *operands[1:])
        a, b = operands
        if op in DIVISIONS:
            q, r = self.divmod(a, b)
            if op is ops.DIV:
                return z3.If(z3.And(r != 0, q < 0), q + 1, q)
            return q if op is ops.FLOOR_DIV else r
        if op in (ops.EQ, ops.NE):
            return z3.If(a == b if op is ops.EQ else a != b, 1, 0)
        return a + b if op is ops.ADD else a * b

    def range_around(self, value):
        low, high = (self.choose([Int(self), end]) for end in (-inf, inf))
        self.facts += [at_most(low, value), at_most(value, high)]
        return Range(low, high)

    def proves(self, claim):
        doubt = z3.And(z3.Not(claim), *self._hints())
        # Z3's luck with products depends on its seed.
        for seed in range(8):
            if (verdict := self._check(doubt, 200_000 << seed, seed)) != z3.unknown:
                return verdict == z3.unsat
        return False

    def _check(self, assumption, effort, seed=0):
        solver = z3.SimpleSolver() if effort < 100_000 else z3.Solver()
        solver.set(random_seed=seed, rlimit=effort)
        solver.add(*self.facts, assumption)
        return solver.check()

    def _hints(self):
        """`same_remainder` for the multiples in sight, which Z3 would not think of."""
        divisions = list(self._quotients.values())
        products = [n.args for n in self.nodes if vars(n).get("op") is ops.MUL]
        for (a, c), (q, _, dividend, m) in product(products, divisions):
            if dividend.eq(c.term):
                for one, other in permutations(divisions, 2):
                    if one[3].eq(m) and other[3].eq(m):
                        yield same_remainder(one, other, a.term * q)


def same_remainder(one, other, multiple):
    (q1, r1, a1, m), (q2, r2, a2, _) = one, other
    apart = z3.And(m > 0, a1 == multiple * m + a2)
    return z3.Implies(apart, z3.And(q1 == multiple + q2, r1 == r2))


def explore(shapes=()):
    choices = []
    while True:
        yield Path(choices, shapes)
        while choices and choices[-1][0] + 1 == choices[-1][1]:
            choices.pop()
        if not choices:
            return
        choices[-1][0] += 1


def term(value):
    if isinstance(value, Int):
        return value.term
    return z3.IntVal(int(value)) if isinstance(value, int) else value


def at_most(a, b):
    if isinstance(a, float) or isinstance(b, float):
        return z3.BoolVal(a == -inf if isinstance(a, float) else b == inf)
    return term(a) <= term(b)


def _arithmetic(function):
    return lambda self, other: Int(self.path, function(self.term, term(other)))


def _comparison(function):
    def compare(self, other):
        if isinstance(other, float):
            return function(0, other)
        return self.path.decide(function(self.term, term(other)))

    return compare


class Int:
    def __init__(self, path, value=None):
        self.path = path
        self.term = z3.FreshInt() if value is None else value

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __bool__(self):
        return self != 0

    def __neg__(self):
        return Int(self.path, -self.term)

    def __floordiv__(self, other):
        return Int(self.path, self.path.divmod(self.term, term(other))[0])

    def __mod__(self, other):
        return Int(self.path, self.path.divmod(self.term, term(other))[1])

    def __abs__(self):
        return -self if self < 0 else self


def arity(op):
    return 1 if op.is_check else 3 if op is ops.SELECT else 2


class Node:
    """Any node of a graph. It takes a shape only when a rule looks."""

    def __init__(self, path):
        self.path = path
        self.term = z3.FreshInt()
        path.nodes.append(self)

    @cached_property
    def op(self):
        # An input stands for every operation that the rule does not mention.
        op = self.path.choose([INPUT, CONSTANT, *self.path.shapes])
        if op is CONSTANT:
            self.value = Int(self.path, self.term)
        elif op is not INPUT:
            self.args = tuple(Node(self.path) for _ in range(arity(op)))
            value = self.path.meaning(op, *[arg.term for arg in self.args])
            self.path.facts.append(self.term == value)
        return op

    @cached_property
    def range(self):
        return self.path.range_around(self.term)

    def __eq__(self, other):
        is_same = self.path.choose([True, False])
        self.path.facts += [self.term == other.term] * is_same
        return is_same


class Builder:
    """Stands for the graph that a rule builds in."""

    def __init__(self, path):
        self.path = path
        self.made = []

    def constant(self, value):
        node = Node(self.path)
        node.op, node.value, node.term = CONSTANT, value, term(value)
        return node

    def make(self, op, *args):
        node = Node(self.path)
        node.op, node.args = op, args
        node.term = self.path.meaning(op, *[arg.term for arg in args])
        self.made.append(node)
        return node


def no_fault(nodes):
    """That these nodes pass their checks, and divide by nothing that is 0."""
    shaped = [(vars(node).get("op"), node) for node in nodes]
    return z3.And(
        *[PASSES[op](node.args[0].term) for op, node in shaped if op in PASSES],
        *[node.args[1].term != 0 for op, node in shaped if op in DIVISIONS],
    )

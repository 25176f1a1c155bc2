"""Runs real rules and range functions on unknowns, along every path that they take.

A comparison, or a look at a node's operation, is a choice. `explore` reruns the code
until it has made each sequence of choices, and gives Z3 what each assumed.
"""

import operator
from functools import cached_property, partial
from itertools import combinations, permutations, product
from math import inf
from types import SimpleNamespace

import z3

from alucc.alu.optimize import operations as ops
from alucc.ir.graph import CONSTANT, INPUT, Op
from alucc.ir.ranges import Range

DIVISIONS = (ops.DIV, ops.FLOOR_DIV, ops.MOD)
PASSES = {
    ops.NONZERO: lambda a: a != 0,
    ops.NONNEGATIVE: lambda a: a >= 0,
    ops.POSITIVE: lambda a: a > 0,
}
_TESTS = {
    ops.EQ: operator.eq,
    ops.NE: operator.ne,
    ops.GE: operator.ge,
    ops.LT: operator.lt,
    ops.WITHIN: lambda a, low, high: z3.And(low <= a, a <= high),
    ops.AND: lambda a, b: z3.And(a != 0, b != 0),
    ops.OR: lambda a, b: z3.Or(a != 0, b != 0),
    ops.MEMBER: operator.eq,
}
_NUMBERS = {
    ops.ADD: operator.add,
    ops.MUL: operator.mul,
    ops.MIN: lambda a, b: z3.If(a < b, a, b),
    ops.MAX: lambda a, b: z3.If(a < b, b, a),
    ops.ABS: lambda a: z3.If(a < 0, -a, a),
    ops.SELECT: lambda flag, then, other: z3.If(flag != 0, then, other),
}
# Multiplied out, most claims about products are linear.
_EXPANDING = z3.Then(
    "simplify", "solve-eqs", "cofactor-term-ite", z3.With("simplify", som=True), "smt"
)


class Path:
    # That which is being explored.
    current = None

    def __init__(self, choices):
        Path.current = self
        self.choices = choices
        self.multiples = []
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
            fits = _is_remainder(r, b)
            self.facts.append(z3.Implies(b != 0, z3.And(a == q * b + r, fits)))
            self._quotients[key] = q, r, a, b
        return self._quotients[key][:2]

    def meaning(self, op, *operands):
        if op.is_check:
            return operands[0]
        if op in DIVISIONS:
            q, r = self.divmod(*operands)
            if op is ops.DIV:
                return z3.If(z3.And(r != 0, q < 0), q + 1, q)
            return q if op is ops.FLOOR_DIV else r
        if op in _TESTS:
            return z3.If(_TESTS[op](*operands), 1, 0)
        return _NUMBERS[op](*operands)

    def range_around(self, value):
        return RangeAround(self, value)

    def proves(self, claim):
        if self._check(z3.Not(claim), effort=3_000) == z3.unsat:
            return True
        hints = list(self._hints())
        # Z3's luck with products depends on its seed, and too many hints distract it.
        for seed, given in product(range(3), [hints, *([hint] for hint in hints)]):
            doubt = z3.And(z3.Not(claim), *given)
            if (verdict := self._check(doubt, 100_000 << seed, seed)) != z3.unknown:
                return verdict == z3.unsat
        return False

    def is_possible(self):
        return self._check(z3.BoolVal(True), effort=100_000) == z3.sat

    def _check(self, assumption, effort, seed=0):
        solver = z3.SimpleSolver() if effort < 100_000 else _EXPANDING.solver()
        solver.set(random_seed=seed, rlimit=effort)
        solver.add(*self.facts, assumption)
        return solver.check()

    def _hints(self):
        """`only_quotient` for the quotients in sight, which Z3 would not think of."""
        for one, other in permutations(self._quotients.values(), 2):
            rest = [q for q, *_ in self._quotients.values()]
            rest = [q for q in rest if not q.eq(one[0]) and not q.eq(other[0])]
            products = [a * b for a, b in combinations(rest, 2)]
            for multiple in [0, *self.multiples, *products]:
                yield only_quotient(one, other[0] + multiple)


def only_quotient(division, guess):
    q, _, a, b = division
    return z3.Implies(z3.And(b != 0, _is_remainder(a - guess * b, b)), q == guess)


def _is_remainder(r, b):
    return z3.If(b > 0, z3.And(r >= 0, r < b), z3.And(r <= 0, r > b))


def explore():
    choices = []
    while True:
        yield Path(choices)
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
    __rsub__ = _arithmetic(lambda a, b: b - a)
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
    if op in (ops.SELECT, ops.WITHIN):
        return 3
    return 1 if op.is_check or op is ops.ABS else 2


class RangeAround:
    """Any range that holds a value. An end is chosen only when code looks at it."""

    def __init__(self, path, value):
        self.path = path
        self.term = value

    @cached_property
    def low(self):
        low = self.path.choose([Int(self.path), -inf])
        self.path.facts.append(at_most(low, self.term))
        return low

    @cached_property
    def high(self):
        high = self.path.choose([Int(self.path), inf])
        self.path.facts.append(at_most(self.term, high))
        return high

    def __iter__(self):
        return iter((self.low, self.high))

    def __eq__(self, other):
        return self.low == other.low and self.high == other.high

    def __getattr__(self, name):
        return partial(getattr(Range, name), self)


class UnknownOp:
    """Any operation but those that it has been found not to be."""

    __hash__ = None

    def __init__(self, node):
        self.node = node
        self.excluded = []

    def __eq__(self, op):
        assert isinstance(op, Op), "two unknown operations cannot be compared"
        if self.node.op is not self:
            return self.node.op is op
        if op in self.excluded or self.node.path.choose([False, True]) is False:
            self.excluded.append(op)
            return False
        self.node.take_shape(op)
        return True


class Node:
    """Any node of a graph. It takes a shape only when a rule asks about it."""

    __hash__ = None
    line = 0

    def __init__(self, path, value=None):
        self.path = path
        self.term = z3.FreshInt() if value is None else value
        self.op = UnknownOp(self)
        self.range = RangeAround(path, self.term)
        path.nodes.append(self)

    def take_shape(self, op):
        self.op = op
        if op is CONSTANT:
            self.value = Int(self.path, self.term)
        elif op is not INPUT:
            self.args = tuple(Node(self.path) for _ in range(arity(op)))
            value = self.path.meaning(op, *[arg.term for arg in self.args])
            self.path.facts.append(self.term == value)

    def __eq__(self, other):
        if self is other or not isinstance(other, Node):
            return self is other
        is_same = self.path.choose([True, False])
        self.path.facts += [self.term == other.term] * is_same
        return is_same


def same(a, b):
    """`a is b`."""
    if isinstance(a, Node | UnknownOp) or isinstance(b, Node | UnknownOp):
        return a is not None and b is not None and a == b
    assert not isinstance(a, Int) and not isinstance(b, Int), "`is` on a number"
    return a is b


def among(item, items):
    """`item in items`."""
    return item is not None and any(item == each for each in items)


class Builder:
    """Stands for the graph that a rule builds in.

    If it `simplifies`, a node that it makes may come back in any shape.
    """

    def __init__(self, path, simplifies=False):
        self.path = path
        self.simplifies = simplifies
        self.made = []

    def constant(self, value):
        node = Node(self.path, term(value))
        node.op, node.value = CONSTANT, value
        return node

    def range_of(self, op, args):
        """Any range around the value will do: each real one has its own proof."""
        return self.path.range_around(self.path.meaning(op, *[n.term for n in args]))

    def make_at(self, line, op, *args):
        return self.make(op, *args)

    def make(self, op, *args):
        value = self.path.meaning(op, *[arg.term for arg in args])
        span = self.path.range_around(value)
        self.made.append(SimpleNamespace(op=op, args=args, term=value, range=span))
        return Node(self.path, value) if self.simplifies else self.made[-1]


def no_fault(nodes):
    """That these nodes pass their checks, and divide by nothing that is 0."""
    shaped = [(node.op, node.args) for node in nodes if hasattr(node, "args")]
    return z3.And(
        *[PASSES[op](args[0].term) for op, args in shaped if op in PASSES],
        *[args[1].term != 0 for op, args in shaped if op in DIVISIONS],
    )


def _total(weighted):
    return z3.Sum([node.term * term(factor) for node, factor in weighted])


def _perhaps(answer):
    return answer() if Path.current.choose([True, False]) else None


def _divided(graph, value, divisor):
    whole, rest = Node(graph.path), Node(graph.path)
    graph.path.facts.append(value.term == whole.term * term(divisor) + rest.term)
    graph.path.multiples.append(whole.term)
    return whole, rest


def _is_condition(node):
    answer = node.path.choose([True, False])
    node.path.facts += [node.term == z3.If(z3.FreshBool(), 1, 0)] * answer
    return answer


# What rules may assume of their helpers. Each of these has a test of its own.
PROMISES = {
    "constant_sum": lambda *w: _perhaps(lambda: Int(Path.current, _total(w))),
    "short_sum": lambda graph, *w: _perhaps(lambda: Node(graph.path, _total(w))),
    "divided": lambda *given: _perhaps(lambda: _divided(*given)),
    "is_condition": _is_condition,
    "is_foldable": lambda _: Path.current.choose([True, False]),
    "unchecked": lambda node: Node(node.path, node.term),
}

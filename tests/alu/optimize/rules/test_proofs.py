"""Z3 proves each rule and each range function, by running the real code."""

from functools import partial
from itertools import product
from types import FunctionType

import pytest
import z3

from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.passes import ALL_RULES
from alucc.alu.optimize.rules import bounds, matching
from alucc.ir import ranges
from alucc.ir.graph import Op
from tests.alu.optimize.rules import symbolic

RULES = [(op, rule) for op, rules in ALL_RULES.by_op.items() for rule in rules]


@pytest.fixture(autouse=True)
def limits_that_z3_can_read(monkeypatch):
    monkeypatch.setattr(ranges, "_LARGEST", 1 << 80)
    monkeypatch.setattr(ranges, "_SMALLEST", -(1 << 80))
    monkeypatch.setattr(matching, "_TOO_LARGE", 1 << 70)


def mentioned_operations(function):
    """Those that the function names, itself or through its helpers."""
    found = []
    for name in function.__code__.co_names:
        value = function.__globals__.get(name)
        if isinstance(value, FunctionType):
            found += mentioned_operations(value)
        elif isinstance(value, Op) and value in ops.EVALUATE:
            found.append(value)
    return found


def firings(op, rule):
    """Each path on which the rule applies, and the claim that it is sound there."""
    function = rule.func if isinstance(rule, partial) else rule
    shapes = mentioned_operations(function) + [op] * (op in (ops.ADD, ops.MUL))
    for path in symbolic.explore(list(dict.fromkeys(shapes))):
        operands = [symbolic.Node(path) for _ in range(symbolic.arity(op))]
        old = symbolic.Builder(path).make(op, *operands)
        graph = symbolic.Builder(path)
        if function is bounds.single_value:
            # Any function that bounds the value will do: each real one has its own proof.
            any_op = Op("any", lambda *_, p=path, n=old: p.range_around(n.term))
            new = function(any_op, graph, *operands)
        else:
            new = rule(graph, *operands)
        if new is not None:
            made = set(map(id, graph.made))
            before = symbolic.no_fault(n for n in path.nodes if id(n) not in made)
            after = symbolic.no_fault(graph.made)
            claim = z3.Implies(before, z3.And(after, old.term == new.term))
            yield path, z3.And(claim, before == after) if op.is_check else claim


@pytest.mark.parametrize(
    ("op", "rule"), RULES, ids=[f"{rule.__name__}-{op.name}" for op, rule in RULES]
)
def test_rule_is_sound_and_can_fire(op, rule):
    can_fire = False
    for path, claim in firings(op, rule):
        assert path.proves(claim), path.facts
        can_fire = can_fire or not path.proves(z3.BoolVal(False))
    assert can_fire


def floor_for_truncation(graph, a, b):
    return graph.make(ops.FLOOR_DIV, a, b) if b.range.low > 0 else None


def dropped_check(graph, a):
    return a if a.range.high >= 0 else None


@pytest.mark.parametrize(
    ("op", "rule"), [(ops.DIV, floor_for_truncation), (ops.NONNEGATIVE, dropped_check)]
)
def test_a_wrong_rule_is_caught(op, rule):
    assert not all(path.proves(claim) for path, claim in firings(op, rule))


@pytest.mark.parametrize("op", [*ops.EVALUATE, *ops.PASSING], ids=str)
def test_range_holds_every_value(op, monkeypatch):
    monkeypatch.setattr(ranges, "_widened", ranges.Range)
    for path in symbolic.explore():
        operands = [symbolic.Node(path) for _ in range(symbolic.arity(op))]
        node = symbolic.Builder(path).make(op, *operands)
        low, high = op.bounds(*[operand.range for operand in operands])
        holds = z3.And(
            symbolic.at_most(low, node.term), symbolic.at_most(node.term, high)
        )
        assert path.proves(z3.Implies(symbolic.no_fault([node]), holds)), path.facts


def test_the_hint_is_true():
    [path] = symbolic.explore()
    a, b, modulus, multiple = z3.Ints("a b modulus multiple")
    one, other = ((*path.divmod(n, modulus), n, modulus) for n in (a, b))
    assert path.proves(symbolic.same_remainder(one, other, multiple))


def test_widening_loses_no_value():
    for path in symbolic.explore():
        node = symbolic.Node(path)
        low, high = ranges._widened(*node.range)
        assert path.proves(symbolic.at_most(low, node.term))
        assert path.proves(symbolic.at_most(node.term, high))


def test_truncation_means_what_the_proofs_assume():
    for a, b in product(range(-7, 8), [-3, -1, 2, 5]):
        [path] = symbolic.explore()
        assert path.proves(
            path.meaning(ops.DIV, z3.IntVal(a), z3.IntVal(b)) == int(a / b)
        )

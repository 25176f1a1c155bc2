"""Z3 proves each rule and each range function, by running the real code."""

import inspect
from itertools import product
from random import Random

import pytest
import z3

from alucc.alu.optimize import linear
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.passes import ALL_RULES
from alucc.alu.optimize.rules import matching, regrouping
from alucc.alu.optimize.sums import SumCollector
from alucc.ir import ranges
from alucc.ir.graph import CONSTANT, INPUT, Graph
from alucc.ir.rewrite import Rewrites
from tests.alu.optimize.rules import symbolic
from tests.alu.optimize.rules.sandbox import Sandbox, sandboxed

MODULES = dict.fromkeys(
    inspect.getmodule(inspect.unwrap(rule))
    for rules in ALL_RULES.by_op.values()
    for rule in rules
)


@pytest.fixture(autouse=True)
def limits_that_z3_can_read(monkeypatch):
    monkeypatch.setattr(ranges, "_LARGEST", 1 << 80)
    monkeypatch.setattr(ranges, "_SMALLEST", -(1 << 80))


def firings(op, rule):
    """Each path on which the rule applies, and the claim that it is sound there."""
    for path in symbolic.explore():
        operands = [symbolic.Node(path) for _ in range(symbolic.arity(op))]
        old, graph = symbolic.Builder(path), symbolic.Builder(path, simplifies=True)
        value = old.make(op, *operands).term
        if (new := rule(graph, *operands)) is not None:
            before = symbolic.no_fault(old.made + path.nodes)
            after = symbolic.no_fault(graph.made)
            claim = z3.Implies(before, z3.And(after, value == new.term))
            yield path, z3.And(claim, before == after) if op.is_check else claim


def objections(source):
    """Why the rules in a module's text are not proved."""
    box = sandboxed(source)
    for op, rules in box.names["rule"].by_op.items():
        for rule in rules:
            can_fire = False
            for path, claim in firings(op, rule):
                if not path.proves(claim):
                    yield f"{rule.__name__} is unsound for {op}, given {path.facts}"
                can_fire = can_fire or path.is_possible()
            if not can_fire:
                yield f"{rule.__name__} never fires for {op}"
    yield from (f"never reached: {place}" for place in box.unreached())


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_rules_are_sound_and_wholly_explored(module):
    assert next(objections(inspect.getsource(module)), None) is None


@pytest.mark.parametrize(
    ("op", "result", "objection"),
    [
        ("DIV", "graph.make(FLOOR_DIV, a, b) if b.range.low > 0 else None", "unsound"),
        ("ADD", "a if is_constant(b, 0) or a is b else None", "unsound"),
        ("ADD", "a if is_constant(b, 0) or b in (a,) else None", "unsound"),
        (
            "ADD",
            "a if is_constant(b, 0) or any(n.op is MOD for n in (a, b)) else None",
            "unsound",
        ),
        (
            "MUL",
            "graph.make(DIV, graph.make(MUL, a, graph.make(MUL, b, b)), b)",
            "unsound",
        ),
        ("ADD", "a if is_constant(b, 0) else b if id(a) == id(b) else None", "reached"),
        ("ADD", "None", "never fires"),
    ],
)
def test_a_false_rule_is_caught(op, result, objection):
    source = f"""
from alucc.alu.optimize.operations import ADD, DIV, FLOOR_DIV, MOD, MUL
from alucc.alu.optimize.rules.matching import is_constant
from alucc.ir.rewrite import Rewrites
rule = Rewrites()
@rule({op})
def false(graph, a, b):
    return {result}
"""
    assert objection in next(objections(source))


def test_a_dropped_check_is_caught():
    def dropped(graph, a):
        return a if a.range.high >= 0 else None

    assert not all(p.proves(claim) for p, claim in firings(ops.NONNEGATIVE, dropped))


def test_regrouped_products_are_equal():
    box = sandboxed(inspect.getsource(regrouping))
    for path in symbolic.explore():
        a, b, graph = symbolic.Node(path), symbolic.Node(path), symbolic.Builder(path)
        if path.choose([True, False]):
            parts = [box.names["factors_drawn_out"](graph, a, b)]
        elif not (parts := box.names["multiplied_back"](graph, a, b)):
            continue
        total = z3.Sum([node.term * symbolic.term(factor) for node, factor in parts])
        before = symbolic.no_fault(path.nodes)
        after = z3.And(symbolic.no_fault(graph.made), total == a.term * b.term)
        assert path.proves(z3.Implies(before, after))
    assert not box.unreached()


def test_conditions_are_0_or_1():
    is_condition = Sandbox(inspect.getsource(matching)).names["is_condition"]
    for path in symbolic.explore():
        if is_condition(node := symbolic.Node(path)):
            assert path.proves(z3.Or(node.term == 0, node.term == 1))


def random_sums(rng):
    """A graph of sums and multiples, some shared, of three inputs."""
    graph = Graph()
    nodes = [graph.input(at) for at in range(3)]
    for _ in range(rng.randint(1, 12)):
        a, constant = rng.choice(nodes[-4:]), graph.constant(rng.randint(-6, 12))
        op, b = rng.choice(
            [(ops.ADD, rng.choice(nodes))] * 3
            + [(ops.ADD, constant), (ops.MUL, constant)]
        )
        nodes.append(graph.make(op, a, b))
    return graph, nodes


def meanings(path, graph):
    terms = {}
    for node in graph.nodes:
        if node.op in (INPUT, CONSTANT):
            make = z3.Int if node.op is INPUT else z3.IntVal
            terms[node] = make(str(node.value))
        else:
            terms[node] = path.meaning(node.op, *[terms[arg] for arg in node.args])
    return terms


def test_linear_forms_keep_their_promises():
    rng, answers = Random(1), [0, 0, 0]
    for _ in range(150):
        graph, nodes = random_sums(rng)
        a, b, factor = nodes[-1], rng.choice(nodes), rng.choice([-2, -1, -1, 3])
        constant = linear.constant_sum((a, 1), (b, factor))
        short = linear.short_sum(graph, (a, 1), (b, factor))
        parts = linear.divided(graph, a, 3)
        [path] = symbolic.explore()
        terms = meanings(path, graph)
        total = terms[a] + terms[b] * factor
        claims = [
            None if constant is None else total == constant,
            short and total == terms[short],
            parts and terms[a] == terms[parts[0]] * 3 + terms[parts[1]],
        ]
        assert path.proves(z3.And([each for each in claims if each is not None]))
        answers = [n + (c is not None) for n, c in zip(answers, claims, strict=True)]
    assert min(answers) > 5


def test_collected_sums_are_equal():
    rng, changed = Random(2), 0
    for _ in range(120):
        graph, nodes = random_sums(rng)
        a, b = nodes[-1], rng.choice(nodes)
        for op in rng.choices([ops.MOD, ops.MOD, ops.FLOOR_DIV], k=rng.randint(0, 2)):
            part = graph.make(
                op, rng.choice([a, b]), graph.constant(rng.choice([2, 3, 6]))
            )
            scaled = graph.make(ops.MUL, part, graph.constant(rng.choice([1, -3, -6])))
            a = rng.choice([part, graph.make(ops.ADD, a, scaled)])
        graph.outputs = {"a": rng.choice([a, graph.make(ops.EQ, a, b)]), "b": b}
        collected = SumCollector(Rewrites()).collect(graph, graph.live_nodes())
        [path] = symbolic.explore()
        old, new = meanings(path, graph), meanings(path, collected)
        for name, node in graph.outputs.items():
            assert path.proves(old[node] == new[collected.outputs[name]])
        changed += bool(collected.fired)
    assert changed > 40


@pytest.mark.parametrize("op", [*ops.EVALUATE, *ops.PASSING, "square"], ids=str)
def test_range_holds_every_value(op, monkeypatch):
    monkeypatch.setattr(ranges, "_widened", ranges.Range)
    for path in symbolic.explore():
        graph = symbolic.Builder(path)
        if op == "square":
            node = graph.make(ops.MUL, *[operand := symbolic.Node(path)] * 2)
            low, high = ops.MUL.twin_bounds(operand.range)
        else:
            operands = [symbolic.Node(path) for _ in range(symbolic.arity(op))]
            node = graph.make(op, *operands)
            low, high = op.bounds(*[operand.range for operand in operands])
        holds = z3.And(
            symbolic.at_most(low, node.term), symbolic.at_most(node.term, high)
        )
        assert path.proves(z3.Implies(symbolic.no_fault(graph.made), holds)), path.facts


def test_the_hint_is_true():
    [path] = symbolic.explore()
    a, b, guess = z3.Ints("a b guess")
    assert path.proves(symbolic.only_quotient((*path.divmod(a, b), a, b), guess))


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

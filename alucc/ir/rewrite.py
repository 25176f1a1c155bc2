"""The rewrite engine: copies a graph, and tries the rules on each node it makes."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial, update_wrapper
from typing import Self, TypeVar

from alucc.ir.graph import CONSTANT, INPUT, Graph, Node, Op

# Takes the graph to build in, a node's operands, and the node's `value` if it has one.
# Returns an equal node, or None where it does not apply.
Rule = Callable[..., Node | None]
_R = TypeVar("_R", bound=Rule)
# Called for each node that is copied. It may raise, to end the work.
Tick = Callable[[], None]

# Rules make nodes that are rewritten in turn, at four of Python's 1,000 frames a level.
# Stopping early is always sound.
MAX_NESTING = 100


def no_tick() -> None:
    pass


class Rewrites:
    """Rewrite rules by operation, tried in the order of their definition."""

    def __init__(self, *groups: "Rewrites") -> None:
        self.by_op: dict[Op, list[Rule]] = {}
        for group in groups:
            for op, rules in group.by_op.items():
                self.by_op.setdefault(op, []).extend(rules)

    def __call__(self, *ops: Op, mirrored: bool = False) -> Callable[[_R], _R]:
        """Decorates a rule. A `mirrored` one is also tried with its operands swapped."""

        def register(rule: _R) -> _R:
            def swapped(graph: Graph, a: Node, b: Node) -> Node | None:
                return rule(graph, b, a)

            for op in ops:
                self.by_op.setdefault(op, []).append(rule)
                self.by_op[op] += [update_wrapper(swapped, rule)] * mirrored
            return rule

        return register

    def for_each(self, *ops: Op, mirrored: bool = False) -> Callable[[_R], _R]:
        """Decorates a rule that takes the operation as its first argument."""

        def register(rule: _R) -> _R:
            for op in ops:
                self(op, mirrored=mirrored)(update_wrapper(partial(rule, op), rule))
            return rule

        return register


class RewritingGraph(Graph):
    """A graph that simplifies each node as it is made.

    Once a value has passed a check, later nodes use the check in its place, and so
    gain what the check proved about its range. It is not given the same check again.
    """

    def __init__(self, rules: Rewrites, interned: bool = True) -> None:
        super().__init__(interned)
        self._rules = rules.by_op
        self._nesting = 0
        self._checked: dict[Node, Node] = {}

    def copy_of(
        self, graph: Graph, nodes: Iterable[Node] | None = None, tick: Tick = no_tick
    ) -> Self:
        """Copies `nodes` (by default, all) and the outputs of another graph."""
        successors = self.successors
        for node in graph.nodes if nodes is None else nodes:
            tick()
            self.line, self.name = node.line, node.name
            successors[node] = self.copy(node)
        self.outputs = {name: successors[node] for name, node in graph.outputs.items()}
        return self

    def copy(self, node: Node) -> Node:
        """Of a node whose operands have their successors."""
        if node.op is CONSTANT:
            return self.constant(node.value)
        if node.op is INPUT:
            return self.input(node.value, node.range)
        operands = tuple(map(self.successors.__getitem__, node.args))
        return self._find(node.op, operands, node.value)

    def strongest(self, node: Node) -> Node:
        """The last check that a value has passed, or else itself."""
        while node in self._checked:
            node = self._checked[node]
        return node

    def _find(self, op: Op, args: tuple[Node, ...], value: Hashable) -> Node:
        for arg in args:
            if arg in self._checked:
                args = tuple(map(self.strongest, args))
                break
        if op.is_check and _has_passed(args[0], op):
            return args[0]
        return Graph._find(self, op, args, value)

    def _create(self, op: Op, args: tuple[Node, ...], value: Hashable) -> Node:
        if op in self._rules and self._nesting < MAX_NESTING:
            operands = (self, *args) if value is None else (self, *args, value)
            self._nesting += 1
            for rule in self._rules[op]:
                simpler = rule(*operands)
                if simpler is not None:
                    self._nesting -= 1
                    self.fired[rule.__name__] += 1
                    return simpler
            self._nesting -= 1
        node = Graph._create(self, op, args, value)
        if op.is_check and args[0].op is not CONSTANT:
            self._checked[args[0]] = node
        return node


def rewrite(
    graph: Graph,
    rules: Rewrites | None = None,
    *,
    nodes: Iterable[Node] | None = None,
    intern: bool = False,
    tick: Tick = no_tick,
) -> Graph:
    """Copy `nodes` (by default, all) into a new graph, simplified by `rules`."""
    new = RewritingGraph(rules or Rewrites(), interned=intern or graph.interned)
    return new.copy_of(graph, nodes, tick)


def _has_passed(node: Node, check: Op) -> bool:
    while node.op.is_check and node.op is not check:
        node = node.args[0]
    return node.op is check

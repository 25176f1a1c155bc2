"""The expression graph: immutable nodes, each after its operands."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from typing import Any, Final

from alucc.ir.ranges import EVERYTHING, Range


class Op:
    """A kind of node. Each language defines its own.

    `bounds` gives a node's range from the ranges of its operands, and `twin_bounds` a
    tighter one for when its two operands are the same node. The operands of one that
    `commutes` may be swapped. A check passes its one operand on, or stops the run: it
    is never dead, and checks keep their order. All other nodes are pure.
    """

    __slots__ = ("bounds", "commutes", "is_check", "name", "twin_bounds")

    def __init__(
        self,
        name: str,
        bounds: Callable[..., Range] | None = None,
        is_check: bool = False,
        commutes: bool = False,
        twin_bounds: Callable[[Range], Range] | None = None,
    ) -> None:
        self.name = name
        self.bounds = bounds
        self.is_check = is_check
        self.commutes = commutes
        self.twin_bounds = twin_bounds

    def __repr__(self) -> str:
        return self.name


CONSTANT = Op("constant")
INPUT = Op("input")
_RANGE = attrgetter("range")


class Node:
    """One value. Nodes are equal only if they are the same node.

    `value` is what is known at compile time: a constant's number, an input's key.
    `line` is the source line that the node came from, and `name` is what a reader
    would call it.
    """

    __slots__ = ("args", "index", "line", "name", "op", "range", "value")

    def __init__(
        self, graph: "Graph", op: Op, args: tuple["Node", ...], value: Any, span: Range
    ) -> None:
        self.op: Final = op
        self.args: Final = args
        self.value: Final = value
        self.range: Final = span
        self.index: Final = len(graph.nodes)
        self.line: Final = graph.line
        self.name: Final = graph.name


def unchecked(node: Node) -> Node:
    """The node whose value this one has: a check only passes its operand on."""
    while node.op.is_check:
        node = node.args[0]
    return node


def live_among(nodes: list[Node], results: Iterable[Node]) -> list[Node]:
    """The inputs, the checks, and all that they and the results depend on."""
    live = set(results)
    for node in reversed(nodes):
        if node in live or node.op.is_check or node.op is INPUT:
            live.add(node)
            live.update(node.args)
    return [node for node in nodes if node in live]


def last_users(nodes: Iterable[Node]) -> dict[Node, Node]:
    """For each operand of these nodes, the last of them that reads it."""
    return {arg: node for node in nodes for arg in node.args}


class Graph:
    """Nodes in an order in which they can be computed, and the named results.

    New nodes are stamped with the current `line` and `name`. An interned graph holds
    each computation once.
    """

    def __init__(self, interned: bool = True) -> None:
        self.interned = interned
        self.nodes: list[Node] = []
        self.outputs: dict[str, Node] = {}
        self.line = 0
        self.name = ""
        # Left by the pass that made this graph: what each old node became, and how
        # often each rule applied.
        self.successors: dict[Node, Node] = {}
        self.fired: Counter[str] = Counter()
        self._known: dict[Hashable, Node] = {}
        self._ranges: dict[Hashable, Range] = {}

    def constant(self, value: int) -> Node:
        return self._known.get(value) or self._leaf(
            CONSTANT, value, value, Range(value, value)
        )

    def input(self, key: Hashable, span: Range = EVERYTHING) -> Node:
        return self._known.get((INPUT, key)) or self._leaf(
            INPUT, (INPUT, key), key, span
        )

    def make(self, op: Op, *args: Node, value: Hashable = None) -> Node:
        return self._find(op, args, value)

    def make_at(self, line: int, op: Op, *args: Node) -> Node:
        """A node that stands for another line than the current one."""
        self.line, current = line, self.line
        node = self.make(op, *args)
        self.line = current
        return node

    def range_of(self, op: Op, args: tuple[Node, ...]) -> Range:
        """That which a node would have."""
        if not op.bounds:
            return EVERYTHING
        if op.twin_bounds and args[0] is args[1]:
            return op.twin_bounds(args[0].range)
        # Long programs repeat themselves, and a look-up beats the arithmetic.
        key = op, *map(_RANGE, args)
        span = self._ranges.get(key)
        if span is None:
            span = self._ranges[key] = op.bounds(*key[1:])
        return span

    def finish(self) -> None:
        """Frees what only a graph that is growing, or being explained, needs."""
        self.successors, self._known, self._ranges = {}, {}, {}

    def live_nodes(self) -> list[Node]:
        return live_among(self.nodes, self.outputs.values())

    def part(self, nodes: Iterable[Node], outputs: dict[str, Node]) -> "Graph":
        """A copy of some nodes, which hold their own operands, exactly as they are."""
        part = Graph(self.interned)
        copies = part.successors
        for node in nodes:
            part.line, part.name = node.line, node.name
            args = tuple([copies[arg] for arg in node.args])
            copies[node] = Node(part, node.op, args, node.value, node.range)
            part.nodes.append(copies[node])
        part.outputs = {name: copies[node] for name, node in outputs.items()}
        return part

    def _find(self, op: Op, args: tuple[Node, ...], value: Hashable) -> Node:
        if not self.interned:
            return self._create(op, args, value)
        is_swapped = op.commutes and args[0].index > args[1].index
        key = (op, args[::-1] if is_swapped else args, value)
        node = self._known.get(key)
        if node is None:
            node = self._known[key] = self._create(op, args, value)
        return node

    def _create(self, op: Op, args: tuple[Node, ...], value: Hashable) -> Node:
        node = Node(self, op, args, value, self.range_of(op, args))
        self.nodes.append(node)
        return node

    def _leaf(self, op: Op, key: Hashable, value: Hashable, span: Range) -> Node:
        node = self._known[key] = Node(self, op, (), value, span)
        self.nodes.append(node)
        return node

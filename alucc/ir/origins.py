"""Follows the source lines through the passes.

A node stands for its own line, and for those that it inherits: the lines of the nodes
that a pass merged with it, or worked into it.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

from alucc.ir.graph import CONSTANT, Graph, Node, unchecked
from alucc.ir.passes import Stage

Inherited = dict[Node, set[int]]


class Loss(NamedTuple):
    """The pass that left a line without a node of its own, and what took its place.

    The heir is a constant, another line's node, or None if nothing needs the value. A
    line that `is_copy` only passed the heir's value on.
    """

    stage: str
    heir: Node | None
    is_copy: bool = False


class Origins(NamedTuple):
    # For each stage.
    inherited: list[Inherited]
    # By line.
    losses: dict[int, Loss]


def trace_origins(stages: Sequence[Stage]) -> Origins:
    origins = Origins([{}], {})
    live = set(stages[0].graph.live_nodes())
    for (_, old), stage in pairwise(stages):
        was_live, live = live, set(stage.graph.live_nodes())
        _follow(old, was_live, stage, live, origins)
    for node in live:
        if node.op is not CONSTANT:
            origins.losses.pop(node.line, None)
    origins.losses.pop(0, None)
    return origins


def _follow(
    old: Graph, was_live: set[Node], stage: Stage, live: set[Node], origins: Origins
) -> None:
    """Adds one pass to `origins`."""
    successors, losses = stage.graph.successors, origins.losses
    before = origins.inherited[-1]
    after: Inherited = {}

    @cache
    def uses() -> Counter[Node]:
        readers = (n for n in was_live if successors.get(n, n).op is not CONSTANT)
        return Counter(chain.from_iterable(node.args for node in readers))

    # The new nodes that do the work of a node's users, and so may have taken it in.
    takers: dict[Node, Node] = {}
    for node in reversed(old.nodes):
        if node.op is CONSTANT:
            continue
        heir = successors.get(node)
        is_taken = heir not in live and node in takers
        if is_taken and (heir is None or heir.op is not CONSTANT):
            heir = takers[node]
        if heir is None or heir.op is CONSTANT:
            if node in was_live or node.line not in losses:
                losses[node.line] = Loss(stage.name, heir)
            continue
        lines = before.get(node)
        if heir.line != node.line and not node.op.is_check:
            heir = heir if is_taken else unchecked(heir)
            # A value that others read too has not become this line's own.
            is_copy = any(
                unchecked(successors.get(arg, arg)) is heir and uses()[arg] > 1
                for arg in node.args
            )
            if node in was_live or node.line not in losses:
                losses[node.line] = Loss(stage.name, heir, is_copy and not is_taken)
            if is_taken or not is_copy:
                after.setdefault(heir, set()).add(node.line)
        if lines:
            after.setdefault(heir, set()).update(lines)
        if heir in live and (is_taken or heir.line == node.line):
            for arg in node.args:
                takers[arg] = heir
    origins.inherited.append(after)

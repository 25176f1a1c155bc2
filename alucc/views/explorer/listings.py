"""The three listings, as the data that `script/data.js` describes.

Graphs travel as columns of numbers, which cost far less than rows of text.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from alucc.api import Compilation
from alucc.diagnostics import Source, printable
from alucc.ir.graph import CONSTANT, Node, Op
from alucc.ir.origins import Inherited, Loss, trace_origins
from alucc.ir.passes import Stage
from alucc.ir.ranges import EVERYTHING, Range

# What many nodes share: the operation, the number of operands, the value and the range.
_Kinds = dict[tuple[Op, int, Any, Range], int]


def listings(
    source: Source, compilation: Compilation, unlowered: dict[int, Loss]
) -> dict[str, Any]:
    """`unlowered` holds the lines that never had a node."""
    stages = compilation.stages
    origins = trace_origins(stages)
    kinds: _Kinds = {}
    earlier = [[], *(stage.graph.nodes for stage in stages)]
    graphs = [
        _graph(stage, old, inherited, kinds)
        for stage, old, inherited in zip(
            stages, earlier, origins.inherited, strict=False
        )
    ]
    written = source.text.removesuffix("\n").split("\n")
    return {
        "language": source.language or "alu",
        "source": [printable(line.expandtabs(4)) for line in written],
        "losses": {
            line: (loss.stage, *_reason(loss))
            for line, loss in (unlowered | origins.losses).items()
        },
        "kinds": [
            (
                op.name,
                arity,
                "" if value is None else printable(str(value)),
                "" if span == EVERYTHING else str(span),
            )
            for op, arity, value, span in kinds
        ],
        "stages": graphs,
        "python": list(_python(compilation, origins.inherited[-1])),
    }


def _graph(
    stage: Stage, old: list[Node], inherited: Inherited, kinds: _Kinds
) -> dict[str, Any]:
    graph, nodes = stage.graph, stage.graph.nodes
    return {
        "name": stage.name,
        "fired": graph.fired.most_common(),
        "kinds": [
            kinds.setdefault((n.op, len(n.args), n.value, n.range), len(kinds))
            for n in nodes
        ],
        "operands": [arg.index for node in nodes for arg in node.args],
        "lines": [node.line for node in nodes],
        "inherited": {node.index: [*lines] for node, lines in inherited.items()},
        "successors": [n.index if n else -1 for n in map(graph.successors.get, old)],
        "outputs": [(printable(name), n.index) for name, n in graph.outputs.items()],
    }


def _python(
    compilation: Compilation, inherited: Inherited
) -> Iterator[tuple[list[str], list[int], list[int]]]:
    """A function that has a graph of its own is linked by source lines alone."""
    last = set(compilation.stages[-1].graph.nodes)
    printed = compilation.module.formatted_lines()
    for (nodes, source_lines), group in groupby(printed, lambda line: line[1:]):
        # All lines share a constant, which only happens to carry the first of them.
        nodes = [node for node in nodes if node.op is not CONSTANT]
        lines = {*source_lines, *(node.line for node in nodes)} - {0}
        lines.update(*(inherited.get(node, ()) for node in nodes))
        indexes = [node.index for node in nodes if node in last]
        yield [line.text for line in group], sorted(lines), indexes


def _reason(loss: Loss) -> tuple[str, bool]:
    """Why a line is gone, and whether another does its work."""
    heir = loss.heir
    if heir is None:
        return "nothing needs its result", False
    if heir.op is CONSTANT:
        return f"it always gives {heir.range}", False
    place = f"line {heir.line}" if heir.line else "an input"
    if loss.is_copy:
        return f"it only passes on the value of {place}", False
    return f"it was merged into {place}", True

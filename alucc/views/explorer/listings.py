"""The three listings, as the data that `script/data.js` describes."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from alucc.api import Compilation
from alucc.diagnostics import Source, printable
from alucc.ir.graph import CONSTANT, Node
from alucc.ir.origins import Inherited, Loss, trace_origins
from alucc.ir.passes import Stage
from alucc.ir.printer import Labels, definitions, lasting_labels
from alucc.ir.ranges import EVERYTHING

# A definition, its range, its own source line or 0, and those that it inherits.
_Row = tuple[Any, ...]


def listings(
    source: Source, compilation: Compilation, unlowered: dict[int, Loss]
) -> dict[str, Any]:
    """`unlowered` holds the lines that never had a node."""
    stages = compilation.stages
    origins = trace_origins(stages)
    labelings = lasting_labels([stage.graph for stage in stages])
    graphs = []
    rows: dict[_Row, int] = {}
    for stage, inherited, labels in zip(
        stages, origins.inherited, labelings, strict=True
    ):
        graphs.append(_graph(stage, inherited, labels, rows))
    spelled = cache(lambda span: "" if span == EVERYTHING else str(span))
    written = source.text.removesuffix("\n").split("\n")
    return {
        "language": source.language or "alu",
        "source": [printable(line.expandtabs(4)) for line in written],
        "losses": {
            line: (loss.stage, *_reason(loss))
            for line, loss in (unlowered | origins.losses).items()
        },
        "rows": [(row[0], spelled(row[1]), *row[2:]) for row in rows],
        "stages": graphs,
        "python": list(_python(compilation, inherited, labels)),
    }


def _graph(
    stage: Stage, inherited: Inherited, labels: Labels, rows: dict[_Row, int]
) -> dict[str, Any]:
    """Most rows outlast a pass, so each is added to `rows` once and then referred to."""
    order = []
    for node, text in definitions(stage.graph, labels):
        row: _Row = text, node.range, _own_line(node)
        if node in inherited:
            row += tuple(inherited[node])
        order.append(rows.setdefault(row, len(rows)))
    return {"name": stage.name, "fired": stage.graph.fired.most_common(), "rows": order}


def _python(
    compilation: Compilation, inherited: Inherited, labels: Labels
) -> Iterator[tuple[list[str], list[int], list[str]]]:
    """A function that has a graph of its own is linked by source lines alone."""
    printed = compilation.module.formatted_lines()
    for (nodes, source_lines), group in groupby(printed, lambda line: line[1:]):
        lines = {*source_lines, *map(_own_line, nodes)} - {0}
        lines.update(*(inherited.get(node, ()) for node in nodes))
        named = [labels[node] for node in nodes if node in labels]
        yield [line.text for line in group], sorted(lines), named


def _own_line(node: Node) -> int:
    """All lines share a constant, which only happens to carry the first of them."""
    return 0 if node.op is CONSTANT else node.line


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

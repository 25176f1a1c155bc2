"""The graph as text, for `--emit ir`."""

from collections.abc import Iterator, Sequence

from alucc.diagnostics import printable
from alucc.ir.graph import CONSTANT, Graph, Node
from alucc.ir.passes import Stage
from alucc.ir.ranges import EVERYTHING


def listing(graph: Graph) -> Iterator[tuple[Node, str]]:
    """A row for each node but constants, then one for each output."""
    labels: dict[Node, str] = {}
    rows = 0
    for node in graph.nodes:
        if node.op is CONSTANT:
            labels[node] = str(node.value)
            continue
        rows += 1
        labels[node] = f"%{rows}"
        operands = [labels[arg] for arg in node.args]
        if node.value is not None:
            operands.append(str(node.value))
        text = f"{labels[node]} = {node.op.name} {', '.join(operands)}"
        notes = [f"line {node.line}"] if node.line else []
        if node.range != EVERYTHING:
            notes.append(f"in {node.range}")
        yield node, printable(f"{text:<32} # {', '.join(notes)}" if notes else text)
    for name, node in graph.outputs.items():
        yield node, printable(f"output {name} = {labels[node]}")


def format_stages(stages: Sequence[Stage]) -> str:
    blocks = []
    for name, graph in stages:
        rows = [f"# After {name}"]
        rows += [f"#   {rule}: {times}" for rule, times in graph.fired.most_common()]
        rows += [text for _, text in listing(graph)]
        blocks.append("\n".join(rows) + "\n")
    return "\n".join(blocks)

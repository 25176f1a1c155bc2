"""The graph as text, for `--emit ir` and the explorer page."""

from collections.abc import Iterator, Sequence
from itertools import count

from alucc.diagnostics import printable
from alucc.ir.graph import CONSTANT, Graph, Node
from alucc.ir.passes import Stage
from alucc.ir.ranges import EVERYTHING

Labels = dict[Node, str]


def lasting_labels(graphs: Sequence[Graph]) -> Iterator[Labels]:
    """For each graph in turn. A node keeps the label of the first that it succeeds."""
    numbers = count(1)
    labels: Labels = {}
    for graph in graphs:
        successors = graph.successors
        labels = {
            successors[old]: label
            for old, label in reversed(labels.items())
            if old in successors and old.op is not CONSTANT
        }
        labels = {
            node: (
                str(node.value)
                if node.op is CONSTANT
                else labels.get(node) or f"%{next(numbers)}"
            )
            for node in graph.nodes
        }
        yield labels


def definitions(graph: Graph, labels: Labels) -> Iterator[tuple[Node, str]]:
    """A row for each node but constants, then one for each output."""
    label_of = labels.__getitem__
    for node in graph.nodes:
        if node.op is not CONSTANT:
            operands = ", ".join(map(label_of, node.args))
            if node.value is not None:
                operands += ", " * bool(operands) + printable(str(node.value))
            yield node, f"{labels[node]} = {node.op.name} {operands}"
    for name, node in graph.outputs.items():
        yield node, printable(f"output {name} = {labels[node]}")


def listing(graph: Graph) -> Iterator[tuple[Node, str]]:
    """The definitions, numbered from 1, with each node's line and range."""
    [labels] = lasting_labels([graph])
    for node, text in definitions(graph, labels):
        notes = [f"line {node.line}"] if node.line else []
        if node.range != EVERYTHING:
            notes.append(f"in {node.range}")
        is_noted = notes and text.startswith("%")
        yield node, f"{text:<32} # {', '.join(notes)}" if is_noted else text


def format_stages(stages: Sequence[Stage]) -> str:
    blocks = []
    for name, graph in stages:
        rows = [f"# After {name}"]
        rows += [f"#   {rule}: {times}" for rule, times in graph.fired.most_common()]
        rows += [text for _, text in listing(graph)]
        blocks.append("\n".join(rows) + "\n")
    return "\n".join(blocks)

"""Orders a phase's nodes for a reader: each count, each rule, and then the new planes."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.labels import States, label_of
from alucc.ca.circuit.operations import needed_for
from alucc.ca.front.automaton import Automaton, Phase, Rule
from alucc.ir.graph import Node

# More gates than this are no longer read at a glance.
_FEW_GATES = 12


class Section(NamedTuple):
    """Nodes that carry out `rules`, or else do what `remark` says.

    Where they end in a new plane, `plane` is its number and `name` its name.
    """

    nodes: list[Node]
    rules: Sequence[Rule] = ()
    remark: str = ""
    plane: int | None = None
    name: str = ""


def find_sections(
    automaton: Automaton, encoding: Encoding, phase: Phase, results: list[Node]
) -> list[Section]:
    """The first has the inputs. A node stands in the first section that needs it."""
    nodes = needed_for(results)
    sections = [Section([node for node in nodes if not node.args])]
    placed = set(sections[0].nodes)

    def unplaced(ends: list[Node]) -> list[Node]:
        found = needed_for(ends, known=placed)
        placed.update(found)
        return found

    ends: dict[States | int | None, list[Node]] = defaultdict(list)
    for node in nodes:
        ends[label_of(node.name).topic].append(node)
    for states in phase.counted:
        if own := unplaced(ends[states]):
            names = "|".join(automaton.states[state].name for state in sorted(states))
            remark = f"count({names}) in binary: add up each column, then the columns."
            if len(own) <= _FEW_GATES:
                remark = f"What the rules ask of count({names})."
            sections.append(Section(own, remark=remark))
    # A rule whose matches are no plane of their own shows in a plane that it changes.
    merged: dict[int, list[Rule]] = defaultdict(list)
    rules = [rule for rule in phase.rules if not rule.copy]
    sources = [_planes_behind(result, results) for result in results]
    for rule in rules:
        if own := unplaced(results if len(rules) == 1 else ends[rule.line]):
            sections.append(Section(own, [rule]))
        else:
            merged[_plane_of(rule, encoding, sources)].append(rule)
    planes = []
    for plane in sorted(encoding.planes, key=lambda plane: results[plane].index):
        own, remark = unplaced([results[plane]]), ""
        if len(merged[plane]) > 1 and len(own) > _FEW_GATES:
            remark = "These rules are merged. A `part` means nothing by itself."
        elif own and not merged[plane] and len(rules) > 1:
            remark = f"Gather the writes to {encoding.plane_names[plane]}."
        name = encoding.plane_names[plane]
        planes.append(Section(own, merged[plane], remark, plane, name))
    return sections + sorted(planes, key=lambda section: not section.nodes)


def _planes_behind(result: Node, results: list[Node]) -> set[int]:
    """The other new planes that this one is computed from."""
    gates = {node for node in needed_for([result]) if node.args and node is not result}
    return {plane for plane, other in enumerate(results) if other in gates}


def _plane_of(rule: Rule, encoding: Encoding, sources: list[set[int]]) -> int:
    """One in which the rule sets a bit, or else clears one, and that shows it first."""
    every = range(len(encoding.codes))
    changes = [
        (1 - encoding.bit(new, plane), plane)
        for at, new in rule.writes.items()
        for old in rule.reads.get(at, every)
        for plane in encoding.planes
        if encoding.bit(old, plane) != encoding.bit(new, plane)
    ]
    changed = {plane for _, plane in changes}
    firsts = [each for each in changes if not sources[each[1]] & changed]
    return min(firsts, default=(0, 0))[1]

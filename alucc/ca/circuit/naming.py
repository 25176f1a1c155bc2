"""Names gates by their truth tables, so that a name is true whatever the gate came from."""

from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.labels import PART, Label, count_label, label_of
from alucc.ca.circuit.netlist import Gate, Netlist, meaning
from alucc.ca.front.automaton import Phase


def known_labels(netlist: Netlist) -> dict[int, Label]:
    """By table, for gates that are still as their nodes were. Matches have priority."""
    labels: dict[int, Label] = {}
    named = [
        (netlist.tables[each], label_of(each.origin.name)) for each in netlist.gates
    ]
    named = [(table, label) for table, label in named if label != PART]
    named.sort(key=lambda pair: not isinstance(pair[1].topic, int))
    for table, label in named:
        labels.setdefault(table, label)
    for table, label in named:
        labels.setdefault(table ^ netlist.cases.every_case, label.negated())
    return labels


def name_gates(
    netlist: Netlist, known: dict[int, Label], encoding: Encoding, phase: Phase
) -> dict[Gate, Label]:
    stems = encoding.count_stems(phase)
    states = netlist.cases.states
    new = dict(zip(netlist.outputs, encoding.plane_names, strict=True))

    kept = {
        netlist.tables[gate] & sum(states[n] for n in encoding.states_in(plane)): plane
        for plane, gate in enumerate(netlist.outputs)
    }

    def label(gate: Gate) -> Label:
        table = netlist.tables[gate]
        old = known.get(table, PART)
        if gate.is_variable:
            return label_of(gate.origin.name)
        if isinstance(old.topic, int):
            return old
        if gate in new:
            return Label(f"new_{new[gate]}")
        if among := meaning(table, states):
            return encoding.label(among)
        if table in kept:
            return Label(f"kept_{encoding.plane_names[kept[table]]}")
        for counted, cases in netlist.cases.counts.items():
            if numbers := meaning(table, cases):
                listed = count_label(stems[counted], counted, numbers, len(cases) - 1)
                return old if old.topic and len(old) <= len(listed) else listed
        return old

    return {gate: label(gate) for gate in netlist.gates}

"""Rebuilds gates from others that are there anyway, judging by truth tables.

Assumes the lowering's phases, and no dead code. Guarantees that each output and each
shifted plane keeps its value, that no phase grows or reaches further, and that names stay
true. Other gates may change where nothing can observe it. Rules go on reading only facts
about a count, never the insides of its adders, so that counting can be read by itself.
Phases with too many cases for tables are copied as they are.
"""

from collections import Counter
from itertools import chain

from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.naming import known_labels, name_gates
from alucc.ca.circuit.netlist import Gate, Netlist, cone
from alucc.ca.circuit.operations import SHIFT, needed_for
from alucc.ca.circuit.synthesis import rebuild
from alucc.ca.circuit.terms import Search, Term, built
from alucc.ca.circuit.truth_tables import Tables, tabulate
from alucc.ca.front.automaton import Automaton
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node, Op

# Trying one gate walks all the others a few times, so larger phases cost too much.
_MAX_GATES = 300
# The longest rulestring, with room to spare.
_MAX_NODES = 4000
# Among more gates than this, only terms of one gate are looked for: pairs cost too much.
_MAX_PAIRED = 64
# Improving gates one at a time rarely shrinks a phase by this factor.
_HOPELESS = 1.5
# Their effort for each gate of the phase: to try one gate, and to make the tables.
_WALK = 6
_TABULATING = 40


def resubstitute(graph: Graph, automaton: Automaton, encoding: Encoding) -> Graph:
    new, search = Graph(), Search()
    for number, phase in enumerate(automaton.phases):
        ports = [str(port) for port in encoding.ports(number)]
        outputs = [graph.outputs[port] for port in ports]
        nodes = needed_for(outputs)
        is_affordable = len(nodes) <= _MAX_NODES and search.effort_left > 0
        if is_affordable and (cases := tabulate(automaton, encoding, phase, nodes)):
            search.spend(_TABULATING * len(nodes), cases.every_case)
            known = known_labels(Netlist(nodes, outputs, cases))
            netlist = _smallest(nodes, outputs, cases, search, new.fired)
            copies: dict[Gate, Node] = {}
            for gate, label in name_gates(netlist, known, encoding, phase).items():
                operands = [copies[arg] for arg in gate.args]
                copies[gate] = _copy(new, gate.origin, gate.op, operands, label)
            outputs = [copies[gate] for gate in netlist.outputs]
        else:
            for node in nodes:
                operands = [new.successors[arg] for arg in node.args]
                _copy(new, node, node.op, operands, node.name)
            outputs = [new.successors[node] for node in outputs]
        new.outputs.update(zip(ports, outputs, strict=True))
    return new


def _smallest(
    nodes: list[Node],
    outputs: list[Node],
    cases: Tables,
    search: Search,
    fired: Counter[str],
) -> Netlist:
    """The rules' own gates or else new ones, whichever are fewer once improved."""
    own, rebuilt = (Netlist(nodes, outputs, cases) for _ in range(2))
    tried = [rebuilt] if rebuild(rebuilt, search) else []
    if len(own.gates) <= _HOPELESS * len(rebuilt.gates):
        tried.append(own)
    replaced = {netlist: _improve(netlist, search) for netlist in tried}
    best = min(reversed(tried), key=lambda netlist: len(netlist.gates))
    fired += Counter(
        rebuilt_from_truth_tables=int(best is rebuilt),
        rebuilt_from_other_gates=replaced[best],
    )
    return best


def _copy(graph: Graph, origin: Node, op: Op, args: list[Node], name: str) -> Node:
    graph.line, graph.name = origin.line, name
    if op is CONSTANT:
        copy = graph.constant(origin.value)
    elif op is INPUT:
        copy = graph.input(origin.value)
    else:
        copy = graph.make(op, *args, value=origin.value if op is SHIFT else None)
    graph.successors[origin] = copy
    return copy


def _improve(netlist: Netlist, search: Search) -> int:
    """Returns how many gates it replaced."""
    replaced = size = 0
    while size != len(netlist.gates) <= _MAX_GATES:
        size = len(netlist.gates)
        # From the outputs back, so that the largest savings come first.
        for gate in netlist.gates[::-1]:
            if search.effort_left < 0:
                return replaced
            if gate.args and gate.op is not SHIFT and gate in netlist.tables:
                replaced += _shrink(netlist, gate, search)
    return replaced


def _shrink(netlist: Netlist, gate: Gate, search: Search) -> bool:
    """Replace a gate, and those that only it needs, by fewer."""
    search.spend(_WALK * len(netlist.gates), netlist.cases.every_case)
    kept = set(cone(netlist.outputs, stops=[gate])) - {gate}
    # What using a gate would keep alive that could otherwise go.
    upkeep: dict[Gate, set[Term]] = {}

    def needed(term: Term) -> set[Term]:
        if isinstance(term, Gate):
            return upkeep[term]
        return {term, *chain(*map(needed, term[1]))}

    for each in netlist.gates:
        is_free = each in kept or not each.args
        upkeep[each] = set() if is_free else {each, *chain(*map(needed, each.args))}
    spare = {each: netlist.tables[each] for each in _usable_for(netlist, gate)}
    care = _observed_cases(netlist, gate)
    most_gates = min(len(upkeep[gate]) - 1, 3 if len(spare) <= _MAX_PAIRED else 1)
    terms = search.equivalents(netlist.tables[gate], care, spare, most_gates)
    best = min([gate, *terms], key=lambda term: len(needed(term)))
    if best is not gate:
        netlist.replace({gate: built(best, gate.origin, {})})
    return best is not gate


def _usable_for(netlist: Netlist, gate: Gate) -> list[Gate]:
    """The gates that read neither this one, nor any variable that it does not."""
    reads: dict[Gate, set[Gate]] = {}
    for each in netlist.gates:
        operands = [] if each.is_variable else [reads[arg] for arg in each.args]
        reads[each] = set(chain([each] * (each.is_variable or each is gate), *operands))
    allowed, counting = reads[gate] - {gate}, netlist.facts | netlist.adders
    usable = [each for each in netlist.gates if reads[each] <= allowed]
    if gate in counting:
        fit = counting | netlist.tests
        return [each for each in usable if each in fit or each.is_variable]
    return [each for each in usable if each not in netlist.adders]


def _observed_cases(netlist: Netlist, gate: Gate) -> int:
    """Those in which a change of this gate would show where values must be kept."""
    seen = {*netlist.outputs, *(g.args[0] for g in netlist.gates if g.op is SHIFT)}
    counting = netlist.facts | netlist.adders
    for each in netlist.gates:
        if each not in counting:
            seen.update(netlist.facts.intersection(each.args))
    flipped, cases = netlist.evaluate(flipped=gate), 0
    for each in seen:
        cases |= netlist.tables[each] ^ flipped[each]
    return cases

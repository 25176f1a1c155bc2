"""Rebuilds gates from others that are there anyway, judging by truth tables.

Assumes the lowering's phases, and no dead code. Inputs and shifts are taken as free
variables, except that the inputs spell some state's code. Guarantees that each output
and each shifted plane keeps its value, and that no phase grows or reaches further. Other
nodes may change where nothing can observe it. Phases too large for truth tables are
copied as they are.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations

from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.operations import AND, NOT, OR, SHIFT, XOR, needed_for
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node, Op

_MAX_VARIABLES = 14
_MAX_PHASE_NODES = 90
_MAX_TOTAL_NODES = 400
_MAX_FACTORS = 24

_OPERATORS: dict[Op, Callable[[int, int], int]] = {
    AND: operator.and_,
    OR: operator.or_,
    XOR: operator.xor,
}


class _Gate:
    """A node that can be rewired. It takes its line and name from `origin`."""

    def __init__(self, op: Op, args: Iterable["_Gate"], origin: Node) -> None:
        self.op = op
        self.args = list(args)
        self.origin = origin


# A gate as it is, or a new one: an operation and its operands.
_Term = _Gate | tuple[Op, tuple["_Term", ...]]


def resubstitute(graph: Graph, encoding: Encoding) -> Graph:
    new = Graph()
    labels = list(graph.outputs)
    budget = _MAX_TOTAL_NODES
    for start in range(0, len(labels), len(encoding.planes)):
        ports = labels[start : start + len(encoding.planes)]
        circuit = _Circuit([graph.outputs[port] for port in ports], encoding)
        if circuit.is_small() and budget > 0:
            budget -= len(circuit.gates)
            circuit.improve()
        new.outputs.update(zip(ports, circuit.copy_into(new), strict=True))
    return new


class _Circuit:
    def __init__(self, outputs: list[Node], encoding: Encoding) -> None:
        made: dict[Node, _Gate] = {}
        for node in needed_for(outputs):
            made[node] = _Gate(node.op, [made[arg] for arg in node.args], node)
        self.encoding = encoding
        self.outputs = [made[node] for node in outputs]
        self.gates = list(made.values())
        self.variables = [gate for gate in self.gates if gate.op in (INPUT, SHIFT)]
        self.replaced = 0

    def is_small(self) -> bool:
        return (
            len(self.variables) <= _MAX_VARIABLES
            and len(self.gates) <= _MAX_PHASE_NODES
        )

    def improve(self) -> None:
        # Bit i of a table is the value when the variables spell the number i.
        self.all_cases = (1 << (1 << len(self.variables))) - 1
        self.variable_tables = {
            gate: self.all_cases // ((1 << (1 << index)) + 1) << (1 << index)
            for index, gate in enumerate(self.variables)
        }
        self.possible = self._possible_cases()
        size = 0
        while size != len(self.gates):
            size = len(self.gates)
            # From the outputs back, so that the largest savings come first.
            for gate in self.gates[::-1]:
                if gate.args and gate.op is not SHIFT and gate in self.gates:
                    self._shrink(gate)

    def copy_into(self, graph: Graph) -> list[Node]:
        copies: dict[_Gate, Node] = {}
        for gate in self.gates:
            node = gate.origin
            graph.line, graph.name = node.line, node.name
            if gate.op is CONSTANT:
                copies[gate] = graph.constant(node.value)
            elif gate.op is INPUT:
                copies[gate] = graph.input(node.value)
            else:
                args = [copies[arg] for arg in gate.args]
                copies[gate] = graph.make(gate.op, *args, value=node.value)
            graph.successors[node] = copies[gate]
        graph.fired += Counter(rebuilt_from_other_gates=self.replaced)
        return [copies[gate] for gate in self.outputs]

    def _possible_cases(self) -> int:
        possible = 0
        for code in self.encoding.codes:
            cases = self.all_cases
            for gate, table in self.variable_tables.items():
                if gate.op is INPUT and (plane := gate.origin.value.plane) is not None:
                    cases &= table if code >> plane & 1 else ~table
            possible |= cases
        return possible

    def _shrink(self, gate: _Gate) -> None:
        """Replace a gate, and those that only it needs, by fewer."""
        tables = self._tables()
        care = self.possible & self._observed_cases(gate, tables)
        kept = set(self._in_order(stop=gate)) - {gate}
        # What using a gate would keep alive that could otherwise go.
        upkeep: dict[_Gate, set[_Term]] = {}

        def needed(term: _Term) -> set[_Term]:
            if isinstance(term, _Gate):
                return upkeep[term]
            return {term, *chain(*map(needed, term[1]))}

        for each in self.gates:
            is_free = each in kept or not each.args
            upkeep[each] = set() if is_free else {each, *chain(*map(needed, each.args))}
        spare = {each: tables[each] & care for each in self._usable_for(gate)}
        terms = _equivalents(tables[gate] & care, care, spare, len(upkeep[gate]) - 1)
        best = min([gate, *terms], key=lambda term: len(needed(term)))
        if best is not gate:
            replacement = _built(best, gate.origin, {})
            for users in [self.outputs, *(each.args for each in self.gates)]:
                users[:] = [replacement if each is gate else each for each in users]
            self.gates = self._in_order()
            self.replaced += 1

    def _usable_for(self, gate: _Gate) -> list[_Gate]:
        """The gates that read neither this one, nor any variable that it does not."""
        reads: dict[_Gate, set[_Gate]] = {}
        for each in self.gates:
            is_variable = each in self.variable_tables
            operands = [] if is_variable else [reads[arg] for arg in each.args]
            reads[each] = set(chain([each] * (is_variable or each is gate), *operands))
        allowed = reads[gate] - {gate}
        return [each for each in self.gates if reads[each] <= allowed]

    def _tables(self, flipped: _Gate | None = None) -> dict[_Gate, int]:
        tables = dict(self.variable_tables)
        for gate in self.gates:
            if gate.op is CONSTANT:
                tables[gate] = self.all_cases * gate.origin.value
            elif gate.op is NOT:
                tables[gate] = self.all_cases ^ tables[gate.args[0]]
            elif gate.op in _OPERATORS:
                tables[gate] = _OPERATORS[gate.op](*[tables[arg] for arg in gate.args])
            if gate is flipped:
                tables[gate] ^= self.all_cases
        return tables

    def _observed_cases(self, gate: _Gate, tables: dict[_Gate, int]) -> int:
        flipped = self._tables(flipped=gate)
        shifted = [each.args[0] for each in self.gates if each.op is SHIFT]
        cases = 0
        for seen in self.outputs + shifted:
            cases |= tables[seen] ^ flipped[seen]
        return cases

    def _in_order(self, stop: _Gate | None = None) -> list[_Gate]:
        """The gates in use, each after its operands, and otherwise in the old order."""
        placed: dict[_Gate, None] = {}

        def place(gate: _Gate) -> None:
            if gate not in placed:
                for arg in gate.args if gate is not stop else ():
                    place(arg)
                placed[gate] = None

        for output in self.outputs:
            place(output)
        in_use = sorted(placed, key=lambda gate: gate.origin.index)
        placed.clear()
        for gate in in_use:
            place(gate)
        return list(placed)


def _equivalents(
    target: int, care: int, spare: dict[_Gate, int], most_gates: int
) -> Iterator[_Term]:
    """Terms with the target's table and at most so many new gates."""
    old: dict[int, _Term] = {table: gate for gate, table in reversed(spare.items())}
    if target in old:
        yield old[target]
    if most_gates < 1:
        return
    single: dict[int, _Term] = {care ^ t: (NOT, (gate,)) for t, gate in old.items()}
    for op, apply in _OPERATORS.items():
        for (a, first), (b, second) in combinations(reversed(old.items()), 2):
            single[apply(a, b)] = op, (first, second)
    if target in single:
        yield single[target]
    if most_gates >= 2:
        if target ^ care in single:
            yield NOT, (single[target ^ care],)
        yield from _pairs(target, old, single)
    if most_gates >= 3:
        yield from _pairs(target, single, single)


def _pairs(
    target: int, firsts: dict[int, _Term], seconds: dict[int, _Term]
) -> Iterator[_Term]:
    for table, first in firsts.items():
        if table ^ target in seconds:
            yield XOR, (first, seconds[table ^ target])
    for op in AND, OR:
        apply = _OPERATORS[op]
        factors = [table for table in firsts if apply(table, target) == target]
        factors.sort(key=lambda table: (table ^ target).bit_count())
        others = [table for table in seconds if apply(table, target) == target]
        for a in factors[:_MAX_FACTORS]:
            for b in others:
                if apply(a, b) == target:
                    yield op, (firsts[a], seconds[b])


def _built(term: _Term, origin: Node, made: dict[_Term, _Gate]) -> _Gate:
    if isinstance(term, _Gate):
        return term
    op, operands = term
    gate = _Gate(op, [_built(each, origin, made) for each in operands], origin)
    return made.setdefault(term, gate)

"""A phase's gates in a form that can be rewired, with their truth tables."""

from collections.abc import Container, Iterable, Mapping

from alucc.ca.circuit.operations import SHIFT
from alucc.ca.circuit.truth_tables import Tables, gate_table
from alucc.ir.graph import INPUT, Node, Op


class Gate:
    """`origin` is the node that it is, or else the one that it helps to replace."""

    def __init__(self, op: Op, args: Iterable["Gate"], origin: Node) -> None:
        self.op = op
        self.args = list(args)
        self.origin = origin

    @property
    def is_variable(self) -> bool:
        return self.op is INPUT or self.op is SHIFT


class Netlist:
    """`gates` are those in use, each after its operands. `tables` has theirs.

    `facts` are the gates that tell something about one count, and nothing else. What
    they are made of is `adders`, but for those that only test or move cells.
    """

    def __init__(self, nodes: list[Node], outputs: list[Node], cases: Tables) -> None:
        made: dict[Node, Gate] = {}
        for node in nodes:
            made[node] = Gate(node.op, [made[arg] for arg in node.args], node)
        self.cases = cases
        self.outputs = [made[node] for node in outputs]
        self.gates = list(made.values())
        self._survey()

    def replace(self, replacements: Mapping[Gate, Gate]) -> None:
        for users in [self.outputs, *(each.args for each in self.gates)]:
            users[:] = [replacements.get(each, each) for each in users]
        # As near to the order of the source as the operands allow.
        in_use = sorted(cone(self.outputs), key=lambda gate: gate.origin.index)
        self.gates = cone(in_use)
        self._survey()

    def _survey(self) -> None:
        self.tables = tables = self.evaluate()
        self.tests = {g for g in self.gates if meaning(tables[g], self.cases.states)}
        self.facts = {
            gate
            for gate in set(self.gates) - self.tests
            if any(meaning(tables[gate], each) for each in self.cases.counts.values())
        }
        self.adders = {
            gate
            for gate in set(cone(self.facts)) - self.facts - self.tests
            if not (gate.is_variable and self.tests.issuperset(gate.args))
        }

    def evaluate(self, flipped: Gate | None = None) -> dict[Gate, int]:
        """The tables, as they would be if one gate always gave its complement."""
        tables: dict[Gate, int] = {}
        every_case = self.cases.every_case
        for gate in self.gates:
            if gate.is_variable:
                table = self.cases.variables[gate.origin]
            else:
                operands = [tables[arg] for arg in gate.args]
                table = gate_table(gate.op, gate.origin.value, operands, every_case)
            tables[gate] = table ^ every_case if gate is flipped else table
        return tables


def cone(ends: Iterable[Gate], stops: Container[Gate] = ()) -> list[Gate]:
    """These gates and all that they need, in order. Nothing is needed for `stops`."""
    placed: dict[Gate, None] = {}
    pending = list(ends)[::-1]
    while pending:
        gate = pending[-1]
        missing = [arg for arg in gate.args if arg not in placed]
        if missing and gate not in stops:
            pending += missing[::-1]
        else:
            placed[pending.pop()] = None
    return list(placed)


def meaning(table: int, cases: list[int]) -> list[int]:
    """Which of some disjoint cases make up a table. None do if it cuts through one."""
    found = []
    for number, case in enumerate(cases):
        if shared := table & case:
            if shared != case:
                return []
            found.append(number)
    return found

"""Builds a phase's logic anew from its truth tables, whatever its rules looked like.

Each step splits the cases in two, until those left are so few that a small term of the
gates at hand fits them. Shifts and counts are taken as they are, so the phase reaches
no further than it did.
"""

from math import log2

from alucc.ca.circuit.netlist import Gate, Netlist, cone
from alucc.ca.circuit.operations import AND, NOT, OR, XOR
from alucc.ca.circuit.terms import Search, Term, built
from alucc.ca.circuit.truth_tables import gate_table

# Any function of nine cells fits, and the search for terms is quadratic in this.
_MAX_GATES = 250
# Less logic than this reads better as the rules have it, unless one line replaces it.
_LEAST_GATES = 16
_ONE_LINE = 6
# With more cases than this on both sides, a term fits too rarely to look for it.
_FEW_CASES = 32
# In bits a case. Of two splits that tell as much, the more even one takes fewer steps.
_COST_OF_UNEVENNESS = 0.1


class _NoSmaller(Exception):
    pass


def rebuild(netlist: Netlist, search: Search) -> bool:
    """Replaces the outputs, if that saves gates."""
    variables = [gate for gate in netlist.gates if gate.is_variable or not gate.args]
    given = {*variables, *netlist.facts, *netlist.tests.intersection(cone(variables))}
    logic = set(cone(netlist.outputs, stops=given)) - given
    most = _MAX_GATES if len(logic) >= _LEAST_GATES else _ONE_LINE
    # What only a shift reads may reach further than the outputs do.
    near = {*cone(netlist.outputs, stops=set(variables)), *netlist.tests} & given
    tables = {gate: table for gate, table in netlist.tables.items() if gate in near}
    synthesis = _Synthesis(netlist, search, tables, min(len(logic), most))
    try:
        rebuilt = {gate: synthesis.output(gate) for gate in netlist.outputs}
    except _NoSmaller:
        return False
    if len(cone(rebuilt.values())) >= len(netlist.gates):
        return False
    netlist.outputs = [rebuilt[gate] for gate in netlist.outputs]
    netlist.replace({})
    return True


class _Synthesis:
    def __init__(
        self, netlist: Netlist, search: Search, given: dict[Gate, int], most: int
    ) -> None:
        self.netlist = netlist
        self.search = search
        self.given = given
        # The insides of counts are used only where nothing else tells cases apart.
        self.tables = {
            g: table for g, table in given.items() if g not in netlist.adders
        }
        self.most = len(self.tables) + most

    def output(self, old: Gate) -> Gate:
        self.origin = old.origin
        return self.build(self.netlist.tables[old], self.netlist.cases.every_case)

    def build(self, target: int, care: int) -> Gate:
        """A gate that agrees with the target in the cases in `care`."""
        target &= care
        is_few = min(target.bit_count(), (target ^ care).bit_count()) <= _FEW_CASES
        terms = self.search.equivalents(target, care, self.tables, 3 if is_few else 1)
        if term := next(terms, None):
            return self.add(term)
        split = self.best_split(target, care)
        inside, outside = care & self.tables[split], care & ~self.tables[split]
        for side, other in (inside, outside), (outside, inside):
            if target & other in (0, other):
                op = OR if target & other else AND
                mask = split if (side is inside) == (op is AND) else (NOT, (split,))
                return self.add((op, (self.build(target, side), mask)))
        first = self.build(target, outside)
        if not (wrong := (target ^ self.tables[first]) & inside):
            return first
        return self.add((XOR, (first, (AND, (split, self.build(wrong, inside))))))

    def best_split(self, target: int, care: int) -> Gate:
        def cost(gate: Gate) -> float:
            inside, outside = care & self.tables[gate], care & ~self.tables[gate]
            unevenness = abs(inside.bit_count() - outside.bit_count())
            doubt = _doubt(target, inside) + _doubt(target, outside)
            # Rounded, so that the last bit of a logarithm decides nothing.
            return round(doubt + _COST_OF_UNEVENNESS * unevenness, 6)

        self.search.spend(8 * len(self.tables), care)
        if all(table & care in (0, care) for table in self.tables.values()):
            self.tables |= self.given
        splits = (g for g, table in self.tables.items() if 0 != table & care != care)
        return min(splits, key=cost)

    def add(self, term: Term) -> Gate:
        made: dict[Term, Gate] = {}
        gate = built(term, self.origin, made)
        every_case = self.netlist.cases.every_case
        for each in made.values():
            operands = [self.tables[arg] for arg in each.args]
            self.tables[each] = gate_table(each.op, 0, operands, every_case)
        if len(self.tables) > self.most:
            raise _NoSmaller
        return gate


def _doubt(target: int, care: int) -> float:
    """The bits that it takes to say in which of these cases the target holds."""
    cases, ones = care.bit_count(), (target & care).bit_count()
    return sum(part * log2(cases / part) for part in (ones, cases - ones) if part)

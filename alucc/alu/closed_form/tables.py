"""Puts a table for a long function of one digit, in the sums that this shortens."""

from alucc.alu.closed_form.expressions import Speller
from alucc.alu.closed_form.few_unknowns import FewUnknowns
from alucc.alu.closed_form.requirements import MAX_READ_NODES
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.linear import Sum, build, summands, whole_form
from alucc.alu.optimize.passes import remove_dead_code
from alucc.alu.optimize.rules.matching import with_constant
from alucc.emit.expression import infix, literal
from alucc.ir.graph import INPUT, Graph, Node
from alucc.ir.rewrite import Rewrites, RewritingGraph

# Lengths: a table has ten numbers, and `TERM[d1]` is two names and brackets.
_TABLE_LENGTH, _USE_LENGTH = 10, 3


def with_tables(requirements: Graph, digits: range, are_named: bool) -> Graph:
    """A table that is named is written once, and so pays sooner."""
    has_tables = any(node.op is ops.LOOKUP for node in requirements.nodes)
    if has_tables or len(requirements.nodes) > MAX_READ_NODES:
        return requirements
    tabled = _Tables(digits, are_named).copy_of(requirements)
    is_changed = any(node.op is ops.LOOKUP for node in tabled.nodes)
    return remove_dead_code(tabled) if is_changed else requirements


class _Tables(RewritingGraph):
    def __init__(self, digits: range, are_named: bool) -> None:
        super().__init__(Rewrites())
        self._few = FewUnknowns(self, digits)
        self._digits = digits
        self._are_named = are_named

    def copy(self, node: Node) -> Node:
        remainder = with_constant(node, ops.MOD)
        if not remainder and node.op not in ops.OPPOSITE:
            return super().copy(node)
        modulus = max(remainder[1], 0) if remainder else 0
        operands = (self.successors[arg] for arg in node.args)
        return self.make(node.op, *[self._tabled(each, modulus) for each in operands])

    def _tabled(self, total: Node, modulus: int) -> Node:
        form = whole_form([(total, 1)], summands)
        groups: dict[Node, dict[Node, int]] = {}
        for term, factor in form.terms.items():
            digit, *others = self._few.measures[term].digits or (term,)
            groups.setdefault(term if others else digit, {})[term] = factor
        parts = {key: build(self, Sum(terms, 0)) for key, terms in groups.items()}
        tables = [self._table(key, part, modulus) for key, part in parts.items()]
        terms = {}
        for (digit, part), table in zip(parts.items(), tables, strict=True):
            uses = tables.count(table) if self._are_named else 1
            saved = (self._few.measures[part].length - _USE_LENGTH) * uses
            if table and saved >= _TABLE_LENGTH:
                formula = Speller({digit: "d"}).expression(part)
                meaning = infix(formula, "%", literal(modulus)) if modulus else formula
                entries = map(self.constant, table)
                part = self.make(ops.LOOKUP, digit, *entries, value=meaning.text)
            terms[part] = 1
        is_changed = list(terms) != list(parts.values())
        return build(self, Sum(terms, form.constant)) if is_changed else total

    def _table(self, digit: Node, part: Node, modulus: int) -> list[int] | None:
        if digit.op is not INPUT or not self._few.is_small(part):
            return None
        table = [0] * self._digits.start + self._few.values(part, (digit,))
        table += [0] * (10 - len(table))
        return [value % modulus for value in table] if modulus else table

"""Runs the graph on forms, and splits into cases wherever the digits decide a choice.

Assumes a graph without `if`. Guarantees that the cases exclude each other, and that a
number is valid exactly when it meets all the conditions of one of them.
"""

from collections.abc import Callable, Iterator

from alucc.alu.closed_form.conditions import Condition, ConditionMaker
from alucc.alu.closed_form.forms import Form, NoClosedForm, Remainder, Table, small
from alucc.alu.closed_form.question import Question
from alucc.alu.optimize import operations as ops
from alucc.ir.graph import CONSTANT, INPUT, Graph, Node, last_users
from alucc.ir.ranges import Range

Case = list[Condition]
# The ways in which a node can turn out: under what conditions, and to what value.
_Outcomes = list[tuple[Case, Form]]
# The conditions so far, each under itself without its line and its negation.
_Assumed = dict[object, Condition]

# Each doubles the cases or worse, and a table or a remainder serves for most divisions.
_MAX_QUOTIENTS = 4
# So many steps take about as long as importing NumPy for a search.
_FREE_WORK = 20_000
# A stack needs three for each node, so that length alone is never too much.
_WORK_PER_NODE = 10


class TooManyCases(NoClosedForm):
    """More effort might find them all."""


def find_cases(
    question: Question, effort: float, tick: Callable[[], None]
) -> Iterator[Case]:
    """Raises NoClosedForm. A case may yet turn out to have no numbers.

    `effort` multiplies the work that it may do, and `tick` is called as it works.
    """
    graph, result, value = question.graph, question.result, question.value
    required = question.required_ranges(tick)
    if any(low > high for low, high in required):
        return
    evaluator = _Evaluator(graph, question.digits, required)
    maker = evaluator.maker
    last_user = last_users(graph.nodes)
    steps = [node for node in graph.nodes if node.op is not CONSTANT]
    most_work = _FREE_WORK * effort + _WORK_PER_NODE * len(steps)
    pending: list[tuple[int, dict[Node, Form], _Assumed]] = [(0, {}, {})]
    while pending:
        at, forms, assumed = pending.pop()
        if at == len(steps):
            case = list(assumed.values())
            maker.work += len(case)
            yield case
            continue
        node = steps[at]
        maker.line = node.line
        maker.work += 1
        if maker.work > most_work:
            raise TooManyCases("it splits into too many cases", node.line)
        tick()
        try:
            operands = [forms.get(arg) or Form(arg.value) for arg in node.args]
            outcomes = evaluator.outcomes(node, operands)
            if node is result:
                outcomes = evaluator.restricted(outcomes, Range(value, value))
        except NoClosedForm as refusal:
            raise NoClosedForm(refusal.reason, node.line) from None
        for arg in node.args:
            if last_user[arg] is node:
                forms.pop(arg, None)
        outcomes = [
            (conditions, form)
            for conditions, form in outcomes
            if not form.range.misses(required[node.index])
            and _agree(conditions, assumed)
        ]
        for others_left, (conditions, form) in enumerate(outcomes, 1 - len(outcomes)):
            own = dict(forms) if others_left else forms
            low, high = form.range
            own[node] = Form(int(low)) if low == high and form.terms else form
            known = dict(assumed) if others_left else assumed
            for condition in conditions:
                known.setdefault(condition[:4], condition)
            pending.append((at + 1, own, known))


def _agree(conditions: Case, assumed: _Assumed) -> bool:
    """Whether none is the opposite of one that is assumed, or of another of them."""
    own = {condition[:4]: condition for condition in conditions}
    return all(
        known.get(each[:4], each).negated == each.negated
        for each in conditions
        for known in (assumed, own)
    )


class _Evaluator:
    def __init__(self, graph: Graph, digits: range, required: list[Range]) -> None:
        self._required = required
        self.maker = ConditionMaker(digits)
        self._digits = digits
        self._factors = _feeding_products(graph)

    def outcomes(self, node: Node, operands: list[Form]) -> _Outcomes:
        op = node.op
        if op is INPUT:
            return [([], Form(0, {Table(node.value, range(10), self._digits): 1}))]
        if op.is_check:
            passing, negated = ops.PASSING[op]
            inside, outside = self._decide(operands[0], passing)
            return [(case, operands[0]) for case in (outside if negated else inside)]
        a, b = operands
        if op is ops.ADD:
            return [([], a.plus(b))]
        if op is ops.MUL and not (a.terms and b.terms):
            return [([], b.times(a.constant) if b.terms else a.times(b.constant))]
        if not a.terms and not b.terms:
            return [([], Form(ops.EVALUATE[op](a.constant, b.constant)))]
        if op is ops.EQ or op is ops.NE:
            return self._compare(node, a, b)
        if op is not ops.MUL and not b.terms and b.constant:
            return self._divide(node, a, b.constant)
        if table := self._tabulate(node, a, b):
            return [([], table)]
        verb = "multiplies" if op is ops.MUL else "divides"
        raise NoClosedForm(f"it {verb} values that depend on different digits")

    def restricted(self, outcomes: _Outcomes, allowed: Range) -> _Outcomes:
        return [
            (conditions + more, form)
            for conditions, form in outcomes
            if (more := self.maker.within(form, allowed)) is not None
        ]

    def _decide(self, form: Form, span: Range) -> tuple[list[Case], list[Case]]:
        """The cases in which the form is inside the range, and outside it."""
        inside = self.maker.within(form, span)
        if inside is None:
            return [], [[]]
        outside = [[*inside[:n], first.opposite()] for n, first in enumerate(inside)]
        return [inside], outside

    def _compare(self, node: Node, a: Form, b: Form) -> _Outcomes:
        if node not in self._factors and (table := self._tabulate(node, a, b)):
            return [([], table)]
        equal, unequal = self._decide(a.plus(b.times(-1)), ops.ZERO)
        return [(case, Form(int(node.op is ops.EQ))) for case in equal] + [
            (case, Form(int(node.op is ops.NE))) for case in unequal
        ]

    def _divide(self, node: Node, a: Form, divisor: int) -> _Outcomes:
        if node.op is ops.DIV and (divisor < 0 or a.range.low < 0):
            return self._truncate(node, a, divisor)
        if divisor < 0:
            # Only a run that has faulted comes here.
            return []
        whole, rest = a.split(divisor)
        if rest.range.within(Range(0, divisor - 1)):
            part = rest if node.op is ops.MOD else Form(0)
        elif table := self._tabulate(node, rest, Form(divisor)):
            part = table
        elif node.op is ops.MOD:
            part = Form(0, {Remainder(rest, divisor): 1})
        else:
            wanted = self._required[node.index]
            try:
                rest_wanted = wanted.plus(whole.range.negated())
                quotients = self._quotients(node, rest, divisor, rest_wanted)
            except NoClosedForm:
                return self._quotients(node, a, divisor, wanted)
            return [(case, whole.plus(quotient)) for case, quotient in quotients]
        return [([], part if node.op is ops.MOD else _opened(whole).plus(part))]

    def _truncate(self, node: Node, a: Form, divisor: int) -> _Outcomes:
        table = self._tabulate(node, a, Form(divisor))
        wanted = self._required[node.index]
        return [([], table)] if table else self._quotients(node, a, divisor, wanted)

    def _quotients(self, node: Node, a: Form, divisor: int, wanted: Range) -> _Outcomes:
        """A case for each value of the quotient that is needed."""
        size = abs(divisor)
        assert node.op.bounds
        possible = node.op.bounds(a.range, Range(size, size))
        least, most = possible.intersection(wanted if divisor > 0 else wanted.negated())
        if isinstance(least, float) or most >= least + _MAX_QUOTIENTS:
            raise NoClosedForm("it divides a sum of several digits")
        outcomes = []
        for quotient in range(least, int(most) + 1):
            truncates = node.op is ops.DIV
            low = quotient * size - (size - 1) * (truncates and quotient <= 0)
            high = quotient * size + (size - 1) * (not truncates or quotient >= 0)
            if (case := self.maker.within(a, Range(low, high))) is not None:
                outcomes.append((case, Form(quotient if divisor > 0 else -quotient)))
        return outcomes

    def _tabulate(self, node: Node, a: Form, b: Form) -> Form | None:
        """The node's value as a table, if both operands depend on one same digit."""
        terms = [*a.terms, *b.terms]
        positions = {t.position if isinstance(t, Table) else -1 for t in terms}
        if len(positions) != 1 or -1 in positions:
            return None
        [position] = positions
        columns = []
        for flat in map(self.maker.flatten, (a, b)):
            columns.append(
                [flat.constant + v for v in flat.tables.get(position, [0] * 10)]
            )
        values = map(small, map(ops.EVALUATE[node.op], *columns))
        return Form(0, {Table(position, values, self._digits): 1})


def _opened(form: Form) -> Form:
    """The form that a push nested, once a pop has laid it bare."""
    if len(form.terms) == 1 and not form.constant:
        [(term, factor)] = form.terms.items()
        if factor == 1 and isinstance(term, Form):
            return term
    return form


def _feeding_products(graph: Graph) -> set[Node]:
    """Values that flow into a product of unknowns, which only a split makes linear."""
    feeding: set[Node] = set()
    for node in reversed(graph.nodes):
        is_product = node.op is ops.MUL and node.args[1].op is not CONSTANT
        if is_product or node in feeding:
            feeding.update(node.args)
    return feeding

"""Writes the closed form's conditions as a person would."""

from collections.abc import Callable
from typing import NamedTuple

from alucc.alu.analysis import Analysis, ClosedForm
from alucc.alu.closed_form.conditions import Condition, Values, line_through, sum_range
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.optimize.lowering import digit_name
from alucc.diagnostics import CompileError, counted

# CPython cannot compile a chain of thousands of operators.
_MAX_CHAIN = 200

_Namer = Callable[[Values], str]


class Constraint(NamedTuple):
    text: str
    note: str
    source_lines: list[int]


def format_constraints(analysis: Analysis) -> str:
    """The text of `--emit constraints`."""
    form = analysis.closed_form
    if isinstance(form, NoClosedForm):
        program = analysis.program
        spans = (
            each.span for each in program.instructions if each.span.line == form.line
        )
        raise CompileError(
            f"the program has no closed form: {form.reason}",
            program.source,
            next(spans, None),
            help="`alucc solve` still finds its valid numbers",
        )
    digits = analysis.goal.digits
    lines = [
        (
            f"# A number of {counted(analysis.length, 'digit')}, each from {digits[0]} to "
            f"{digits[-1]}, is valid exactly when all these hold."
        )
    ]
    lines += [f"{text}  # {note}" for text, note, _ in constraints(analysis, form)]
    return "\n".join(lines) + "\n"


def constraints(
    analysis: Analysis, form: ClosedForm, name_table: _Namer = str
) -> list[Constraint]:
    """`name_table` gives the text for a table of a digit's values."""
    if not form.conditions:
        if form.conditions is None:
            return [Constraint("False", "no number is valid", [])]
        return [Constraint("True", "every number is valid", [])]
    pairs = {pair.pop.position: pair for pair in analysis.stack.pairs}
    listed = []
    for condition in form.conditions:
        note, lines = f"line {condition.line}", [condition.line]
        pair = pairs.get(condition.positions[-1])
        if pair and condition.positions == pair.condition.positions:
            push, pop = pair
            note = f"pushed at line {push.first_line}, popped at line {pop.first_line}"
            lines = [*push.lines, *pop.lines]
        listed.append(
            Constraint(spell(condition, analysis.goal.digits, name_table), note, lines)
        )
    return listed


def are_pairs(form: ClosedForm, digits: range) -> bool:
    """Whether each condition says that a digit is another plus a constant."""
    return all(
        condition.is_equation and _is_difference(condition, digits)
        for condition in form.conditions or ()
    )


def plus(text: str, constant: int) -> str:
    return (
        f"{text} {'-' if constant < 0 else '+'} {abs(constant)}" if constant else text
    )


def spell(condition: Condition, digits: range, name_table: _Namer = str) -> str:
    if len(condition.tables) == 1:
        return _one_digit(condition, digits)
    slopes = _slopes(condition, digits)
    is_difference = _is_difference(condition, digits)
    if not condition.modulus and (slopes[-1 if is_difference else 0] or 0) < 0:
        flipped = [(at, tuple(-v for v in values)) for at, values in condition.tables]
        condition = condition._replace(
            tables=tuple(flipped), low=-condition.high, high=-condition.low
        )
    tables, modulus, low, high, negated, _ = condition
    least, most = (0, modulus - 1) if modulus else sum_range(tables, digits)
    if low == high:
        symbol, bound = "!=" if negated else "==", low
    elif low <= least:
        symbol, bound = ">" if negated else "<=", high
    elif high >= most:
        symbol, bound = "<" if negated else ">=", low
    else:
        return f"{'not ' * negated}{low} <= {_total(condition, digits, name_table)} <= {high}"
    if is_difference:
        earlier, later = map(digit_name, condition.positions)
        return f"{later} {symbol} {plus(earlier, bound)}"
    return f"{_total(condition, digits, name_table)} {symbol} {bound}"


def _is_difference(condition: Condition, digits: range) -> bool:
    return not condition.modulus and _slopes(condition, digits) in ([1, -1], [-1, 1])


def _slopes(condition: Condition, digits: range) -> list[int | None]:
    """Each digit's factor, or None where it goes through a table."""
    lines = [line_through(values, digits) for _, values in condition.tables]
    return [line[0] if line and not line[1] else None for line in lines]


def _one_digit(condition: Condition, digits: range) -> str:
    [(position, values)] = condition.tables
    name = digit_name(position)
    allowed = [digit for digit in digits if condition.admits(values[digit])]
    others = [digit for digit in digits if digit not in allowed]
    if len(allowed) == 1 or len(others) == 1:
        return (
            f"{name} == {allowed[0]}" if len(allowed) == 1 else f"{name} != {others[0]}"
        )
    if allowed[-1] < others[0]:
        return f"{name} <= {allowed[-1]}"
    if allowed[0] > others[-1]:
        return f"{name} >= {allowed[0]}"
    return f"{name} in {tuple(allowed)}"


def _total(condition: Condition, digits: range, name_table: _Namer) -> str:
    terms = []
    for (at, values), slope in zip(
        condition.tables, _slopes(condition, digits), strict=True
    ):
        name = digit_name(at)
        if slope is None:
            used = tuple(v if digit in digits else 0 for digit, v in enumerate(values))
            terms.append(f"{name_table(used)}[{name}]")
        else:
            terms.append({1: name, -1: f"-{name}"}.get(slope, f"{slope} * {name}"))
    if len(terms) > _MAX_CHAIN:
        total = f"sum([{', '.join(terms)}])"
    else:
        total = " + ".join(terms).replace("+ -", "- ")
        total = f"({total})" if condition.modulus else total
    return f"{total} % {condition.modulus}" if condition.modulus else total

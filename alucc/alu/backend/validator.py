"""Writes `is_valid`, which is specialized to digits."""

from functools import reduce
from pathlib import Path

from alucc.alu.analysis import Analysis
from alucc.alu.backend.integer_writer import REJECT, digit_names
from alucc.alu.backend.sections import in_sections, stack_names
from alucc.alu.backend.verdict_writer import VerdictWriter
from alucc.alu.closed_form.expressions import Comparison
from alucc.alu.closed_form.spelling import Notes
from alucc.alu.closed_form.tables import with_tables
from alucc.alu.front.goal import USUAL_DIGITS
from alucc.emit.expression import Expression, Precedence, infix
from alucc.emit.module import Module
from alucc.emit.statements import (
    Assign,
    Block,
    Body,
    Comment,
    Function,
    If,
    Origin,
    ReturnAll,
    Term,
    Unpack,
)

RUNTIME = Path(__file__).with_name("runtime.py")

_NOTHING_IS_VALID = [
    "if not isinstance(number, str):",
    "    index(number)  # A float raises TypeError.",
    "return False  # No number is valid.",
]


def add_is_valid(module: Module, analysis: Analysis, optimize: bool) -> None:
    module.require("operator", "index")
    body: Body
    if not optimize:
        ending = f"    return run(digits).{analysis.goal.ending}"
        body = ["try:", ending, "except AluError:", "    return False"]
        body = [*_reading_digits(module, analysis, None), *body]
    elif analysis.verdict.is_never_met:
        body = _NOTHING_IS_VALID
    elif not analysis.verdict.checks:
        good, _ = _digit_tests(module, analysis)
        test = " and ".join([f"len(text) == {analysis.length}", *good])
        body = [*_attempt(analysis, []), "# Any digits will do.", f"return {test}"]
    else:
        body = _judging(module, analysis)
    signature = "is_valid(number: int | str) -> bool"
    module.add([Function(signature, "Whether the program accepts the number.", body)])


def _judging(module: Module, analysis: Analysis) -> Body:
    verdict, stack, goal = analysis.verdict, analysis.stack, analysis.goal
    graph = with_tables(verdict.graph, goal.digits, are_named=True)
    names = {} if verdict.is_short else stack_names(graph, stack)
    writer = VerdictWriter(graph, Notes(analysis), names)
    statements, terms = writer.write_verdict()
    for definition in writer.table_definitions():
        module.add(definition)
    used = digit_names(analysis.length, writer.positions_used)
    if verdict.is_pairs:
        # Most numbers fail a pair, and so are spared the test of their digits.
        good, _ = _digit_tests(module, analysis)
        terms += [Term(Expression(test, Precedence.NOT), "") for test in good]
        note = Comment("Character codes differ as the digits do.")
        reading = _attempt(analysis, [note, Unpack(used, Expression("text"))])
        return [*reading, ReturnAll("and", terms)]
    if not verdict.is_short:
        statements = in_sections(statements, stack)
    terms = _chained(terms)
    if len({term.note for term in terms}) == 1:
        # One line decides it all, so there is nothing to tell apart.
        whole = reduce(lambda a, b: infix(a, "and", b), (term.value for term in terms))
        terms = [terms[0]._replace(value=whole, note="")]
    return [
        *_reading_digits(module, analysis, used),
        *statements,
        ReturnAll("and", terms),
    ]


def _chained(terms: list[Term]) -> list[Term]:
    chained = terms[:1]
    for term in terms[1:]:
        if both := Comparison.chained(chained[-1].value, term.value):
            lines = sorted({*chained.pop().origin.lines, *term.origin.lines})
            note = f"lines {lines[0]}-{lines[-1]}" if lines[1:] else term.note
            term = Term(both, note, Origin(lines=lines))
        chained.append(term)
    return chained


def _reading_digits(
    module: Module, analysis: Analysis, names: list[str] | None
) -> Body:
    """Gives the digits these names, or else the one name `digits`, if they are good."""
    module.splice(RUNTIME, "_DIGIT_VALUES")
    values = Expression("text.translate(_DIGIT_VALUES)")
    _, bad = _digit_tests(module, analysis)
    if names is None:
        bad = f"len(text) != {analysis.length} or {bad}"
    step = Assign("digits", values) if names is None else Unpack(names, values)
    return [*_attempt(analysis, [step]), If(Expression(bad), [REJECT])]


def _attempt(analysis: Analysis, reading: Body) -> Body:
    """Spells the number as `text`, and then does the `reading`."""
    padding = f"0{analysis.length}" if 0 in analysis.goal.digits else ""
    steps: Body = [
        "if type(number) is int:",
        f'    text = b"%{padding}d" % number',
        "elif isinstance(number, str):",
        "    text = number.encode()",
        "else:",
        "    return is_valid(index(number))",
        *reading,
    ]
    note = "The wrong length, or not Unicode."
    return [Block("try", steps), Block("except ValueError", [REJECT], note)]


def _digit_tests(module: Module, analysis: Analysis) -> tuple[list[str], str]:
    """What all holds if `text` has only good digits, and what holds if it does not."""
    digits = analysis.goal.digits
    if digits == USUAL_DIGITS and analysis.length:
        module.splice(RUNTIME, "_ZERO")
        return [
            "text.isdigit()",
            "_ZERO not in text",
        ], "not text.isdigit() or _ZERO in text"
    if len(digits) == 10 and analysis.length:
        return ["text.isdigit()"], "not text.isdigit()"
    others = f'text.strip(b"{"".join(map(str, digits))}")'
    return [f"not {others}"], others

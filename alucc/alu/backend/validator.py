"""Writes `is_valid`, which is specialized to digits."""

from functools import reduce
from pathlib import Path

from alucc.alu.analysis import Analysis
from alucc.alu.backend.integer_writer import REJECT, digit_names
from alucc.alu.backend.sections import in_sections, stack_names
from alucc.alu.backend.verdict_writer import VerdictWriter
from alucc.alu.closed_form.spelling import Notes
from alucc.alu.closed_form.tables import with_tables
from alucc.alu.front.goal import USUAL_DIGITS
from alucc.emit.expression import Expression, infix
from alucc.emit.module import Module
from alucc.emit.statements import (
    Block,
    Body,
    Function,
    If,
    ReturnAll,
    Statement,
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
        body = [*_reading(module, analysis, set()), *body]
    elif not analysis.verdict.checks:
        test = (
            f"len(text) == {analysis.length} and {_digit_test(module, analysis, True)}"
        )
        body = [*_attempt(analysis, []), "# Any digits will do.", f"return {test}"]
    elif analysis.verdict.is_never_met:
        body = _NOTHING_IS_VALID
    else:
        body = _judging(module, analysis)
    signature = "is_valid(number: int | str) -> bool"
    module.add([Function(signature, "Whether the program accepts the number.", body)])


def _judging(module: Module, analysis: Analysis) -> Body:
    verdict = analysis.verdict
    graph = with_tables(verdict.graph, analysis.goal.digits, are_named=True)
    names = {} if verdict.is_short else stack_names(graph, analysis.stack)
    writer = VerdictWriter(graph, Notes(analysis), names)
    statements, terms = writer.write_verdict()
    if not verdict.is_short:
        statements = in_sections(statements, analysis.stack)
    for definition in writer.table_definitions():
        module.add(definition)
    reading = _reading(module, analysis, writer.positions_used, verdict.is_pairs)
    if len({term.note for term in terms}) == 1 and not terms[0].origin.lines[1:]:
        # One line decides it all, so there is nothing to tell apart.
        whole = reduce(lambda a, b: infix(a, "and", b), (term.value for term in terms))
        terms = [terms[0]._replace(value=whole, note="")]
    return [*reading, *statements, ReturnAll("and", terms)]


def _reading(
    module: Module, analysis: Analysis, used: set[int], as_codes: bool = False
) -> Body:
    """Names the digits that are used, or returns if the number has no such digits."""
    names = digit_names(analysis.length, used)
    steps: list[Statement | str]
    if as_codes:
        steps = [
            "# Character codes differ as the digits do.",
            Unpack(names, Expression("text")),
        ]
    else:
        module.splice(RUNTIME, "_DIGIT_VALUES")
        values = Expression("text.translate(_DIGIT_VALUES)")
        steps = [Unpack(names, values)]
        if not used:
            steps = [f"digits = {values.text}", Unpack(names, Expression("digits"))]
    is_bad = Expression(_digit_test(module, analysis, passes=False))
    return [*_attempt(analysis, steps), If(is_bad, [REJECT])]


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


def _digit_test(module: Module, analysis: Analysis, passes: bool) -> str:
    """An expression that says that `text` holds only good digits or, else, that it does not."""
    digits = analysis.goal.digits
    if digits == USUAL_DIGITS and analysis.length:
        module.splice(RUNTIME, "_ZERO")
        good = "text.isdigit() and _ZERO not in text"
        bad = "not text.isdigit() or _ZERO in text"
    elif len(digits) == 10 and analysis.length:
        good, bad = "text.isdigit()", "not text.isdigit()"
    else:
        bad = f'text.strip(b"{"".join(map(str, digits))}")'
        good = f"not {bad}"
    return good if passes else bad

"""Writes `is_valid`, which is specialized to digits."""

from pathlib import Path

from alucc.alu.analysis import Analysis, ClosedForm
from alucc.alu.backend.conjunction import terms_of, with_named_tables
from alucc.alu.backend.integer_writer import REJECT, IntegerWriter, digit_names
from alucc.alu.backend.sections import in_sections, preferred_names
from alucc.alu.closed_form.conditions import positions_of
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.spelling import are_pairs
from alucc.alu.front.goal import USUAL_DIGITS
from alucc.alu.optimize.passes import verdict_of
from alucc.emit.expression import Expression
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


def add_is_valid(module: Module, analysis: Analysis, optimize: bool) -> None:
    module.require("operator", "index")
    form = analysis.closed_form if optimize else None
    body: Body
    reading: list[Statement | str]
    if isinstance(form, ClosedForm) and not form.conditions:
        body = _all_or_nothing(analysis, form)
    else:
        used, verdict = _verdict(module, analysis, form)
        if isinstance(form, ClosedForm) and are_pairs(form, analysis.goal.digits):
            reading, source = ["# Character codes differ as the digits do."], "text"
        else:
            module.splice(RUNTIME, "_DIGIT_VALUES")
            reading, source = ["digits = text.translate(_DIGIT_VALUES)"], "digits"
        reading.append(Unpack(digit_names(analysis.length, used), Expression(source)))
        test = Expression(_digit_test(analysis, passes=False))
        note = (
            '48 is "0".'
            if analysis.goal.digits == USUAL_DIGITS and analysis.length
            else ""
        )
        body = [*_attempt(analysis, reading), If(test, [REJECT], note=note), *verdict]
    signature = "is_valid(number: int | str) -> bool"
    module.add([Function(signature, "Whether the program accepts the number.", body)])


def _all_or_nothing(analysis: Analysis, form: ClosedForm) -> Body:
    if form.conditions is None:
        return [
            "if not isinstance(number, str):",
            "    index(number)  # A float raises TypeError.",
            "return False  # No number is valid.",
        ]
    test = f"len(text) == {analysis.length}"
    test += f" and {_digit_test(analysis, passes=True)}"
    return [*_attempt(analysis, []), "# Any digits will do.", f"return {test}"]


def _verdict(
    module: Module, analysis: Analysis, form: ClosedForm | NoClosedForm | None
) -> tuple[set[int], Body]:
    """The positions of the digits that it reads, and statements that end in a return."""
    if form is None:
        verdict = f"    return run(digits).{analysis.goal.ending}"
        lines = ["try:", verdict, "except AluError:", "    return False"]
        return set(), lines
    if isinstance(form, ClosedForm):
        used = set(positions_of(form.conditions or ()))
        listed, tables = with_named_tables(analysis, form)
        if tables:
            module.add(["# What each allowed digit adds to a sum.", *tables])
        return used, [ReturnAll("and", terms_of(listed))]
    graph = verdict_of(analysis.arithmetic, analysis.goal.value)
    writer = IntegerWriter(graph, lambda _: REJECT, preferred_names(graph, analysis))
    return writer.positions_used, in_sections(writer.write_verdict(), analysis)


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


def _digit_test(analysis: Analysis, passes: bool) -> str:
    """An expression that says that `text` holds only good digits or, else, that it does not."""
    digits = analysis.goal.digits
    if digits == USUAL_DIGITS and analysis.length:
        good, bad = (
            "text.isdigit() and 48 not in text",
            "not text.isdigit() or 48 in text",
        )
    elif len(digits) == 10 and analysis.length:
        good, bad = "text.isdigit()", "not text.isdigit()"
    else:
        bad = f'text.strip(b"{"".join(map(str, digits))}")'
        good = f"not {bad}"
    return good if passes else bad

"""The constraints that a valid number meets, and which of them given digits break."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.spelling import Constraint, constraints
from alucc.alu.optimize.lowering import digit_name


def requirements(analysis: Analysis) -> list[Constraint]:
    """Empty if they would be too long, or if all numbers or none are valid."""
    listed = constraints(analysis) or []
    if not all(each.source_lines for each in listed):
        return []
    # The rest of a note says what a table holds.
    return [each._replace(note=each.note.partition(";")[0]) for each in listed]


def broken_requirements(analysis: Analysis, digits: Sequence[int]) -> list[Constraint]:
    """The digits may be a prefix. Constraints say nothing of digits that are not allowed."""
    allowed = takewhile(analysis.goal.digits.__contains__, digits)
    values = {digit_name(at): digit for at, digit in enumerate(allowed)}
    broken = []
    for each in requirements(analysis):
        # It may need a later digit, or rely on an earlier constraint that is broken.
        with suppress(NameError, ZeroDivisionError, IndexError):
            if not eval(each.text, {}, values):
                broken.append(each)
    return broken

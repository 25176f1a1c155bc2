"""The constraints that a valid number meets, and which of them given digits break."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from alucc.alu.analysis import Analysis, ClosedForm
from alucc.alu.closed_form.spelling import Constraint, constraints
from alucc.alu.optimize.lowering import digit_name


def requirements(analysis: Analysis) -> list[Constraint]:
    """None, if the program has no closed form or if its digits do not matter."""
    form = analysis.closed_form
    if isinstance(form, ClosedForm) and form.conditions:
        return constraints(analysis, form)
    return []


def broken_requirements(analysis: Analysis, digits: Sequence[int]) -> list[Constraint]:
    """The digits may be a prefix. Constraints say nothing of digits that are not allowed."""
    allowed = takewhile(analysis.goal.digits.__contains__, digits)
    values = {digit_name(at): digit for at, digit in enumerate(allowed)}
    broken = []
    for each in requirements(analysis):
        # It may need a later digit, or rely on an earlier constraint that is broken.
        with suppress(NameError, ZeroDivisionError):
            if not eval(each.text, {}, values):
                broken.append(each)
    return broken

"""Whether digits are a valid number or start one, why not, and what is near."""

import re
from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from alucc.alu.analysis import Analysis
from alucc.alu.optimize.lowering import digit_name
from alucc.alu.solver.answer import LimitReached, padded
from alucc.alu.solver.numbers import Numbers
from alucc.diagnostics import counted
from alucc.views.alu.console_text import Table, paragraph
from alucc.views.alu.requirements import broken_requirements
from alucc.views.alu.walkthrough import Run, shortened

# A longer list of digits would hide what is said about them.
_MOST_FACTS = 4


def verdict(analysis: Analysis, run: Run) -> Iterator[RenderableType]:
    """What the run itself shows, which takes no solving."""
    goal, digits = analysis.goal, run.digits
    is_whole = len(digits) == analysis.length
    reasons = [
        f"{digit_name(at)} = {digit} is outside {goal.digit_range}"
        for at, digit in enumerate(digits)
        if digit not in goal.digits
    ][:_MOST_FACTS]
    if broken := broken_requirements(analysis, digits):
        rows = [[each.text, _facts(each.text, digits), each.note] for each in broken]
        yield Table(["Broken constraint", "With", "From"], rows)
        reasons.append(f"it breaks {counted(len(broken), 'constraint')}")
    if fault := run.fault:
        place = f"`{fault.instruction}` at line {fault.instruction.span.line}"
        reasons.append(f"{place} faults: {fault}")
    elif is_whole:
        result = next(reversed(run.states.values()))[goal.register]
        if result != goal.value:
            ending = f"{shortened(result)}, not {shortened(goal.value)}"
            reasons.append(f"{goal.register} ends as {ending}")
    if reasons:
        heading = "Not valid" if is_whole else "It cannot be completed"
        yield paragraph(f"{heading}: {'; '.join(reasons)}.", "bold red")
    elif is_whole:
        yield paragraph(f"Valid: it ends with {goal.ending}.", "bold green")


def _facts(constraint: str, digits: Sequence[int]) -> str:
    positions = sorted({int(n) - 1 for n in re.findall(r"\bd(\d+)", constraint)})
    facts = [f"{digit_name(at)}={digits[at]}" for at in positions if at < len(digits)]
    return " ".join(facts[:_MOST_FACTS] + ["..."] * (len(facts) > _MOST_FACTS))


def advice(numbers: Numbers, number: str) -> Iterator[str]:
    """What only the solver knows: how a prefix goes on, or what valid number is near."""
    missing = numbers.length - len(number)
    try:
        if missing and (endings := numbers.like(number)):
            first, last = (_spelled(numbers, endings[end]) for end in (0, -1))
            if first == last:
                yield f"It can be completed only as {first}."
            else:
                yield f"It can be completed, from {first} to {last}."
                yield f"There are {endings.count:,} ways."
            return
        if missing:
            yield f"No valid number starts with {number}."
        elif int(number or 0) in numbers:
            return
        # For a prefix, the middle of all the numbers that start with it.
        nearest = numbers.nearest(int(f"0{number}5{'0' * missing}") // 10)
        if nearest is None:
            yield "No number is valid."
        else:
            yield f"The nearest valid number is {_spelled(numbers, nearest)}."
    except LimitReached as limit:
        yield f"The solver can say no more, since {limit}."


def _spelled(numbers: Numbers, value: int) -> str:
    return padded(numbers.confirmed(value), numbers.length)

"""`alucc explain PROGRAM NUMBER`: one run, digit by digit."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich.console import RenderableType

from alucc.alu.analysis import Analysis, ClosedForm
from alucc.alu.closed_form.spelling import constraints
from alucc.alu.front.goal import REGISTERS
from alucc.alu.front.interpreter import Fault, trace
from alucc.alu.optimize.lowering import digit_name
from alucc.ir.ranges import Range
from alucc.views.alu.console_text import Table, paragraph

_ENTRIES_SHOWN = 12


def walkthrough(analysis: Analysis, digits: Sequence[int]) -> Iterator[RenderableType]:
    """Raises ValueTooLarge."""
    program, stack = analysis.program, analysis.stack
    is_stack = bool(stack.base) and len(stack.chunks) == analysis.length
    lines = [instruction.span.line for instruction in program.instructions]
    if is_stack:
        ends = {chunk.last_line for chunk in stack.chunks}
    else:
        later_inputs = {each.span.line for each in program.inputs[1:]}
        ends = {line for line, after in pairwise(lines) if after in later_inputs}
        ends.update(lines[-1:] if digits else ())
    states: list[dict[str, int]] = []
    registers, fault = dict.fromkeys(REGISTERS, 0), None
    try:
        for line, registers in zip(lines, trace(program, digits), strict=True):
            if line in ends:
                states.append(dict(registers))
    except Fault as stop:
        fault = stop
    labels = [f"{digit_name(at)} = {digit}" for at, digit in enumerate(digits)]
    if is_stack:
        register = stack.chunks[-1].stack.name
        yield Table(
            ["Digit", "Chunk", "Stack afterwards, top last"],
            (
                [
                    label,
                    "pop" if chunk.pops else "push",
                    _entries(state[register], stack.base),
                ]
                for label, chunk, state in zip(
                    labels, stack.chunks, states, strict=False
                )
            ),
        )
    elif states:
        yield Table(
            ["After", *(f">{register}" for register in REGISTERS)],
            (
                [label, *map(_short, state.values())]
                for label, state in zip(labels, states, strict=False)
            ),
        )
    if reason := _rejection(analysis, digits, fault, registers[analysis.goal.register]):
        yield paragraph(f"Not valid: {reason}.", "bold red")
    else:
        yield paragraph(f"Valid: it ends with {analysis.goal.ending}.", "bold green")


def _rejection(
    analysis: Analysis, digits: Sequence[int], fault: Fault | None, result: int
) -> str | None:
    goal, form = analysis.goal, analysis.closed_form
    for at, digit in enumerate(digits):
        if digit not in goal.digits:
            return f"{digit_name(at)} is {digit}, which is outside {goal.digit_range}"
    if isinstance(form, ClosedForm) and form.conditions:
        for condition, (text, note, _) in zip(
            form.conditions, constraints(analysis, form), strict=True
        ):
            is_first = not fault or condition.line < fault.instruction.span.line
            if is_first and not condition.holds(digits):
                shown = [
                    f"{digit_name(at)} is {digits[at]}" for at in condition.positions
                ]
                facts = f", but {' and '.join(shown)}" if len(shown) <= 2 else ""
                return f"it needs {text} ({note}){facts}"
    if fault:
        return f"`{fault.instruction}` at line {fault.instruction.span.line} faults: {fault}"
    if result != goal.value:
        return f"{goal.register} ends as {_short(result)}, not {goal.value}"
    return None


def _entries(value: int, base: int) -> str:
    if value <= 0:
        return f"{_short(value)}, which is no stack" if value else "empty"
    entries: list[str] = []
    while value and len(entries) < _ENTRIES_SHOWN:
        value, top = divmod(value, base)
        entries.append(f"{top:>{len(str(base - 1))}}")
    return " ".join(["..."] * bool(value) + entries[::-1])


def _short(value: int) -> str:
    return str(Range(value, value))

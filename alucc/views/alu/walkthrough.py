"""`alucc explain PROGRAM NUMBER`: one run, digit by digit."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice, pairwise
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.spelling import plus
from alucc.alu.front.goal import REGISTERS
from alucc.alu.front.interpreter import Fault, trace
from alucc.alu.optimize.chunks import Chunk
from alucc.alu.optimize.lowering import digit_name
from alucc.views.alu.console_text import Table

# What leaves the other columns room in a terminal of 80.
_ENTRIES_SHOWN = 7
_DIGITS_SHOWN = 14


class Run(NamedTuple):
    """It goes up to the first `inp` that has no digit, or up to the fault."""

    digits: Sequence[int]
    # The registers after each line.
    states: dict[int, dict[str, int]]
    fault: Fault | None


def run_on(analysis: Analysis, digits: Sequence[int]) -> Run:
    """Raises ValueTooLarge."""
    program, states = analysis.program, {}
    unread = program.inputs[len(digits) :]
    end = program.instructions.index(unread[0]) if unread else None
    steps = zip(islice(program.instructions, end), trace(program, digits), strict=False)
    try:
        for instruction, registers in steps:
            states[instruction.span.line] = dict(registers)
    except Fault as fault:
        return Run(digits, states, fault)
    return Run(digits, states, None)


def walkthrough(analysis: Analysis, run: Run) -> Iterator[RenderableType]:
    stack = analysis.stack
    labels = [f"{digit_name(at)} = {digit}" for at, digit in enumerate(run.digits)]
    if stack.base and len(stack.chunks) == analysis.length:
        ends = [run.states.get(chunk.last_line) for chunk in stack.chunks]
        values = [state[stack.register] for state in ends if state]
        rows = [
            [label, *_step(chunk, digit, old % stack.base), *_stack(new, stack.base)]
            for label, digit, chunk, (old, new) in zip(
                labels, run.digits, stack.chunks, pairwise([0, *values]), strict=False
            )
        ]
        headings = [
            "Digit",
            "Top + check",
            "Chunk",
            f">{stack.register}",
            "Stack, top last",
        ]
    else:
        lines = [each.span.line for each in analysis.program.instructions]
        before = {line: previous for previous, line in pairwise(lines)}
        lasts = [before[each.span.line] for each in analysis.program.inputs[1:]]
        ends = [run.states.get(line) for line in [*lasts, lines[-1]]]
        rows = [
            [label, *map(shortened, state.values())]
            for label, state in zip(labels, ends, strict=False)
            if state
        ]
        headings = ["After", *(f">{register}" for register in REGISTERS)]
    if rows:
        yield Table(headings, rows)


def _step(chunk: Chunk, digit: int, top: int) -> list[str | Text]:
    """The comparison, unless it is a push's that fails as usual, and the outcome."""
    if chunk.check is None:
        return ["", "push"]
    matches = top + chunk.check == digit
    comparison = f"{plus(str(top), chunk.check)} {'==' if matches else '!='} {digit}"
    if not chunk.pops:
        return [comparison, "push skipped"] if matches else ["", "push"]
    failure = Text.assemble(("pop failed, pushed", "bold red"))
    return [comparison, "pop" if matches else failure]


def _stack(value: int, base: int) -> list[str]:
    if value <= 0:
        return [shortened(value), "no stack" if value else "empty"]
    entries: list[str] = []
    rest = value
    while rest and len(entries) < _ENTRIES_SHOWN:
        rest, top = divmod(rest, base)
        entries.append(f"{top:>{len(str(base - 1))}}")
    return [shortened(value), " ".join([".."] * bool(rest) + entries[::-1])]


def shortened(value: int, width: int = _DIGITS_SHOWN) -> str:
    """Decimal, since `str` refuses an int of more than 4,300 digits."""
    exact = Decimal(value)
    return str(exact) if exact.adjusted() < width else f"{exact:.3e}".replace("+", "")

"""A comparison of two programs as text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alucc.alu.comparison.verdict import Comparison
from alucc.alu.front.goal import Goal
from alucc.alu.front.interpreter import Fault, trace
from alucc.alu.front.syntax import Program
from alucc.alu.solver.answer import LimitReached
from alucc.diagnostics import printable

# Python refuses to print an integer of much more.
_MOST_BITS = 14_000


class _Stop(NamedTuple):
    """The accepted register before an `inp` or at the end, and the line that set it."""

    value: int
    line: int | None


def known_claims(answer: Comparison | LimitReached) -> dict[str, bool | str | None]:
    if isinstance(answer, Comparison):
        return answer._asdict()
    claims = {name: getattr(answer, name) for name in Comparison._fields}
    return {name: claim for name, claim in claims.items() if claim is not None}


def comparison_lines(
    answer: Comparison | LimitReached, programs: Sequence[Program], goal: Goal
) -> Iterator[str]:
    words = {True: "the same", False: "different"}
    for title, claim in ("valid numbers", answer.same_valid), (
        "results",
        answer.same_result,
    ):
        if claim is not None:
            yield f"{title:<14} {words[claim]}"
    if answer.witness is None:
        return
    yield f"{'witness':<14} {answer.witness or '(no digits)'}"
    names = [printable(program.source.name) for program in programs]
    runs = [_run(program, answer.witness, goal) for program in programs]
    yield ""
    for name, (stops, fault) in zip(names, runs, strict=True):
        if fault:
            yield f"{name} faults at line {fault.instruction.span.line}: {fault.reason}."
        else:
            verb = "accepts" if stops[-1].value == goal.value else "rejects"
            yield f"{name} {verb} it, with {goal.register} = {_shown(stops[-1].value)}."
    pairs = list(zip(runs[0][0], runs[1][0], strict=False))
    read = len(pairs)
    while read and pairs[read - 1][0].value != pairs[read - 1][1].value:
        read -= 1
    if read < len(pairs):
        yield ""
        yield f"They part after d{read}:" if read else "They part before any digit:"
        for name, (value, line) in zip(names, pairs[read], strict=True):
            place = f"{name}:{line} makes" if line else f"{name} leaves"
            yield f"  {place} {goal.register} = {_shown(value)}"


def _run(program: Program, digits: str, goal: Goal) -> tuple[list[_Stop], Fault | None]:
    stops, latest = [], _Stop(0, None)
    steps = trace(program, map(int, digits))
    try:
        for instruction in program.instructions:
            if instruction.operand is None:
                stops.append(latest)
            value = next(steps)[goal.register]
            if instruction.target == goal.register:
                latest = _Stop(value, instruction.span.line)
    except Fault as fault:
        return stops, fault
    return [*stops, latest], None


def _shown(value: int) -> str:
    bits = value.bit_length()
    return str(value) if bits <= _MOST_BITS else f"a number of {bits:,} bits"

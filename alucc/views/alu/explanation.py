"""`alucc explain`: what a program does, from the compiler's own analysis."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.forms import NoClosedForm
from alucc.alu.closed_form.spelling import constraints, plus, spell
from alucc.alu.closed_form.stack import Pair, Stack
from alucc.alu.optimize.lowering import digit_name
from alucc.alu.solver.answer import LimitReached, Solution
from alucc.diagnostics import counted
from alucc.ir.graph import CONSTANT
from alucc.views.alu.answers import answer_lines
from alucc.views.alu.console_text import Table, paragraph
from alucc.views.alu.summary import stack_summary

_MAX_LANES = 12
_LANE_COLORS = ("cyan", "magenta", "green", "yellow", "blue", "red")
_RULES_SHOWN = 2


def explanation(
    analysis: Analysis, answer: Solution | LimitReached
) -> Iterator[RenderableType]:
    # First, since the stack is then found in the last stage at no further cost.
    passes = list(_pass_rows(analysis))
    program, stack = analysis.program, analysis.stack
    yield paragraph(
        f"{program.source.title}: "
        f"{counted(len(program.instructions), 'instruction')}, "
        f"{counted(analysis.length, 'digit')}",
        "bold",
    )
    yield paragraph(stack_summary(analysis))
    if stack.base:
        yield _chunk_table(stack)
    if not stack.flaw:
        yield Table(
            ["Constraint", "Derivation", "Largest", "Smallest"],
            (_pair_row(pair, analysis.goal.digits) for pair in stack.pairs),
        )
    elif listed := constraints(analysis):
        yield paragraph("A number is valid exactly when all these hold.")
        yield Text("\n").join(
            Text.assemble(text, (f"  # {note}", "dim")) for text, note, _ in listed
        )
    elif isinstance(form := analysis.closed_form, NoClosedForm):
        yield paragraph(
            f"It has no short constraints. At line {form.line}, {form.reason}."
        )
    if lines := answer_lines(answer, analysis.length):
        yield Text("\n".join(lines))
    yield Table(["Pass", ">Nodes", ">Change", "Busiest rules"], passes)


def _chunk_table(stack: Stack) -> RenderableType:
    partners = {pop: push for push, pop in stack.pairs}
    rows: list[list[str | Text]] = []
    for chunk, bracket in zip(stack.chunks, _brackets(stack), strict=True):
        name = digit_name(chunk.position)
        if push := partners.get(chunk):
            action = f"pop {plus(digit_name(push.position), push.offset)}"
        else:
            action = "pop nothing" if chunk.pops else f"push {plus(name, chunk.offset)}"
        numbers = stack.base if chunk.pops else 1, chunk.check, chunk.offset
        cells = ["" if number is None else str(number) for number in numbers]
        lines = f"{chunk.first_line}-{chunk.last_line}"
        rows.append([lines, name, *cells, bracket + Text(f" {action}")])
    return Table([">Lines", "Digit", ">Divisor", ">Check", ">Offset", "Stack"], rows)


def _brackets(stack: Stack) -> Iterator[Text]:
    """A lane for each depth. Pairs deeper than the last lane go without."""
    depths = stack.depths()
    width = min(_MAX_LANES, max(depths.values(), default=0) + 1) + 1
    ends = {chunk: depths[pair] for pair in stack.pairs for chunk in pair}
    open_lanes: set[int] = set()
    for chunk in stack.chunks:
        own = ends.get(chunk, _MAX_LANES)
        bracket = Text()
        for lane in range(width):
            if own < _MAX_LANES and lane >= own:
                mark = "─" if lane > own else "╰" if chunk.pops else "╭"
            else:
                mark = "│" if lane in open_lanes and lane < _MAX_LANES else " "
            bracket.append(mark, _LANE_COLORS[min(lane, own) % len(_LANE_COLORS)])
        open_lanes ^= {own}
        yield bracket


def _pair_row(pair: Pair, digits: range) -> list[str]:
    first, second = (digit_name(chunk.position) for chunk in pair)
    gap = pair.condition.low
    fitting = [digit for digit in digits if digit + gap in digits]
    ends = [f"{first}={d} {second}={d + gap}" for d in fitting[-1:] + fitting[:1]]
    return [
        spell(pair.condition, digits),
        f"{plus(plus(first, pair.push.offset), pair.pop.check or 0)} == {second}",
        *(ends or ["impossible"] * 2),
    ]


def _pass_rows(analysis: Analysis) -> Iterator[list[str]]:
    before = None
    for name, graph in analysis.stages:
        size = sum(node.op is not CONSTANT for node in graph.nodes)
        change = "" if before in (None, size) else f"{size - (before or 0):+,}"
        busiest = [rule for rule, _ in graph.fired.most_common(_RULES_SHOWN)]
        yield [name, f"{size:,}", change, ", ".join(busiest)]
        before = size

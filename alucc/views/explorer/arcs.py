"""The drawing of a stack's pairs, as arcs over the digits. Lengths are in pixels."""

from typing import NamedTuple

from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.spelling import spell
from alucc.alu.optimize.lowering import digit_name

# Room for a name such as d1400.
_SPACING = 44
# Room for a label. Arcs that must lie closer to fit the height go without.
_RISE = 17
_HEIGHT = 90


class Digit(NamedTuple):
    x: int
    name: str
    action: str
    lines: range


class Arc(NamedTuple):
    push: Digit
    pop: Digit
    rise: float
    label: str
    condition: str


class Drawing(NamedTuple):
    width: int
    height: int
    digits: list[Digit]
    arcs: list[Arc]
    is_crowded: bool


def draw_pairs(analysis: Analysis) -> Drawing | None:
    stack = analysis.stack
    if not stack.pairs:
        return None
    digits = [
        Digit(
            chunk.position * _SPACING + _SPACING // 2,
            digit_name(chunk.position),
            "pop" if chunk.pops else "push",
            chunk.lines,
        )
        for chunk in stack.chunks
    ]
    # Each arc clears those inside it. Pairs come in the order of their pops.
    levels: list[int] = []
    outermost: list[tuple[int, int]] = []
    for start in (pair.push.position for pair in stack.pairs):
        level = 1
        while outermost and outermost[-1][0] > start:
            level = max(level, outermost.pop()[1] + 1)
        outermost.append((start, level))
        levels.append(level)
    rise = min(_RISE, _HEIGHT / max(levels))
    arcs = [
        Arc(
            digits[pair.push.position],
            digits[pair.pop.position],
            round(_RISE + (level - 1) * rise, 1),
            f"{pair.condition.low:+}",
            spell(pair.condition, analysis.goal.digits),
        )
        for pair, level in zip(stack.pairs, levels, strict=True)
    ]
    height = int(max(arc.rise for arc in arcs)) + _RISE // 2
    return Drawing(len(digits) * _SPACING, height, digits, arcs, rise < _RISE * 0.7)

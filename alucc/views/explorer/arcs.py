"""The drawing of a stack's pairs, as arcs over the digits."""

from typing import NamedTuple

from alucc.alu.analysis import Analysis
from alucc.alu.closed_form.spelling import spell
from alucc.alu.optimize.lowering import digit_name

_SPACING = 56
_RISE = 22
_HEIGHT = 180
_LABEL_HEIGHT = 14


class Arc(NamedTuple):
    left: int
    right: int
    rise: int
    label: str
    title: str
    lines: list[int]


class Digit(NamedTuple):
    x: int
    name: str
    action: str
    lines: list[int]


class Drawing(NamedTuple):
    width: int
    baseline: int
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
            list(chunk.lines),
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
    rise = min(_RISE, max(2, _HEIGHT // max(levels)))
    arcs = []
    for pair, level in zip(stack.pairs, levels, strict=True):
        push, pop = (digits[chunk.position] for chunk in pair)
        label = f"{pair.condition.low:+}"
        title = spell(pair.condition, analysis.goal.digits)
        if stack.flaw:
            label, title = "", f"{pop.name} pops {push.name}, unless the pattern breaks"
        arcs.append(
            Arc(push.x, pop.x, level * rise, label, title, push.lines + pop.lines)
        )
    return Drawing(
        len(digits) * _SPACING,
        max(levels) * rise + 12,
        digits,
        arcs,
        rise < _LABEL_HEIGHT,
    )

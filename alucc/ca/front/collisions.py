"""Finds two matches that could write the same cell, where one writes several.

A torus is a repeating plane, so what cannot collide on a plane cannot collide on a
torus of any size. Sets of rules are bit masks, to try a rule against all at once.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from alucc.ca.front.automaton import Offset, Rule, State
from alucc.diagnostics import CompileError, Source, Span


class Collision(NamedTuple):
    """`second` lies at `offset` from `first`, which is no later in the file."""

    first: Rule
    second: Rule
    offset: Offset

    def error(
        self, states: Sequence[State], source: Source, span: Span
    ) -> CompileError:
        first, second = self.first, self.second
        help = "make the left side stricter, or split the rule into separate phases"
        if first is second:
            message = "two matches of this rule can write the same cell"
        elif first.line == second.line:
            message = "two copies of this rule can write the same cell"
        else:
            rival = f"the one on line {first.line}"
            message = f"this rule and {rival} can write the same cell"
            help = "put them in separate phases, or make a left side stricter"
        notes = ["note: in this grid, both write the cell in brackets"]
        notes += self._drawing(states)
        if first.copy or second.copy:
            one, other = (
                f"line {rule.line} {rule.copy or 'as written'}"
                for rule in (first, second)
            )
            notes.append(f"note: one match is {one}, and the other is {other}")
        return CompileError(message, source, span, help, notes)

    def _drawing(self, states: Sequence[State]) -> list[str]:
        dx, dy = self.offset
        cells = dict(self.first.reads)
        for (x, y), allowed in self.second.reads.items():
            cells[x + dx, y + dy] = allowed & cells.get((x + dx, y + dy), allowed)
        written = {(x + dx, y + dy) for x, y in self.second.writes}
        shared = min(written & self.first.writes.keys())
        columns, rows = zip(*cells, *written, *self.first.writes, strict=True)
        lines = []
        for y in range(min(rows), max(rows) + 1):
            line = "     "
            for x in range(min(columns), max(columns) + 1):
                glyph = states[min(cells.get((x, y), [0]))].glyph
                line += f"[{glyph}]" if (x, y) == shared else f" {glyph} "
            lines.append(line.rstrip())
        return lines


def find_collision(rules: Sequence[Rule], state_count: int) -> Collision | None:
    if all(len(rule.writes) < 2 for rule in rules):
        return None
    # For each cell of a pattern, the rules that write it, and those that read it.
    writing: dict[Offset, int] = defaultdict(int)
    reading: dict[Offset, int] = defaultdict(int)
    accepting: dict[Offset, list[int]] = defaultdict(lambda: [0] * state_count)
    writing_several = 0
    for index, rule in enumerate(rules):
        bit = 1 << index
        for at in rule.writes:
            writing[at] |= bit
        for at, allowed in rule.reads.items():
            reading[at] |= bit
            for state in allowed:
                accepting[at][state] |= bit
        if len(rule.writes) > 1:
            writing_several |= bit
        rivals = 2 * bit - 1 if len(rule.writes) > 1 else writing_several
        sharing: dict[Offset, int] = defaultdict(int)
        for ((x, y), writers), (i, j) in product(writing.items(), rule.writes):
            sharing[x - i, y - j] |= writers
        for (dx, dy), writers in sorted(sharing.items()):
            suspects = writers & (rivals if dx or dy else rivals & ~bit)
            for (x, y), allowed in rule.reads.items():
                if not suspects:
                    break
                if refusing := suspects & reading.get((x + dx, y + dy), 0):
                    for state in allowed:
                        refusing &= ~accepting[x + dx, y + dy][state]
                    suspects ^= refusing
            if suspects:
                return Collision(rules[suspects.bit_length() - 1], rule, (dx, dy))
    return None

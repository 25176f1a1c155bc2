"""Syntax tree to automaton: resolves names, and refuses what has no meaning."""

import re
import unicodedata
from collections.abc import Iterator

from alucc.ca.front import limits, syntax
from alucc.ca.front.automaton import (
    COMPARATORS,
    Automaton,
    Comparison,
    Condition,
    Connective,
    Count,
    Offset,
    Phase,
    Rule,
    State,
)
from alucc.ca.front.collisions import find_collision
from alucc.ca.front.errors import unknown_state
from alucc.ca.front.neighborhoods import offsets_of
from alucc.ca.front.size import first_rule_past
from alucc.ca.front.symmetry import copies
from alucc.ca.front.syntax import Word, spanning
from alucc.diagnostics import CompileError, Source, Span, quoted, refuse_stray_bytes

_KEYWORDS = re.compile(
    "_|state|color|edges|wrap|neighborhood|moore|von_neumann|phase"
    "|if|count|in|not|and|or"
)
# Unicode's control, format and surrogate characters.
_INVISIBLE = "Cc", "Cf", "Cs"


def check(statements: list[syntax.Statement], source: Source) -> Automaton:
    return _Checker(source).automaton(statements)


class _Checker:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.lines = source.lines()
        self.states: list[State] = []
        self.numbers: dict[str, int] = {}
        self.neighborhood = offsets_of("moore")
        self.first_lines: dict[str, int] = {}

    def automaton(self, statements: list[syntax.Statement]) -> Automaton:
        body: list[syntax.Phase | syntax.Rule] = []
        edges = None
        for each in statements:
            if isinstance(each, syntax.Phase | syntax.Rule):
                body.append(each)
            elif body:
                help = f"move it above line {body[0].span.line}"
                raise self.error("declarations come before rules", each.span, help)
            elif isinstance(each, syntax.State):
                self.state(each)
            elif isinstance(each, syntax.Edges):
                self.once("'edges'", each.span)
                edges = each.kind
            else:
                self.once("'neighborhood'", each.span)
                radius = self.radius(each.radius)
                self.neighborhood = offsets_of(each.shape.text, radius)
        if not self.states:
            help = 'start with a line such as: state empty "."'
            raise self.error("the rules declare no state", None, help)
        edge = self.number(edges) if edges and edges.text != "wrap" else None
        return Automaton(tuple(self.states), edge, self.neighborhood, self.phases(body))

    def state(self, state: syntax.State) -> None:
        name, glyph = state.name, state.glyph
        if len(self.states) == limits.MAX_STATES:
            message = f"there are more than {limits.MAX_STATES} states"
            raise self.error(message, name.span)
        self.new_name("state", name)
        refuse_stray_bytes(
            self.source, glyph.span.line, glyph.text, glyph.span.column + 1
        )
        if len(glyph.text) != 1:
            message = f"a glyph is one character, and this has {len(glyph.text)}"
            raise self.error(message, glyph.span)
        # Not isprintable(): which characters it knows depends on Python's version.
        if glyph.text.isspace() or unicodedata.category(glyph.text) in _INVISIBLE:
            help = 'use a character that shows, such as "."'
            raise self.error("a glyph cannot be blank", glyph.span, help)
        self.once(f"the glyph '{glyph.text}'", glyph.span)
        self.numbers[name.text] = len(self.states)
        color = self.color(state.color) if state.color else None
        self.states.append(State(name.text, glyph.text, color))

    def color(self, color: Word) -> str:
        if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", color.text):
            help = 'give red, green and blue in hexadecimal, as in "#e4572e" or "#f80"'
            raise self.error(f"{quoted(color.text)} is not a color", color.span, help)
        digits = color.text[1:].lower()
        return "#" + "".join(digit * (6 // len(digits)) for digit in digits)

    def radius(self, radius: Word | None) -> int:
        if radius and not 1 <= _integer(radius) <= limits.MAX_RADIUS:
            message = f"the radius must be from 1 to {limits.MAX_RADIUS}"
            raise self.error(message, radius.span)
        return _integer(radius) if radius else 1

    def phases(self, body: list[syntax.Phase | syntax.Rule]) -> tuple[Phase, ...]:
        headings = [each for each in body if isinstance(each, syntax.Phase)]
        rules = [each for each in body if isinstance(each, syntax.Rule)]
        if len(rules) > limits.MAX_RULES:
            message = f"there are more than {limits.MAX_RULES:,} rules"
            raise self.error(message, rules[limits.MAX_RULES].span)
        if len(headings) > limits.MAX_PHASES:
            message = f"there are more than {limits.MAX_PHASES:,} phases"
            raise self.error(message, headings[limits.MAX_PHASES].span)
        phases = [] if headings else [Phase(None, 0, [])]
        for each in body:
            if isinstance(each, syntax.Phase):
                if each.name:
                    self.new_name("phase", each.name)
                name = each.name.text if each.name else None
                phases.append(Phase(name, each.span.line, [], bool(each.until_still)))
            elif phases:
                symmetries = [word.text for word in each.symmetries]
                rule = self.rule(each)
                phases[-1].rules.extend(copies(rule, symmetries, len(self.states)))
            else:
                help = "put a 'phase' line above it"
                raise self.error("this rule is before the first phase", each.span, help)
        spans = {rule.span.line: rule.span for rule in rules}
        if last := first_rule_past(limits.MAX_OPERATIONS, phases, self.neighborhood):
            message = f"a step takes more than {limits.MAX_OPERATIONS:,} operations"
            help = "each different set of states in 'count' adds to them, as do copies"
            raise self.error(message, spans[last.line], help)
        for phase in phases:
            if collision := find_collision(phase.rules, len(self.states)):
                raise collision.error(
                    self.states, self.source, spans[collision.second.line]
                )
        return tuple(phases)

    def rule(self, rule: syntax.Rule) -> Rule:
        reads = {at: self.any_of(cell) for at, cell in _named_cells(rule.before)}
        writes = {at: self.written(cell) for at, cell in _named_cells(rule.after)}
        size = self.size(rule.before)
        before, after = ("{}x{}".format(*s) for s in (size, self.size(rule.after)))
        if before != after:
            message = f"the left side is {before}, but the right side is {after}"
            help = "both sides have one shape; '_' fills a cell that does not matter"
            raise self.error(message, rule.after.span, help)
        if rule.if_span and before != "1x1":
            message = f"only a 1x1 rule can have a condition, and this is {before}"
            raise self.error(message, rule.if_span)
        condition = self.condition(rule.condition) if rule.condition else None
        text = " ".join(self.lines[rule.span.line - 1].partition("#")[0].split())
        return Rule(rule.span.line, text, reads, writes, condition, size)

    def size(self, pattern: syntax.Pattern) -> Offset:
        width, height = len(pattern.rows[0]), len(pattern.rows)
        for row in pattern.rows:
            if len(row) != width:
                message = f"this row is {len(row)} wide, but the first is {width} wide"
                raise self.error(message, spanning(row[0].span, row[-1].span))
        if max(width, height) > (side := limits.MAX_PATTERN_SIDE):
            message = f"this pattern is {width}x{height}; the limit is {side}x{side}"
            raise self.error(message, pattern.span)
        return width, height

    def written(self, cell: Word) -> int:
        if "|" in cell.text:
            help = "'|' belongs on the left; write a rule for each outcome"
            raise self.error("a cell can become only one state", cell.span, help)
        return self.number(cell)

    def condition(self, condition: syntax.Condition) -> Condition:
        if isinstance(condition, syntax.Connective):
            operands = tuple(map(self.condition, condition.operands))
            return Connective(condition.word, operands)
        states = self.any_of(condition.counted.states)
        possible = frozenset(range(len(self.neighborhood) + 1))
        if isinstance(condition, syntax.Membership):
            listed = frozenset().union(*map(self.numbers_in, condition.ranges))
            return Count(states, possible - listed if condition.is_negated else listed)
        if isinstance(condition.other, syntax.Count):
            others = self.any_of(condition.other.states)
            return Comparison(states, condition.comparator, others)
        holds, number = COMPARATORS[condition.comparator], _integer(condition.other)
        return Count(states, frozenset(n for n in possible if holds(n, number)))

    def numbers_in(self, ends: syntax.Range) -> range:
        """Those that a count can be."""
        low, high = map(_integer, ends)
        if low > high:
            span = spanning(ends.low.span, ends.high.span)
            raise self.error("this range is empty", span, "the smaller end comes first")
        return range(max(low, 0), min(high, len(self.neighborhood)) + 1)

    def any_of(self, states: Word) -> frozenset[int]:
        try:
            names = states.text.replace("|", " ").split()
            return frozenset(map(self.numbers.__getitem__, names))
        except KeyError:
            raise unknown_state(states, self.numbers, self.source) from None

    def number(self, state: Word) -> int:
        return min(self.any_of(state))

    def new_name(self, kind: str, name: Word) -> None:
        if _KEYWORDS.fullmatch(name.text):
            message = f"'{name.text}' is a word of the language, not a name"
            raise self.error(message, name.span, f"call the {kind} something else")
        self.once(f"{kind} '{name.text}'", name.span)

    def once(self, what: str, span: Span) -> None:
        first = self.first_lines.setdefault(what, span.line)
        if first != span.line:
            raise self.error(f"{what} is already declared, on line {first}", span)

    def error(
        self, message: str, span: Span | None, help: str | None = None
    ) -> CompileError:
        return CompileError(message, self.source, span, help)


def _integer(word: Word) -> int:
    """The number, or for a huge one another that is still beyond any count."""
    digits = word.text.lstrip("+-0")
    size = int(digits or "0") if len(digits) < 10 else 10**9
    return -size if word.text.startswith("-") else size


def _named_cells(pattern: syntax.Pattern) -> Iterator[tuple[Offset, Word]]:
    for y, row in enumerate(pattern.rows):
        yield from (((x, y), cell) for x, cell in enumerate(row) if cell.text != "_")

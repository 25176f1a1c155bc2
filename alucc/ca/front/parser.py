"""Text to syntax tree, by way of grammar/ca.lark."""

import re
from functools import cache
from math import inf
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from alucc.ca.front import syntax
from alucc.ca.front.errors import syntax_error
from alucc.ca.front.limits import MAX_CHARACTERS, MAX_CONDITION_DEPTH, MAX_PATTERN_SIDE
from alucc.ca.front.syntax import Condition, Statement, Word, spanning
from alucc.diagnostics import CompileError, Source, Span
from alucc.grammars import build_parser

# Parsing stops at a pattern of so many cells and slashes, or with so many constructs
# open. Both are far past their limits, and a huge one takes seconds to read to its end.
_HOPELESS = 1000
_PATTERN_TOKENS = "STATES", "ANY", "SLASH"
_TOO_DEEP = f"this condition is nested more than {MAX_CONDITION_DEPTH} deep"


def parse(source: Source, most: float = inf) -> list[Statement]:
    """The statements. Once it has more than `most`, it leaves the rest unread."""
    if len(source.text) > MAX_CHARACTERS:
        message = f"the rules are longer than {MAX_CHARACTERS:,} characters"
        raise CompileError(message, source)
    try:
        statements = _statements(source, most)
    except UnexpectedInput as error:
        raise syntax_error(source, error.line, error.column) from None
    for each in statements:
        if (
            isinstance(each, syntax.Rule)
            and _depth(each.condition) > MAX_CONDITION_DEPTH
        ):
            raise CompileError(_TOO_DEEP, source, each.if_span)
    return statements


def _statements(source: Source, most: float) -> list[Statement]:
    parser = _parser().parse_interactive(source.text + "\n")
    newlines = pattern_size = 0
    for token in parser.iter_parse():
        # The first may end a comment, and no statement.
        if token.type == "_NEWLINE" and (newlines := newlines + 1) > most + 1:
            parser.feed_token(token)
            break
        pattern_size = pattern_size + 1 if token.type in _PATTERN_TOKENS else 0
        if pattern_size > _HOPELESS:
            message = (
                f"this pattern is larger than {MAX_PATTERN_SIDE}x{MAX_PATTERN_SIDE}"
            )
            raise CompileError(message, source, _span(token))
        if len(parser.parser_state.state_stack) > _HOPELESS:
            raise CompileError(_TOO_DEEP, source, _span(token))
    return list(parser.feed_token(Token("$END", "")))


@cache
def _parser() -> Lark:
    return build_parser("ca", "file", _TreeBuilder())


@v_args(inline=True)
class _TreeBuilder(Transformer[Token, Any]):
    def file(self, *statements: Statement) -> tuple[Statement, ...]:
        return statements

    def state(
        self, keyword: Token, name: Token, glyph: Token, color: Token | None
    ) -> syntax.State:
        shade = _string(color) if color else None
        return syntax.State(_span(keyword), _word(name), _string(glyph), shade)

    def edges(self, keyword: Token, kind: Token) -> syntax.Edges:
        return syntax.Edges(_span(keyword), _word(kind))

    def neighborhood(
        self, keyword: Token, shape: Token, radius: Token | None
    ) -> syntax.Neighborhood:
        size = _word(radius) if radius else None
        return syntax.Neighborhood(_span(keyword), _word(shape), size)

    def phase(self, keyword: Token, *words: Token | None) -> syntax.Phase:
        name, until_still = (_word(word) if word else None for word in words)
        return syntax.Phase(_span(keyword), name, until_still)

    def rule(
        self,
        before: syntax.Pattern,
        after: syntax.Pattern,
        keyword: Token | None,
        condition: Condition | None,
        symmetries: tuple[Word, ...] | None,
    ) -> syntax.Rule:
        if_span = _span(keyword) if keyword else None
        return syntax.Rule(before, after, if_span, condition, symmetries or ())

    def symmetries(self, *words: Token) -> tuple[Word, ...]:
        return tuple(map(_word, words))

    def pattern(self, *rows: tuple[Word, ...]) -> syntax.Pattern:
        return syntax.Pattern(spanning(rows[0][0].span, rows[-1][-1].span), rows)

    def row(self, *cells: Token) -> tuple[Word, ...]:
        return tuple(map(_word, cells))

    def disjunction(self, *operands: Condition) -> Condition:
        return _connect("or", *operands)

    def conjunction(self, *operands: Condition) -> Condition:
        return _connect("and", *operands)

    def negation(self, _keyword: Token, operand: Condition) -> Condition:
        return _connect("not", operand)

    def comparison(
        self, count: syntax.Count, comparator: Token, other: Token | syntax.Count
    ) -> Condition:
        right = _word(other) if isinstance(other, Token) else other
        return syntax.Comparison(count, str(comparator), right)

    def membership(
        self, count: syntax.Count, negated: Token | None, *ranges: syntax.Range
    ) -> Condition:
        return syntax.Membership(count, bool(negated), ranges)

    def range(self, low: Token, high: Token | None) -> syntax.Range:
        return syntax.Range(_word(low), _word(high or low))

    def count(self, states: Token) -> syntax.Count:
        return syntax.Count(_word(states))


def _connect(word: str, *operands: Condition) -> Condition:
    return syntax.Connective(word, operands, 1 + max(map(_depth, operands)))


def _depth(condition: Condition | None) -> int:
    return condition.depth if isinstance(condition, syntax.Connective) else 0


def _span(token: Token) -> Span:
    return Span(token.line or 1, token.column or 1, len(token))


def _word(token: Token) -> Word:
    return Word(str(token), _span(token))


def _string(token: Token) -> Word:
    return Word(re.sub(r'\\(["\\])', r"\1", token[1:-1]), _span(token))

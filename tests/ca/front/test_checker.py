import pytest

from alucc.ca.compiler import compile_automaton
from alucc.ca.front import limits
from alucc.diagnostics import Source
from tests.ca.random_automata import refusal, with_states

MISTAKES = [
    ['state s1 "x"'],
    ['state other "#"'],
    ['state other "ab"'],
    ['state other ""'],
    ['state other " "'],
    ['state other "\u200b"'],
    ['state other "x" color "red"'],
    ['state count "x"'],
    ["edges wrap", "edges s0"],
    ["edges wall"],
    ["neighborhood moore", "neighborhood moore 2"],
    ["neighborhood moore 0"],
    ["s0 -> s1", "edges wrap"],
    ["s0 -> s1", "phase"],
    ["phase one", "phase one"],
    ["s0 -> s11"],
    ["s0 -> s1 if count(alive) > 1"],
    ["s0 s1 -> s1"],
    ["s0 s1 / s0 -> s1 s1 / s0"],
    ["s0 -> s0|s1"],
    ["s0 s1 -> s1 _ if count(s1) > 1"],
    ["s1 _ -> s0 s1"],
    ["s1 s0 -> s0 s1", "s1 / s0 -> s0 / s1"],
    ["s1 s0 -> s0 s1", "s0 -> s1 if count(s1) > 8"],
    ["s1 s0 -> s0 s1 [mirrored]"],
    ["s1 s0 -> s0 s1", "s1 / s0 -> _ / s1 [rotated]"],
    ["s0 -> s1 if count(s1) in 5..2"],
    ["s0|s1 | s2 -> s1"],
    ["s0 s1 -> s1 _ rotated"],
    ['state other "\udce9"'],
]


def pattern(width, height):
    return " / ".join([" ".join(["_"] * width)] * height)


def with_a_state_more(count):
    return with_states(31, *(f'state t{n} "{"XY"[n]}"' for n in range(count - 31)))


def of_length(length):
    return with_states(1, "#").ljust(length)


def test_errors(snapshot):
    texts = ["# Nothing yet.", *(with_states(2, *lines) for lines in MISTAKES)]
    errors = [f"{refusal(text)}\n" for text in texts]
    snapshot("tests/snapshots/ca_errors.txt", "\n".join(errors))


@pytest.mark.parametrize(
    ("most", "rules"),
    [
        (32, with_a_state_more),
        (3, lambda n: with_states(1, f"neighborhood moore {n}")),
        (7, lambda n: with_states(1, f"{pattern(n, 1)} -> {pattern(n, 1)}")),
        (7, lambda n: with_states(1, f"{pattern(1, n)} -> {pattern(1, n)}")),
        (1000, lambda n: with_states(2, *["s0 -> s1"] * n)),
        (1000, lambda n: with_states(2, *["phase"] * n)),
        (100, lambda n: with_states(2, f"s0 -> s1 if {'not ' * n}count(s1) > 1")),
        (2_000_000, of_length),
    ],
)
def test_a_limit_from_both_sides(most, rules):
    assert compile_automaton(Source("rules.ca", rules(most))).module.draft()
    assert f"{most:,}" in refusal(rules(most + 1)).message


def test_the_limit_on_operations_names_the_rule_that_passes_it(monkeypatch):
    monkeypatch.setattr(limits, "MAX_OPERATIONS", 20)
    error = refusal(with_states(2, "s1 -> s0", "s0 -> s1 if count(s1) == 3"))
    assert (error.message, error.span.line) == (
        "a step takes more than 20 operations",
        4,
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [("s0 -> s1", "1,000 rules"), ("phase", "1,000 phases"), ("edges s0", "already")],
)
def test_statements_far_past_a_limit_are_not_even_parsed(line, message):
    assert message in refusal(with_states(2, *[line, "# x"] * 3000, "?")).message


def test_a_huge_pattern_is_not_read_to_its_end():
    assert "7x7" in refusal(with_states(2, f"{pattern(40, 40)} ?")).message


def test_deep_nesting_is_refused_without_recursion():
    condition = "(count(s0) > 1 or " * 3000 + "count(s1) > 1" + ")" * 3000
    assert "nested" in refusal(with_states(2, f"s0 -> s1 if {condition}")).message


@pytest.mark.parametrize(
    ("comparison", "allowed"),
    [
        (f"< {'9' * 10_000}", range(9)),
        (f"< -{'9' * 10_000}", []),
        (f"in {'0' * 10_000}2, 10002", [2]),
        (f"in -{'9' * 10_000}..1, 7..{'9' * 10_000}", [0, 1, 7, 8]),
    ],
    ids=["large", "negative", "padded", "ranges"],
)
def test_huge_numbers(comparison, allowed):
    source = Source("rules.ca", with_states(2, f"s0 -> s1 if count(s1) {comparison}"))
    (rule,) = compile_automaton(source).automaton.phases[0].rules
    assert rule.condition.allowed == set(allowed)

import re
from random import Random

import pytest

from alucc.ca.backend.numba import writer as numba_words
from alucc.ca.catalog.lookup import bundled_names, find_rules
from alucc.ca.compiler import compile_automaton
from alucc.diagnostics import Source
from tests.ca.random_automata import random_rules, with_states


def assert_each_rule_is_quoted_once(source, backend):
    compilation = compile_automaton(source, backend)
    phases = compilation.automaton.phases
    rules = {(str(rule.line), rule.text) for phase in phases for rule in phase.rules}
    quotes = re.findall(r"# Line (\d+): (.*)", compilation.module.draft())
    assert sorted(quotes) == sorted(rules)


@pytest.mark.parametrize("backend", ["python", "numba", "gate list"])
def test_a_rule_is_quoted_once_however_many_copies_it_has(monkeypatch, backend):
    if backend == "gate list":
        monkeypatch.setattr(numba_words, "MAX_COMPILED_SIZE", 0)
    for seed in range(12):
        source = Source("rules.ca", random_rules(Random(seed), wraps=seed % 2))
        assert_each_rule_is_quoted_once(source, backend.replace("gate list", "numba"))


@pytest.mark.parametrize("name", bundled_names())
def test_quotes_stand_above_a_statement_that_computes_something(name):
    text = compile_automaton(find_rules(name)).module.draft()
    following = re.findall(r"# Line \d+: .*\n(?: *#.*\n)*(.*)", text)
    assert following and all(re.match(r" +\w+ = ", line) for line in following)


def test_a_set_that_is_too_long_for_a_name_is_in_a_note():
    text = with_states(7, "s0|s3|s5 -> s1 if count(s0|s3|s5) in 1, 4")
    module = compile_automaton(Source("rules.ca", text)).module.draft()
    assert re.search(r"some_states\d* = .*  # s0\|s3\|s5\n", module)

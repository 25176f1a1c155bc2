"""What the page says, in Chromium."""

import re
from functools import partial
from pathlib import Path
from random import Random

import pytest

import alucc
from alucc.alu.analysis import Analysis
from alucc.alu.front.goal import Goal
from alucc.cli.main import execute
from alucc.diagnostics import Source
from alucc.views.alu.requirements import broken_requirements
from alucc.views.alu.walkthrough import run_on
from benchmarks.programs import (
    bent_programs,
    general_programs,
    monad_constants,
    stack_program,
)

MONAD = "examples/monad.alu"
TYPE = """(number) => {
  const field = document.getElementById("number");
  field.value = number;
  field.dispatchEvent(new Event("input"));
}"""


@pytest.mark.parametrize(
    "text",
    [
        bent_programs(Random(2))["optional push"],
        Path("examples/luhn.alu").read_text(),
    ],
    ids=["bent", "checksum"],
)
def test_the_header_has_the_answers(opened, text):
    assert opened(text).texts("dd") == list(map(str, alucc.solve(text)[:3]))


def test_the_header_says_what_is_not_there(opened):
    assert opened("inp z\n").text("#answers") == "No number is valid."
    user = opened(general_programs(Random(1))["squaring"], "--seconds", "1e-9")
    assert user.texts("dd") == ["unknown"] * 3
    assert "time budget" in user.text("#limit")


def test_the_flaw_links_to_its_line(opened):
    user = opened(bent_programs(Random(2))["extra pop"])
    line = int(user.text("#summary a").split()[1])
    user.click("#summary a")
    user.wait()
    assert line > 100 and user.sees(f"#source-{line}.lit")


def random_lines(random):
    """Grows values past 2**53, with both signs, and sometimes faults."""
    lines = ["inp w", "inp x", "set y -98765432109876543211", "mov z w"]
    for _ in range(25):
        opcode = random.choice(["add", "mul", "mul", "add", "div", "mov", "eql", "neq"])
        operand = random.choice([*"wxyz", random.randint(-(10**19), 10**19), -7, 3])
        lines.append(f"{opcode} {random.choice('xyz')} {operand}")
        lines += random.choices(
            [[], ["# A note"], ["inp w"], ["mod x 1000"]], [9, 1, 1, 1]
        )[0]
    return "\n".join(lines) + "\n"


def check_typed_numbers(opened, text, random):
    analysis = Analysis(Source("program.alu", text), Goal())
    user = opened(text, "--seconds", "0.01")
    for length in [analysis.length] * 2 + [random.randint(1, analysis.length)]:
        digits = random.choices(range(10), [1] + [5] * 9, k=length)
        user.call(TYPE, "".join(map(str, digits)))
        run = run_on(analysis, digits)
        notes = [
            f"{each.target} = {run.states[each.span.line][each.target]}"
            for each in analysis.program.instructions
            if each.span.line in run.states
        ]
        assert user.texts("#source .note") == notes + ["faults"] * bool(run.fault)
        verdict = user.text("#verdict")
        assert not run.fault or str(run.fault) in verdict
        broken = [each.text for each in broken_requirements(analysis, digits)]
        assert all(each in verdict for each in broken[:7] if len(each) <= 50)
        assert ("it needs" in verdict) == bool(broken)


def test_values_are_the_interpreters(opened):
    random = Random(1)
    for _ in range(5):
        check_typed_numbers(opened, random_lines(random), random)
    deep = stack_program(monad_constants(random, 26, deep=True))
    check_typed_numbers(opened, deep, random)


def test_constraints_are_judged_as_in_the_terminal(opened):
    for path in sorted(Path("examples").glob("*.alu")):
        check_typed_numbers(opened, path.read_text(), Random(2))


def test_a_value_past_the_limit_is_unknown(opened):
    user = opened("inp z\n" + "mul z z\n" * 20, "9", "--seconds", "0.01")
    assert user.text("#verdict") == (
        "Unknown: at line 16, z passes the limit of 65,536 bits."
    )


def test_a_line_that_is_gone_says_so(opened):
    user = opened(MONAD)
    user.click(user.line(18))
    assert any(text.startswith("z = d1 if") for text in user.lit("python"))
    assert not any("AluError" in text for text in user.lit("python"))
    user.click(user.line(20))
    assert user.text("#status") == (
        "Line 20 was optimized away by algebra: it always gives 0."
    )
    assert user.lit("graph") == []
    user = opened("inp w\nmov z w\n")
    user.click(user.line(2))
    assert "by lowering: it only passes on the value of line 1" in user.text("#status")


def test_each_pass_shows_what_it_did(opened):
    user = opened(MONAD)
    user.choose("lowering")
    before = user.texts("#graph li")
    for name in user.texts("option")[1:-1]:
        user.press("ArrowDown")
        old = user.texts("#graph li:not(.added, .rewritten)")
        assert sorted(old) == sorted(before), name
        before = user.texts("#graph li:not(.removed, .former)")
        for kind in "removed", "rewritten", "added":
            stated = re.search(rf"(\d+) {kind}", user.text("#changes"))
            assert len(user.texts(f"#graph .{kind}")) == int(stated[1] if stated else 0)
    user.choose("algebra")
    assert "times_zero ×" in user.text("#changes")
    user = opened("inp z\n")
    user.choose("algebra")
    assert user.text("#changes") == "no change"


def test_the_graph_is_that_of_emit_ir(opened, capsys):
    def renumbered(rows):
        labels = {}
        numbered = partial(
            re.sub, r"%\d+", lambda m: labels.setdefault(m[0], f"%{len(labels)}")
        )
        return [numbered("".join(row.replace("#", "").split())) for row in rows]

    for source in MONAD, "life":
        assert execute([source, "--emit", "ir"]) == 0
        printed = [row for row in capsys.readouterr().out.splitlines() if row[0] != "#"]
        assert renumbered(opened(source).texts("#graph li")) == renumbered(printed)


def test_an_automaton_shows_its_states_and_rules(opened):
    user = opened("sand")
    python = [" ".join(row.split()) for row in alucc.compile("sand").splitlines()]
    assert user.texts("#python li") == python
    assert user.texts("#states > span") == [". air", "o sand", "# wall"]
    color = "(s) => getComputedStyle(document.querySelectorAll(s)[1]).backgroundColor"
    assert user.call(color, "#states i") == "rgb(224, 177, 92)"
    assert user.texts(".rule[data-lines='10'] .cell") == [
        *[".", "o", ".", "o#"],
        *["", ".", "o", ""],
    ]
    user.click(".rule[data-lines='8']")
    assert user.lit("source") == ["sand / air -> air / sand"]
    assert not any("Line 10" in text for text in user.lit("python"))


def test_copies_repeats_and_neighborhoods_are_drawn(opened):
    rules = """
        state a "."
        state b "#"
        neighborhood hex
        phase spread until still
            b a -> _ b [rotated]
        phase
            b -> a if count(a) > count(b) or count(b) in 2..3  # A note
    """
    user = opened(rules, name="rules.ca")
    assert user.texts("h3") == ["phase spread, until still ↻", "phase 2"]
    assert len(user.texts(".rule[data-lines='6'] figure")) == 4
    assert user.texts(".rule code") == [
        "[rotated]",
        "if count(a) > count(b) or count(b) in 2..3",
    ]
    assert len(user.texts("#neighborhood .seen")) == 6


def test_a_long_listing_is_drawn_where_it_is_looked_at(opened):
    user = opened("inp w\n" + "mul z 3\nadd z w\nmod z 99991\n" * 1000, "5")
    assert len(user.texts("#source li")) == 1000
    user.click("#source-1")
    user.press("End")
    assert user.sees("#source-3001.lit") and user.sees("#python .cursor.lit")
    user.call("() => document.getElementById('source').scrollTo(0, 1500 * 19)")
    user.wait()
    assert user.sees("#source-1502") and user.text("#source-1502 .note")[:4] == "z = "


def test_users_text_stays_text(opened):
    trick = "</script><!--<script><img src=x onerror='document.title=1'>{{ 7 * 7 }}"
    user = opened(f"inp w # {trick}\nadd z w\n", name="<b>[bold]<script>.alu")
    assert user.text("h1") == "<b>[bold]<script>.alu"
    assert trick in user.text("#source-1")
    assert user.texts("img, h1 *") == []
    user = opened('state a "<"\nstate b "&"\na -> b\n', name="rules.ca")
    assert user.texts("#states i") == ["<", "&"]

"""The reference is held to cases worked out by hand."""

import pytest

from alucc.ca.compiler import check_automaton
from alucc.ca.front import interpreter
from alucc.diagnostics import CompileError, Source
from tests.ca.random_automata import with_states


@pytest.mark.parametrize(
    ("rules", "before", "after"),
    [
        # All matches are judged on the old grid, and a move wraps.
        ("s1 s0 -> s0 s1", "01101", "11010"),
        ("s1 / s0 -> s0 / s1", "0 1 1", "1 1 0"),
        # A write beyond the edge is dropped, and a match from there writes inside.
        ("edges s0; s1 s0 -> s0 s1", "101", "010"),
        ("edges s1; s1 s0 -> s0 s1", "001", "101"),
        ("edges s2; s1 s0 -> s0 s1", "001", "001"),
        # The first rule wins, even if it writes the state that the cell had.
        ("s0 -> s1; _ -> s2", "012", "122"),
        ("s1 s0 -> _ s0; s0 -> s2", "100", "102"),
        ("phase; s0 -> s1; phase; s1 -> s2", "012", "222"),
        # A phase that repeats is done before the next one starts.
        ("edges s2; phase until still; s1 s0 -> s0 s1", "11000", "00011"),
        ("phase until still; s1 s0 -> _ s1; phase; s1 -> s2", "10020", "22220"),
        # A cell counts once for each offset that reaches it.
        ("s1 -> s2 if count(s1) == 8", "1", "2"),
        ("s0 -> s2 if count(s1) == 6", "01", "21"),
        ("edges s2; s0 -> s1 if count(s2) == 6", "000", "010"),
        ("neighborhood von_neumann; s0 -> s2 if count(s1) > 0", "10 00", "12 20"),
        (
            "edges s0; neighborhood hex; s0 -> s2 if count(s1) > 0",
            "000 010 000",
            "220 212 022",
        ),
        ("edges s0; s0 -> s1 if count(s2) in 0, 2..3", "00202", "10212"),
        ("edges s0; s0 -> s1 if count(s1) > count(s2)", "10102", "11102"),
        ("edges s0; s0 -> s2 if count(s1) == count(s2)", "10102", "10122"),
        ("edges s0; s1 s0 -> _ s2 [rotated]", "000 010 000", "020 212 020"),
        (
            "edges s0; s1 _ / _ s0 -> _ _ / _ s2 [mirrored]",
            "000 010 000",
            "000 010 202",
        ),
    ],
)
def test_a_step(rules, before, after):
    automaton = check_automaton(Source("rules.ca", with_states(3, *rules.split(";"))))
    rows = interpreter.step(automaton, [[*map(int, row)] for row in before.split()])
    assert " ".join("".join(map(str, row)) for row in rows) == after


@pytest.mark.parametrize(
    ("most", "message"),
    [(9, "never becomes still: it cycles"), (3, "is not still after 3 repeats")],
)
def test_a_phase_that_does_not_become_still(monkeypatch, most, message):
    monkeypatch.setattr(interpreter, "MAX_REPEATS", most)
    text = with_states(2, "phase east until still", "s1 s0 -> s0 s1")
    with pytest.raises(CompileError, match=f"phase 'east' on line 3 {message}"):
        interpreter.step(check_automaton(Source("rules.ca", text)), [[1, 0, 0, 0]])

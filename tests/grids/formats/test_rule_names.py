import pytest

from alucc.diagnostics import CompileError
from alucc.grids.formats.rule_names import header_name
from tests.grids.samples import opened, rules_of

STATES = 'state off "."\nstate on "#"\n'
LIFE_BY_THE_DEAD = (
    f"{STATES}_ -> on if count(off) == 5\non -> off if not count(on) in 2, 3\n"
)
MOVER = f"{STATES}on off -> off on\n"
# Like Brian's Brain, until a dying cell is beside a newborn one.
NEARLY_BRAIN = (
    f'{STATES}state old "+"\n'
    "off -> on if count(on) == 2 and count(old) == 0\non -> old\nold -> off\n"
)
WIRES = (
    'state e "0"\nstate h "1"\nstate t "2"\nstate w "3"\n'
    "h -> t\nt -> w\nw -> h if count(h) in 1, 2\n"
)
WIRES_RENUMBERED = 'state w "3"\n' + WIRES.replace('state w "3"\n', "")


def check(named, rules):
    opened(rules, f"x=1,y=1,rule={named}\no!", "a.rle")


@pytest.mark.parametrize(
    ("named", "text", "file_name", "written"),
    [
        ("23/3", "life", None, "B3/S23"),
        ("Life", "S23/B3", None, "B3/S23"),
        ("b3s23:T9,9", LIFE_BY_THE_DEAD, "mine.ca", "B3/S23"),
        ("/2/3", "brians_brain", None, "/2/3"),
        ("BriansBrain", "B2/S/C3", None, "/2/3"),
        ("B13/S012V", "B13/S012V", None, "B13/S012V"),
        ("WireWorld", "wireworld", None, "WireWorld"),
        ("wireworld", WIRES, "wires.ca", "WireWorld"),
        ("B2/S13/C4V", "13/2/4V", None, "13/2/4V"),
        ("mine", LIFE_BY_THE_DEAD, "mine.ca", "B3/S23"),
        ("mover", MOVER, "some/where/Mover.ca", "Mover"),
        ("a_b_c", MOVER, "a: b\nc.ca", "a_b_c"),
        ("b2ceikn_s21", "B2-a/S12", None, "B2-a/S12"),
        ("12/2-a/4", "B2-a/S12/C4", None, "12/2-a/4"),
        ("34/2h", "B2/S34H", None, "B2/S34H"),
        ("Rule30", "rule30:T9,1", None, "rule30"),
        ("LifeHistory", LIFE_BY_THE_DEAD, "mine.ca", "B3/S23"),
        ("lumber", MOVER, "lumber.ca", "lumber.ca"),
        ("bb", MOVER, "bb.ca", "bb"),
        ("life.ca", MOVER, "life.ca", "life.ca"),
    ],
)
def test_the_same_rules_by_any_name(named, text, file_name, written):
    rules = rules_of(text, file_name)
    check(named, rules)
    assert header_name(rules)[0] == written
    check(written, rules)


@pytest.mark.parametrize(
    ("named", "text", "file_name"),
    [
        ("B36/S23", "life", None),
        ("B3/S23V", "life", None),
        ("B3/S23/C3", "life", None),
        ("B2-a/S12", "B2/S12", None),
        ("LifeHistory", "B36/S23", None),
        ("B2a/S12", "B2-a/S12", None),
        ("B2/S34", "B2/S34H", None),
        ("rule30", "rule110", None),
        ("WireWorld", "life", None),
        ("WireWorld", WIRES_RENUMBERED, "wireworld.ca"),
        ("B3/S23", "sand", None),
        ("Life", MOVER, "life.ca"),
        ("B3/S23", MOVER, "b3s23.ca"),
        ("B2/S/C3", NEARLY_BRAIN, "brain.ca"),
    ],
)
def test_other_rules_do_not_pass(named, text, file_name):
    with pytest.raises(CompileError, match="is for the rules") as caught:
        check(named, rules_of(text, file_name))
    assert caught.value.span == (1, 14, len(named))
    assert "--ignore-rule" in caught.value.command_help


@pytest.mark.parametrize(
    ("named", "cells", "help"),
    [
        ("Codd", "2G", "rule tables are not supported"),
        ("R5,C0,M1,S34..58,B34..45,NM:K4*,4", "o", "Larger than Life"),
        ("B2/S/C3", "B", "give B2/S/C3 as the rules"),
        ("LifeHistory", "F", "give life as the rules"),
    ],
)
def test_the_cause_is_named_and_no_advice_is_given_that_would_fail(named, cells, help):
    rules = "sand" if "History" in named else "life"
    with pytest.raises(CompileError, match=help) as caught:
        opened(rules, f"x=1,y=1,rule={named}\n{cells}!")
    assert caught.value.command_help is None

import pytest

from alucc.ca.catalog.rule_names import check_rule, header_name
from alucc.diagnostics import CompileError, Source
from alucc.grids.formats.rle_header import read_header
from tests.grids.worlds import rules_of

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
    pattern = Source("a.rle", f"x=1,y=1,rule={named}\no!")
    check_rule(read_header(pattern).rule, pattern, rules)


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
        ("life.ca", MOVER, "life.ca", "life.ca"),
    ],
)
def test_the_same_rules_by_any_name(named, text, file_name, written):
    rules = rules_of(text, file_name)
    check(named, rules)
    assert header_name(rules) == written
    check(written, rules)


@pytest.mark.parametrize(
    ("named", "text", "file_name"),
    [
        ("B36/S23", "life", None),
        ("B3/S23V", "life", None),
        ("B3/S23/C3", "life", None),
        ("B2-a/S12", "B2/S12", None),
        ("LifeHistory", "life", None),
        ("WireWorld", "life", None),
        ("WireWorld", WIRES_RENUMBERED, "wireworld.ca"),
        ("B3/S23", "sand", None),
        ("Life", MOVER, "life.ca"),
        ("B3/S23", MOVER, "b3s23.ca"),
        ("B2/S/C3", NEARLY_BRAIN, "brain.ca"),
    ],
)
def test_other_rules_do_not_pass(named, text, file_name):
    with pytest.raises(CompileError, match="--ignore-rule") as caught:
        check(named, rules_of(text, file_name))
    assert caught.value.span == (1, 14, len(named))

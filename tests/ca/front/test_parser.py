import keyword

import pytest

from alucc.ca.compiler import check_automaton, syntax_tree
from alucc.diagnostics import Source
from tests.ca.random_automata import load, refusal, with_states

EVERY_STATEMENT = r"""
neighborhood von_neumann 2  # declarations come in any order
edges wall
state air "\\"
state wall "#" color "#F80"
state quote "\""

phase
    air|quote _ / wall air -> _ _ / _ quote
phase judging
    air -> wall if not count(air) > 1 and count(wall) in 1, 2 or count(air|wall) == 0
    _ -> air if not (count(air) <= 1 or count(quote) not in 3)
phase last until still
    air wall -> quote _ [rotated, mirrored]
    air -> wall if count(air | wall) > count(quote) or count(air) in 2..5, 8 [mirrored]
"""

SYNTAX_ERRORS = [
    'state a "x',
    "state a 'x'",
    'state "x"',
    'stat a "x"',
    'state a "x" colour "#fff"',
    "edges",
    "neighborhood hexagonal",
    "phase one two",
    "// a comment",
    "s0 => s1",
    "s0 s1",
    "s0 -> s1 -> s0",
    "s0 -> s1 if count(s1) = 3",
    "s0 -> s1 if 2 < count(s1)",
    "s0 -> s1 if (count(s1) > 3",
    "s0 -> s1 if count(s1) > 2.5",
    "s0 -> s1 \x1b[2J",
    "phase north until stable",
    "s0 s1 -> s1 s0 [flipped]",
    "s0 -> s1 [rotated] if count(s1) > 1",
    "s0 -> s1 if count(s1) in 2...3",
    "s0 -> s1 \udce9",
]


def checked(text):
    return check_automaton(Source("rules.ca", text))


def test_syntax_tree(snapshot):
    tree = syntax_tree(Source("rules.ca", EVERY_STATEMENT))
    snapshot("tests/snapshots/ca_syntax_tree.txt", tree)


def test_syntax_errors(snapshot):
    errors = [f"{refusal(with_states(2, line))}\n" for line in SYNTAX_ERRORS]
    snapshot("tests/snapshots/ca_syntax_errors.txt", "\n".join(errors))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("s0 -> s1 with probability 0.5", "probabilities"),
        ("s0 -> s1 [0.25]", "probabilities"),
        ("s0 -> s1 30%", "probabilities"),
        ("s0 -> s1 randomly", "probabilities"),
        ("s0 -> s1 if random() < 1", "probabilities"),
        ("s0 -> s0 + 1", "arithmetic on states"),
        ("s1 -> s1-1 if count(s0) > 1", "arithmetic on states"),
        ("s0 -> s1 if count(s1) % 2 == 1", "arithmetic on counts"),
        ("s0 -> s1 if count(s1) + count(s0) > 2", "arithmetic on counts"),
        ("s0 -> s1 if count(s1) > 2 * count(s0)", "arithmetic on counts"),
        ("edges klein", "Klein bottles"),
        ("edges wrap shifted 2", "shifted tori"),
        ("neighborhood moore 3d", "three dimensions"),
        ("dimensions 3", "three dimensions"),
    ],
)
def test_what_the_language_leaves_out_is_named(line, cause):
    assert cause in refusal(with_states(2, line)).message


def test_a_state_is_not_taken_for_what_is_left_out():
    assert refusal('state chance "."\nchance => chance').message == "unexpected '=>'"


@pytest.mark.parametrize("word", ["until", "still", "hex", "rotated", "mirrored"])
def test_words_that_have_a_place_are_names_elsewhere(word):
    automaton = checked(f"""
        state {word} "."
        edges {word}
        phase {word} until still
            {word} {word} -> {word} _ [rotated]
            {word} -> {word} if count({word}) > 1
        """)
    assert automaton.phases[0].name == automaton.states[0].name == word
    assert automaton.phases[0].until_still
    assert not checked(f'state a "."\nphase {word}').phases[0].until_still


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + EVERY_STATEMENT,
        EVERY_STATEMENT.replace("\n", "\r\n"),
        EVERY_STATEMENT.replace("\n", "\r"),
        EVERY_STATEMENT.replace(" ", "\t"),
        EVERY_STATEMENT.replace(" ", "\xa0"),
        EVERY_STATEMENT.replace("\n", "  \n"),
        EVERY_STATEMENT.rstrip(),
    ],
)
def test_how_a_file_is_saved_changes_nothing(saved):
    assert checked(saved) == checked(EVERY_STATEMENT)


def test_escapes_in_glyphs():
    assert [state.glyph for state in checked(EVERY_STATEMENT).states] == list('\\#"')


@pytest.mark.parametrize(
    "condition",
    [
        "count(s1) > 6 or count(s1) > 1 and count(s1) < 4",
        "not count(s1) > 5 and count(s1) != 2",
        "not (count(s1) >= 5 or count(s1) <= 1)",
        "not not count(s1) == +3 or count(s1) < -1",
    ],
)
def test_conditions_mean_what_they_do_in_python(condition):
    _, module = load(with_states(2, f"s0 -> s1 if {condition}"))
    for count in range(9):
        around = [1] * count + [0] * (8 - count)
        grid = module.Grid.from_bytes(bytes([*around[:4], 0, *around[4:]]), 3)
        expected = eval(condition.replace("count(s1)", str(count)))
        assert bytes(module.step(grid))[4] == expected


def test_a_name_may_start_with_a_word_of_the_language():
    names = ["states", "iffy", "note", "phase2", "_x", "wrapped", "counter", "inner"]
    lines = [f'state {name} "{n}"' for n, name in enumerate(names)]
    lines += [f"{name} -> {name} if count({name}) > 0" for name in names]
    assert [state.name for state in checked("\n".join(lines)).states] == names


def test_only_the_words_of_the_language_are_reserved():
    for name in {*keyword.kwlist} - {"if", "in", "not", "and", "or"}:
        assert checked(f'state {name} "."\n{name} -> {name}').states[0].name == name
    for name in ["if", "in", "not", "or", "count", "color", "wrap", "moore", "_"]:
        assert "is a word of the language" in refusal(f'state {name} "."').message

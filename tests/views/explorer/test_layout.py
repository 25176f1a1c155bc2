"""What can be seen, at each size and in each theme."""

from random import Random

import pytest

from benchmarks.programs import bent_programs, monad_constants, stack_program

MONAD = "examples/monad.alu"
LONG = stack_program(monad_constants(Random(1), 140, deep=True))
# Each pair of a text's color and the color behind it.
COLORS = """() => {
  const pairs = new Set();
  for (const element of document.body.querySelectorAll(":not(script, title, option)")) {
    if (![...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim())) continue;
    let behind = element;
    while (getComputedStyle(behind).backgroundColor === "rgba(0, 0, 0, 0)") behind = behind.parentElement;
    const ink = getComputedStyle(element)[element instanceof SVGElement ? "fill" : "color"];
    pairs.add(`${ink} ${getComputedStyle(behind).backgroundColor}`);
  }
  return [...pairs].map((pair) => pair.match(/\\d+/g).map(Number));
}"""


def luminance(color):
    levels = [level / 255 for level in color]
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels
    ]
    return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_text_has_contrast_in_both_themes(opened, browser):
    backgrounds = set()
    for arguments in [MONAD, "99691891979937"], ["wireworld"]:
        user = opened(*arguments)
        user.choose("dead-code")
        user.call(
            "() => document.querySelectorAll('li:nth-child(2n)').forEach((e) => e.classList.add('lit'))"
        )
        for theme in "dark", "light":
            browser.page.emulate_media(color_scheme=theme)
            for pair in user.call(COLORS):
                dark, light = sorted([luminance(pair[:3]), luminance(pair[3:])])
                assert (light + 0.05) / (dark + 0.05) >= 4.5, pair
            backgrounds.add(
                user.call("() => getComputedStyle(document.body).background")
            )
    assert len(backgrounds) == 2


@pytest.mark.parametrize("size", [(400, 700), (844, 390)], ids=str)
def test_the_lit_python_can_be_seen_in_a_small_window(opened, size):
    bent = bent_programs(Random(2))["carry"]
    for arguments, line in ([bent, "1" * 14], 72), (["sand"], 12):
        user = opened(*arguments, size=size)
        user.click(row := user.line(line))
        assert user.sees(f"{row}.lit") and user.sees("#python .cursor.lit")
        page = [user.get("html", each) for each in ("scrollWidth", "scrollHeight")]
        assert page == list(size)


def test_the_graphs_notes_are_not_cut_off(opened):
    for source in MONAD, "examples/luhn.alu", "life":
        user = opened(source)
        user.choose("lowering")
        for name in user.texts("option"):
            widths = [
                user.get("#graph", each) for each in ("scrollWidth", "clientWidth")
            ]
            assert widths[0] == widths[1], name
            user.press("ArrowDown")


def test_many_arcs_are_one_stop_and_leave_room(opened):
    user = opened(LONG)
    user.click("#number")
    user.press("Tab")
    assert user.focused() == "figures"
    user.press("Enter", "ArrowRight")
    assert user.text(".arc.lit title").startswith("d72 == d69")
    assert len(user.lit("source")) == 36 and "d72 == d69" in user.text(
        "#python .cursor"
    )
    assert user.sees(".digit:nth-last-child(69) text")
    user.press("Tab")
    assert user.focused() == "source"
    assert user.get("#figures", "offsetHeight") < 720 / 4
    assert user.get("header", "scrollWidth") == user.get("header", "clientWidth")

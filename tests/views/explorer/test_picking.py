"""The pointer, the keys and Back, in each browser."""

import re

import pytest

MONAD = "examples/monad.alu"

pytestmark = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def scrolls(user):
    return [user.get(f"#{name}", "scrollTop") for name in ("source", "graph", "python")]


def test_pointing_lights_counterparts_and_never_scrolls(opened):
    user = opened(MONAD)
    row = user.line(59)
    before = scrolls(user)
    user.point(row)
    assert user.lit("source") == ["div z 26"]
    assert "floordiv" in user.lit("graph")[0]
    assert "z //= 26" in user.lit("python")
    assert "d4 == d3 + 3" in user.text(".arc.lit")
    assert "out of view" in user.texts(".counterparts")[2]
    assert scrolls(user) == before
    user.point("h1")
    assert user.texts(".lit") == []


def test_a_click_holds_until_the_next_click_or_escape(opened):
    user = opened("sand")
    user.click(rule := user.line(12))
    held, places = user.lit("python"), scrolls(user)
    assert held
    user.glide(rule, "#python .cursor")
    user.press("Tab", "Tab")
    user.choose("lowering")
    assert (user.lit("python"), scrolls(user)[2]) == (held, places[2])
    assert user.sees("#python .cursor.lit") and user.sees("#graph .cursor.lit")
    user.click(user.line(8))
    assert user.lit("python") not in ([], held)
    user.press("Escape")
    assert user.texts(".lit") == []


def test_right_and_then_left_returns(opened):
    user = opened(MONAD)
    user.click(user.line(69))
    user.press("ArrowDown", "ArrowRight", "ArrowRight")
    assert user.focused() == "python" and user.sees("#python .cursor.lit")
    user.press("ArrowLeft", "ArrowLeft")
    assert user.focused() == "source"
    assert user.get("#source .cursor.lit", "id") == "source-70"
    user.press("ArrowRight", "ArrowRight", "Enter")
    assert "add y 5" in user.lit("source") and len(user.lit("source")) > 1


def test_counterparts_out_of_view_are_counted_and_visited(opened):
    user = opened(MONAD)
    user.click(user.line(59))
    assert user.texts(".counterparts span")[2] == "1 out of view"
    assert user.text("#python .cursor") == "z //= 26"
    user.click("section:last-child button[value='1']")
    assert "d4 == d3 + 3" in user.text("#python .cursor")
    assert user.sees("#python .cursor")
    user.press("n")
    assert user.text("#python .cursor") == "z //= 26" and user.sees("#python .cursor")


def test_back_restores_the_pass_the_pick_and_the_number(opened, browser):
    user = opened(MONAD)
    user.click("#number")
    user.press(*"996")
    user.choose("algebra")
    user.click(user.line(21))

    def state():
        values = user.get("#pass", "value"), user.get("#number", "value")
        return values, user.lit("source"), user.texts("#graph li, #verdict")

    before = state()
    assert before[:2] == (("algebra", "996"), ["add x z"])
    opened("life")
    browser.back()
    assert state() == before
    user.click("#status a")
    user.wait()
    assert user.lit("source") == ["mul y x"]
    browser.back()
    user.wait()
    assert state() == before


def test_a_pick_in_the_graph_survives_a_change_of_pass(opened):
    user = opened(MONAD)
    user.click(user.find("graph", "floordiv"))
    user.choose("lowering")
    assert re.fullmatch(
        r"%\d+ = div %\d+, 26", user.text("#graph [aria-selected] code")
    )
    assert user.lit("source") == ["div z 26"]


def test_typing_a_number(opened):
    user = opened(MONAD, "9969189197993")
    assert user.text("#verdict") == "13 of 14 digits: nothing has failed yet."
    assert user.texts(".mark") == ["✓"] * 6 + [""]
    assert user.texts("#source-72 .note, #source-235 .note") == ["z = 246"]
    user.click("#number")
    user.press("End", "8")
    assert user.text("#verdict") == "✓ Valid: it ends with z == 0."
    user.press("Backspace", "7")
    assert user.text("#verdict") == (
        "✗ Not valid: it needs d14 == d1 - 1; z ends as 22, not 0."
    )
    assert user.texts(".mark") == ["✓"] * 6 + ["✗"]
    user.press("7")
    assert user.text("#verdict") == "The program reads 14 digits, but this has 15."
    user.press("Backspace", "x")
    assert user.text("#verdict") == "Type only the digits 0 to 9."


def test_the_keyboard_scrolls_sideways(opened):
    user = opened(MONAD, size=(844, 390))
    user.click("#python-1")
    user.press("Shift+ArrowRight")
    assert user.get("#python", "scrollLeft") > 0
    user.press("Shift+ArrowLeft")
    assert user.get("#python", "scrollLeft") == 0

"""Drives the page in headless Chromium."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import alucc
from alucc.alu.front.goal import Goal
from alucc.diagnostics import Source
from alucc.views.explorer.page import explorer_page

MONAD = Source("monad.alu", Path("examples/monad.alu").read_text())


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed, so the page is not driven")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def opened(browser, tmp_path):
    errors, requests = [], []

    def open_page(source, **options):
        (path := tmp_path / "page.html").write_bytes(
            explorer_page(source, Goal()).encode()
        )
        page = browser.new_page(**options)
        page.on("pageerror", errors.append)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    assert errors == []
    assert all(url.endswith("page.html") for url in requests)


def lit(page, part):
    return [
        " ".join(text.split())
        for text in page.locator(f"{part} .lit").all_text_contents()
    ]


def test_pointing_lights_up_counterparts(opened):
    page = opened(MONAD)
    page.locator("#source li").nth(58).hover()
    assert lit(page, "#source") == ["div z 26"]
    assert "floordiv" in lit(page, "#graph")[0]
    assert "z //= 26" in lit(page, "#python")
    assert "d4 == d3 + 3" in lit(page, "svg")[0]
    page.locator("#python li", has_text="raise AluError(58)").hover()
    assert lit(page, "#source") == ["mul x 0", "add x z", "mod x 26"]
    page.select_option("#pass", label="lowering")
    page.locator("#graph li", has_text="# line 64,").hover()
    assert lit(page, "#source") == ["add y 25"]


def test_the_keyboard_does_as_much(opened):
    page = opened(MONAD)
    page.keyboard.press("Tab")
    assert len(lit(page, "#source")) == 36
    page.locator("#source li").first.focus()
    for key in ["ArrowDown"] * 5 + ["ArrowRight", "ArrowRight"]:
        page.keyboard.press(key)
    assert "z = d1 if d1 != 13 else 0" in page.locator(":focus").text_content()
    assert "add x 13" in lit(page, "#source")


def test_rules_are_linked_too(opened):
    source = alucc.rules("sea_cucumbers")
    page = opened(source)
    assert (
        page.locator("#python li").all_text_contents()
        == alucc.compile(source).splitlines()
    )
    page.locator("#source li", has_text="east empty ->").hover()
    assert lit(page, "#graph")
    assert any("east empty -> empty east" in text for text in lit(page, "#python"))
    assert not any("south / empty" in text for text in lit(page, "#python"))


def test_users_text_stays_text(opened):
    trick = (
        "</script></template><img src=x onerror='document.title=1'>[bold]{{ 7 * 7 }}"
    )
    page = opened(Source("<b>[bold]<script>.alu", f"inp w # {trick}\n"))
    assert page.locator("h1").text_content() == "<b>[bold]<script>.alu"
    assert page.locator("#source li").text_content() == f"inp w # {trick}"
    assert (page.locator("img, b").count(), page.locator("script").count()) == (0, 1)


def test_dark_and_narrow(opened):
    light, dark = (
        opened(MONAD, color_scheme=scheme, viewport={"width": 360, "height": 700})
        for scheme in ("light", "dark")
    )
    background = "getComputedStyle(document.body).backgroundColor"
    assert light.evaluate(background) != dark.evaluate(background)
    assert dark.evaluate("document.documentElement.scrollWidth") <= 360

import shutil
from contextlib import ExitStack
from functools import cache
from itertools import count
from pathlib import Path

import pytest

from alucc.cli.main import execute
from tests.views.explorer import browsers

_PROGRAMS = {
    "chromium": ("chromium", "chromium-browser"),
    "firefox": ("firefox-esr", "firefox"),
}
_PLACE = """(selector) => {
  const box = document.querySelector(selector).getBoundingClientRect();
  return [box.left + Math.min(40, box.width / 2), box.top + box.height / 2];
}"""
# Whether the element itself is what a user sees at that place.
_IS_SEEN = f"""(selector) => document.querySelector(selector).contains(
  document.elementFromPoint(...({_PLACE})(selector)))"""
_NEXT_FRAMES = """() => new Promise(
  (done) => requestAnimationFrame(() => requestAnimationFrame(() => done(null))))"""


class User:
    """Does what a person can do with the page, and reads what they would read."""

    def __init__(self, browser):
        self.browser, self.call = browser, browser.call

    def texts(self, selector):
        read = "(s) => [...document.querySelectorAll(s)].map((e) => e.textContent)"
        return [" ".join(text.split()) for text in self.call(read, selector)]

    def text(self, selector):
        [text] = self.texts(selector)
        return text

    def lit(self, listing):
        return self.texts(f"#{listing} .lit code")

    def get(self, selector, member):
        return self.call("(s, m) => document.querySelector(s)[m]", selector, member)

    def sees(self, selector):
        return self.call(_IS_SEEN, selector)

    def wait(self):
        self.call(_NEXT_FRAMES)

    def find(self, listing, text):
        """Scrolls to the first row with the text, and gives its selector."""
        find = """(rows, text) => {
          const row = [...document.querySelectorAll(rows)].find((e) => e.textContent.includes(text));
          row.scrollIntoView({block: "center"});
          return `#${row.id}`;
        }"""
        return self.call(find, f"#{listing} li", text)

    def line(self, number):
        selector = f"#source-{number}"
        self.call("(s) => document.querySelector(s).scrollIntoView()", selector)
        return selector

    def point(self, selector):
        self.browser.move(*self.call(_PLACE, selector))

    def glide(self, start, end):
        (x, y), (to_x, to_y) = self.call(_PLACE, start), self.call(_PLACE, end)
        for step in range(1, 9):
            self.browser.move(x + (to_x - x) * step / 8, y + (to_y - y) * step / 8)

    def click(self, selector):
        self.browser.click(*self.call(_PLACE, selector))

    def press(self, *keys):
        for key in keys:
            self.browser.press(key)

    def focused(self):
        return self.call("() => document.activeElement.id")

    def choose(self, name):
        """With the keyboard, since a menu opens outside the page."""
        self.call("() => document.getElementById('pass').focus()")
        self.press("Home", *["ArrowDown"] * self.texts("option").index(name))


@pytest.fixture(scope="package")
def launch(tmp_path_factory):
    with ExitStack() as running:

        @cache
        def launched(name):
            if not (path := next(filter(None, map(shutil.which, _PROGRAMS[name])), "")):
                pytest.skip(f"{name} is not installed, so it does not drive the page")
            folder = tmp_path_factory.mktemp(name)
            return running.enter_context(getattr(browsers, name)(path, folder))

        yield launched


@pytest.fixture
def browser(request, launch):
    """Chromium, unless the test is marked to run in each browser."""
    browser = launch(getattr(request, "param", "chromium"))
    yield browser
    assert not browser.errors
    assert all(".html" in url and url.startswith("file:") for url in browser.requests)


@pytest.fixture
def opened(browser, tmp_path):
    """Writes the page with `alucc explain`, from a name or from a program's text."""
    numbers = count()

    def open_page(source, *arguments, size=(1280, 720), name="program.alu"):
        if "\n" in source:
            (tmp_path / name).write_text(source, encoding="utf-8")
            source = str(tmp_path / name)
        page = Path(tmp_path, f"{next(numbers)}.html")
        assert execute(["explain", source, *arguments, "--html", str(page)]) == 0
        browser.resize(*size)
        browser.go(page.as_uri())
        return User(browser)

    return open_page

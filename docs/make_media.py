"""Makes the README's pictures. Run it from the project's root."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

MEDIA = Path(__file__).parent / "media"
MONAD = "examples/monad.alu"
TERMINAL = (
    '<pre style="display: inline-block; margin: 0; padding: 16px; color: {foreground};'
    " background: {background}; font: 14px/16px 'DejaVu Sans Mono', monospace\">"
    "{code}</pre>"
)


def alucc(*arguments: str | Path) -> str:
    colors = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm", "COLUMNS": "80"}
    command = [sys.executable, "-m", "alucc", *arguments]
    return subprocess.check_output(command, env=os.environ | colors, encoding="utf-8")


def photograph_explanation(page: Page) -> None:
    console = Console(file=io.StringIO(), record=True, width=80)
    console.print(Text.from_ansi(alucc("explain", MONAD).rstrip()), end="")
    html = console.export_html(theme=MONOKAI, code_format=TERMINAL, inline_styles=True)
    page.set_content(html)
    page.locator("pre").screenshot(path=MEDIA / "explain.png")


def photograph_explorer(page: Page) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "monad.html")
        alucc("explain", MONAD, "99681891979938", "--html", path)
        page.goto(path.as_uri())
    page.locator("#source li").nth(59).click()
    page.screenshot(path=MEDIA / "explorer.png")


def main() -> None:
    animation = ["-o", str(MEDIA / "cucumbers.gif"), "--scale", "6"]
    alucc("run", "sea_cucumbers", "examples/cucumbers.txt", *animation)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        page = browser.new_page(viewport={"width": 1300, "height": 720})
        photograph_explanation(page)
        photograph_explorer(page)


if __name__ == "__main__":
    main()

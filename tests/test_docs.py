"""Runs the examples in the docs. `...` in their output stands for anything."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import alucc
from alucc.cli.main import execute

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{kind}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def having(kind):
    pages = [page for page in PAGES if blocks(page, kind)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")


@having("console")
def test_commands(page, capsys):
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, expected = example.partition("\n")
        code = execute(shlex.split(command)[1:])
        output = "".join(capsys.readouterr())
        differs = "compare" in command and "different" in expected
        assert code == (3 if differs else expected.startswith("error")), command
        matches = doctest.OutputChecker().check_output(
            expected, output, doctest.ELLIPSIS
        )
        assert matches, f"{command}\n{output}"


@having("pycon")
def test_python(page):
    text = "".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        examples
    )
    assert attempted and not failed


@having("ca")
def test_rules(page):
    for rules in blocks(page, "ca"):
        assert alucc.load(rules, language="ca").Grid.names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8").lower())
            assert anchor in [heading.replace(" ", "-") for heading in headings]


def test_the_readme_quotes_the_real_output_and_test_command():
    readme = (ROOT / "README.md").read_text("utf-8")
    module = alucc.compile(Path("examples/monad.alu"))
    sample = readme.partition("monad.py\n\ninp w")[2].partition("```")[0]
    quoted = [row[24:].strip() for row in f"inp w{sample}".splitlines()]
    assert len(quoted) > 8 and all(row in module for row in quoted)
    assert blocks(ROOT / "README.md", "sh")[1].strip() in (ROOT / ".ci/run").read_text()

"""Hensel's letters and hexagonal rules mean what they do in Golly."""

import re
import shutil
import subprocess
from itertools import product
from random import Random

import numpy as np
import pytest

from alucc.ca.catalog.arrangements import letters_of
from alucc.ca.catalog.lookup import find_rules
from alucc.ca.catalog.rulestring import parse_rulestring
from tests.ca.random_automata import load, random_rulestring

pytestmark = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs Golly")

LETTERS = [f"{count}{each}" for count in range(9) for each in letters_of(count)]
# All 512 blocks of 3x3 cells, side by side.
BLOCKS = np.array([*product([0, 1], repeat=9)]).reshape(16, 32, 3, 3)
EVERY_NEIGHBORHOOD = BLOCKS.transpose(0, 2, 1, 3).reshape(48, 96)


def cropped(cells):
    rows, columns = np.nonzero(cells)
    if not len(rows):
        return []
    return cells[min(rows) : max(rows) + 1, min(columns) : max(columns) + 1].tolist()


def in_golly(rule, cells, steps, folder):
    """The rule as Golly spells it, and the cells after so many steps, cropped."""
    body = "$\n".join("".join(".ABCD"[state] for state in row) for row in cells)
    start, end = folder / "start.rle", folder / "end.rle"
    start.write_text(f"x = 0, y = 0, rule = {rule}\n{body}!\n")
    algorithm = "Generations" if rule.count("/") == 2 else "QuickLife"
    command = ["bgolly", "-a", algorithm, "-m", str(steps), "-o", end, start]
    subprocess.run(command, check=True, capture_output=True)
    header, *lines = end.read_text().splitlines()
    text = re.sub(r"(\d+)(.)", lambda run: run[2] * int(run[1]), "".join(lines))
    rows = text.rstrip("!").translate(str.maketrans("bo", ".A")).split("$")
    width = max(map(len, rows))
    after = [[".ABCD".index(each) for each in row.ljust(width, ".")] for row in rows]
    return header.split("rule = ")[1], cropped(np.array(after))


def assert_agrees_with_golly(rule, cells, steps, folder, **options):
    spelled = re.sub(r"B(.*)/S(.*)/C", r"\2/\1/", rule)
    name, expected = in_golly(spelled, cells, steps, folder)
    _, module = load(find_rules(rule), **options)
    after = module.step(module.Grid.from_array(np.pad(cells, steps + 1)), steps)
    assert cropped(np.asarray(after)) == expected, rule
    assert parse_rulestring(name) == parse_rulestring(rule)
    assert rule.count("/") == 2 or str(parse_rulestring(rule)) == name


def check_a_random_rulestring(random, neighborhood, folder):
    rule = random_rulestring(random, neighborhood)
    states = parse_rulestring(rule).states
    weights = [2, 2, 1, 1, 1][:states]
    cells = [random.choices(range(states), weights, k=40) for _ in range(30)]
    assert_agrees_with_golly(rule, np.array(cells), 3, folder)


@pytest.mark.parametrize("letter", LETTERS)
def test_each_letter(letter, tmp_path):
    rule = f"B{letter}/S{letter[0]}-{letter[1]}"
    assert_agrees_with_golly(rule, EVERY_NEIGHBORHOOD, 1, tmp_path, optimize=False)


@pytest.mark.parametrize(
    ("neighborhood", "seed"),
    [*product(["H"], range(12)), *product(["isotropic"], range(4))],
)
def test_random_rulestrings(neighborhood, seed, tmp_path):
    check_a_random_rulestring(Random(seed), neighborhood, tmp_path)

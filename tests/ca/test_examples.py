"""The worked examples give the answers that plain programs do."""

import re
from pathlib import Path

import alucc
from alucc.ca.catalog.lookup import bundled_names

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


def test_the_page_quotes_whole_files():
    page = (ROOT / "docs/automaton-examples.md").read_text("utf-8")
    quoted = set(re.findall(r"(?ms)^```ca\n(.*?)^```$", page))
    files = {path.read_text("utf-8") for path in EXAMPLES.glob("*.ca")}
    assert (
        files <= quoted <= files | {alucc.rules(name).text for name in bundled_names()}
    )


def test_tilting():
    rows = (EXAMPLES / "platform.txt").read_text().split()
    world = alucc.World("tilt", EXAMPLES / "platform.txt")
    for _ in range(3):
        for _ in range(4):
            turned = ("".join(row).split("#") for row in zip(*rows[::-1], strict=True))
            rows = ["#".join("".join(sorted(part)) for part in row) for row in turned]
        world = world.step()
        assert str(world).split() == rows


def test_langtons_ant():
    black, place, heading = set(), 0j, 1j
    for _ in range(600):
        heading *= 1j if place in black else -1j
        black ^= {place}
        place += heading
    world = alucc.World(EXAMPLES / "ant.ca", EXAMPLES / "ant.rle").step(600)
    on_black = (n for name, n in world.population.items() if name.isupper())
    assert world.population["black"] + sum(on_black) == len(black)

import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from alucc.cli.ca.options import Count
from alucc.cli.main import execute
from alucc.grids import film
from alucc.grids.world import World

EXAMPLES = Path(__file__).parents[2] / "examples"
FILES = {
    "jam.txt": ">..v\n",
    "ring.txt": ">....\n.....\n",
    "row.txt": "...#\n",
    "glider.rle": "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "far.rle": "x = 0, y = 0\n3o5000000000$4000000000b3o!\n",
    "mine.ca": 'state off "·"\nstate on "█"\non off -> off on\n',
    "mine.txt": "█··\n",
}


@pytest.fixture
def alucc(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds FILES: its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")

    def run(command, *more, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return execute([*command.split(), *map(str, more)]), *capsys.readouterr()

    return run


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("arguments", "text", "data"),
    [
        (
            "sea_cucumbers jam.txt --limit 3",
            "settles at step 3\npopulation at step 2: 2 empty, 1 east, 1 south",
            {"settles": 3, "population": {"empty": 2, "east": 1, "south": 1}},
        ),
        (
            "life glider.rle --size 8x8",
            (
                "never settles: it repeats every 32 steps\nthe cycle starts at step 0\n"
                "population at step 0: 59 dead, 5 alive"
            ),
            {
                "settles": None,
                "period": 32,
                "start": 0,
                "population": {"dead": 59, "alive": 5},
            },
        ),
        (
            "life glider.rle",
            (
                "never settles: it repeats every 4 steps\nthe cycle starts at step 0\n"
                "each lap moves it 1 right and 1 down\npopulation at step 0: 5 alive"
            ),
            {
                "settles": None,
                "period": 4,
                "start": 0,
                "shift": [1, 1],
                "population": {"alive": 5},
            },
        ),
    ],
)
def test_solve(alucc, arguments, text, data):
    assert alucc(f"solve {arguments}") == (0, f"{text}\n", "")
    assert json.loads(alucc(f"solve {arguments} --json")[1]) == data


def test_at_its_limit_solve_claims_nothing(alucc):
    code, output, errors = alucc("solve sea_cucumbers jam.txt --limit 2 --json")
    assert (code, output) == (1, "{}\n")
    assert "still changing at step 2" in errors and "--limit 20" in errors


@pytest.mark.parametrize(
    ("rules", "name", "answer"),
    [
        ("sea_cucumbers", "cucumbers.txt", {"settles": 114}),
        ("sand", "hourglass.txt", {"settles": 293}),
        ("wireworld", "wire_clock.txt", {"settles": None, "period": 14}),
    ],
)
def test_the_examples(alucc, rules, name, answer):
    found = json.loads(alucc(f"solve {rules} --json", EXAMPLES / name)[1])
    assert answer.items() <= found.items()


def test_the_r_pentomino_ends_with_its_known_population(alucc):
    _, output, _ = alucc("run life --steps 1,103", EXAMPLES / "r_pentomino.cells")
    assert output.count("#") == 116


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [
        ("sea_cucumbers jam.txt", ".>.v"),
        ("sea_cucumbers jam.txt --steps 0", ">..v"),
        ("sea_cucumbers jam.txt --steps 9 -O0 -o -", "..>v"),
        ("mine.ca mine.txt --steps 2", "··█"),
        ("life glider.rle", "#.#\n.##\n.#."),
        ("B/S glider.rle --ignore-rule", "."),
    ],
)
def test_run(alucc, arguments, rows):
    assert alucc(f"run {arguments}") == (0, f"{rows}\n", "")


def test_solve_writes_the_first_grid_that_comes_back(alucc):
    assert alucc("solve sea_cucumbers jam.txt -o end.txt")[0] == 0
    assert Path("end.txt").read_text() == "..>v\n"


@pytest.mark.parametrize(
    ("arguments", "data"),
    [
        (
            "rule110 row.txt --steps 2",
            {"population": {"off": 1, "on": 3}, "size": [4, 1], "place": [0, 0]},
        ),
        (
            "life far.rle --steps 2 -o a.rle",
            {
                "population": {"alive": 6},
                "size": [4_000_000_003, 5_000_000_001],
                "place": [0, 0],
                "background": "dead",
            },
        ),
    ],
)
def test_run_counts(alucc, arguments, data):
    assert json.loads(alucc(f"run {arguments} --json")[1]) == {"step": 2, **data}


def test_a_wide_pattern_does_not_flood_a_terminal(alucc, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert alucc("run life - --steps 0", stdin="x=0,y=0\no2047$2047bo!")[0] == 0
    code, _, errors = alucc("run life - --steps 0", stdin="x=0,y=0\no2047$2048bo!")
    assert code == 1 and "2049x2048, too wide" in errors and "FILE.rle" in errors


def test_a_census_goes_with_the_other_outputs(alucc):
    table = "step,off,on\n0,3,1\n2,1,3\n3,1,3\n"
    command = "run rule110 row.txt --steps 3 --every 2"
    assert alucc(f"{command} --census -") == (0, table, "")
    assert alucc(f"{command} --census a.csv") == (0, "##.#\n", "")
    assert alucc(f"{command} --census b.csv -o a.gif") == (0, "", "")
    assert Path("a.csv").read_text() == Path("b.csv").read_text() == table


def test_a_census_leaves_an_endless_background_blank(alucc):
    output = alucc("run B0/S - --steps 1 --census -", stdin="x=1,y=1\no!")[1]
    assert output == "step,dead,alive\n0,,1\n1,9,\n"


def test_a_random_grid_has_its_share_and_follows_its_seed(alucc):
    command = "run wireworld --random 30% --size 20x10 --steps 0"
    assert json.loads(alucc(f"{command} --json")[1])["population"] == {
        "empty": 140,
        **dict.fromkeys(["head", "tail", "wire"], 20),
    }
    assert alucc(f"{command} --seed 1") == alucc(f"{command} --seed 1")
    assert len({alucc(command), alucc(command), alucc(f"{command} --seed 0")}) == 3
    assert "8 alive" in alucc("solve B/S012345678:T4,4 --random 0.5 --seed 7")[1]


@pytest.mark.parametrize(
    "count", ["1500", "1,500", "1_500", "15e2", "1.5E+3", "1500**1", "1500^1"]
)
def test_counts_as_people_type_them(count):
    assert Count(least=0).convert(count, None, None) == 1500


@pytest.mark.parametrize("text", [".#.\r\n..#\r\n###", FILES["glider.rle"]])
def test_a_grid_on_standard_input(alucc, text):
    assert alucc("run life - --steps 0", stdin=text)[1] == ".#.\n..#\n###\n"


@pytest.mark.parametrize("name", ["half.txt", "half.RLE"])
def test_what_is_written_resumes(alucc, name):
    assert alucc(f"run mine.ca mine.txt --steps 2 -o {name}") == (0, "", "")
    assert alucc(f"run mine.ca {name} --steps 2")[1] == "·█·\n"


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("sea_cucumbers jam.txt -o ./jam.txt", 1, "is also an input"),
        ("mine.ca mine.txt -o mine.ca", 1, "is also an input"),
        ("life jam.txt -o row.txt", 1, "jam.txt:1:1"),
        ("B36/S23 glider.rle -o row.txt", 1, "is for the rules 'B3/S23'"),
        ("life missing.txt -o row.txt", 1, "cannot read 'missing.txt'"),
        ("life row.txt -o no/a.gif", 1, "cannot write"),
        ("life row.txt -o a.cells", 1, "name it .rle"),
        ("life glider.rle -o a.png --scale 99999", 1, "make it smaller"),
        ("rule110 row.txt -o a.png --steps 999999999999", 1, "make it smaller"),
        ("life row.txt --scale 2", 2, "--scale needs"),
        ("life row.txt --delay 2 -o a.png", 2, "--delay needs"),
        ("life glider.rle --every 2 -o a.png", 2, "--every needs"),
        ("life row.txt --steps -1", 2, "not a whole number"),
        ("life row.txt --steps 1.25e1", 2, "not a whole number"),
        ("life row.txt --steps 1,5", 2, "not a whole number"),
        ("life row.txt --steps 1e19", 2, "at most 1,000,000,000,000,000,000"),
        ("life row.txt --every 0 --watch", 2, "at least 1"),
        ("life", 2, "one GRID file, or else --random"),
        ("life row.txt --random 0.5 --size 4x4", 2, "one GRID file, or else"),
        ("life --random 0.5", 2, "--random needs --size"),
        ("life --random 30 --size 4x4", 2, "give a share"),
        ("life --random nan --size 4x4", 2, "give a share"),
        ("life row.txt --seed 1", 2, "--seed needs --random"),
        ("life row.txt --json --census -", 2, "cannot share standard output"),
        ("life row.txt --census a.txt -o ./a.txt", 2, "the same file"),
        ("life row.txt --census glider.rle", 2, "such as census.csv"),
        ("life row.txt --census row.txt", 1, "is also an input"),
        ("life row.txt --census no/a.csv -o jam.txt", 1, "cannot write 'no/a.csv'"),
        ("life row.txt --census a.csv --steps 100000001", 1, "--every 101"),
        ("life far.rle", 1, "-o FILE.rle"),
        ("life far.rle --watch", 1, "-o FILE.rle"),
        ("life far.rle -o a.png", 1, "write the grid as .rle"),
        ("life far.rle -o a.gif", 1, "write the grid as .rle"),
        ("life row.txt --size 0x4", 2, "such as 64x48"),
    ],
)
def test_a_refused_run_changes_no_file(alucc, arguments, code, message):
    before = folder()
    result = alucc(f"run {arguments}")
    assert result[:2] == (code, "") and message in result[2]
    assert folder() == before


@pytest.mark.parametrize("name", ["old.txt", "old.rle", "old.png", "old.gif"])
def test_an_interrupted_run_keeps_the_old_file(alucc, monkeypatch, name):
    def interrupt(*_):
        raise KeyboardInterrupt

    Path(name).write_bytes(b"precious")
    before = folder()
    monkeypatch.setattr(World, "step", interrupt)
    assert alucc(f"run sea_cucumbers ring.txt -o {name}")[0] == 130
    assert folder() == before


def test_a_png_of_one_row_is_a_diagram(alucc):
    alucc("run rule110 row.txt --steps 2 --every 2 --scale 1 -o a.png")
    with Image.open("a.png") as image:
        assert np.asarray(image).tolist() == [[0, 0, 0, 1], [0, 1, 1, 1]]


@pytest.mark.parametrize(
    ("arguments", "frames", "ending"),
    [
        ("sea_cucumbers jam.txt", 3, "settles at step 3\n"),
        ("sea_cucumbers ring.txt", 5, "never settles: it repeats every 5 steps\n"),
        ("sea_cucumbers ring.txt --every 2", 5, "stopped at step 8: the next frame"),
        ("sea_cucumbers ring.txt --steps 7", 8, ""),
        ("life glider.rle", 10, "stopped at step 9, still changing"),
    ],
)
def test_a_gif_says_why_it_ends(alucc, monkeypatch, arguments, frames, ending):
    monkeypatch.setattr(film, "STORED_FRAMES", 9)
    code, _, errors = alucc(f"run {arguments} -o a.gif")
    assert code == 0 and errors.startswith(ending) and bool(errors) == bool(ending)
    with Image.open("a.gif") as image:
        assert image.n_frames == frames


def test_watching_through_a_pipe_prints_the_frames(alucc):
    _, output, _ = alucc("run sea_cucumbers ring.txt --watch --steps 1 -o end.txt")
    assert output == "step 0\n>....\n.....\n\nstep 1\n.>...\n.....\n"
    assert Path("end.txt").read_bytes() == b".>...\n.....\n"


def test_a_small_job_loads_nothing_heavy():
    script = (
        "import sys; from alucc.cli.main import execute; execute(sys.argv[1:]);"
        "print({'numpy', 'numba', 'PIL', 'rich', 'black'} & set(sys.modules))"
    )
    command = "solve", "sea_cucumbers", EXAMPLES / "cucumbers.txt"
    output = subprocess.check_output([sys.executable, "-c", script, *command])
    assert output.splitlines()[::2] == [b"settles at step 114", b"set()"]

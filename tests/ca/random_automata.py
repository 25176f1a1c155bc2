"""Random rules and grids, and the comparison of compiled code with the interpreter."""

from random import Random

import numpy as np
import pytest

from alucc.ca.catalog.arrangements import letters_of
from alucc.ca.compiler import check_automaton, compile_automaton
from alucc.ca.front import interpreter
from alucc.diagnostics import CompileError, Source
from alucc.emit.loader import load_module

GLYPHS = ".#abcdefghijklmnopqrstuvwxyz0123"
_SYMMETRIES = [""] * 6 + [" [rotated]", " [mirrored]", " [rotated, mirrored]"]
WIDTHS = (1, 2, 63, 64, 65, 129)


def load(source, backend="python", **options):
    """The checked automaton and its module, from a Source or from text."""
    if isinstance(source, str):
        source = Source("rules.ca", source)
    compilation = compile_automaton(source, backend, **options)
    return compilation.automaton, load_module(compilation.module)


def refusal(text):
    """The error that these rules get."""
    with pytest.raises(CompileError) as caught:
        compile_automaton(Source("rules.ca", text))
    return caught.value


def declarations(states):
    return [f'state s{number} "{GLYPHS[number]}"' for number in range(states)]


def with_states(states, *lines):
    return "\n".join([*declarations(states), *lines])


# Steps that reach further than either back end's margins.
LONG_REACH = [
    with_states(
        3,
        edges,
        *["phase\ns1 _ _ _ _ _ s0 -> s0 _ _ _ _ _ s1", "phase\ns2 / s1 -> s1 / s2"] * 6,
    )
    for edges in ("edges wrap", "edges s2")
]


def random_rules(random: Random, wraps: bool, repeats: bool = False) -> str:
    """Rules that compile: one that would collide with an earlier one is dropped.

    With `repeats`, some phases run until still, and some of those never get there.
    """
    states = random.choice([1, 2, 2, 2, 3, 3, 3, 4, 5, 6, 7, 9, 32])
    lines = declarations(states)
    if not wraps:
        lines.append(f"edges s{random.randrange(states)}")
    shape = random.choice(["moore", "von_neumann", "hex"])
    lines.append(f"neighborhood {shape} {random.choice([1, 1, 1, 2, 3])}")
    for _ in range(random.choice([1, 1, 2, 3, 5])):
        lines.append("phase" + " until still" * (repeats and random.random() < 0.5))
        for _ in range(random.choice([0, 1, 1, 2, 3, 6])):
            lines.append(_rule(random, states) + random.choice(_SYMMETRIES))
            try:
                check_automaton(Source("rules.ca", "\n".join(lines)))
            except CompileError as error:
                assert "can write the same cell" in error.message
                lines.pop()
    return "\n".join(lines)


def random_rulestring(random: Random, neighborhood: str) -> str:
    """Without B0. `neighborhood` is "", "V", "H" or "isotropic"."""
    suffix = neighborhood.removesuffix("isotropic")
    counts = range({"": 9, "V": 5, "H": 7}[suffix])
    cases = [
        f"{count}{letter}"
        for count in counts
        for letter in (suffix != neighborhood and letters_of(count)) or [""]
    ]
    birth, survival = (
        "".join(case for case in part if random.random() < 0.5)
        for part in (cases[1:], cases)
    )
    return f"B{birth}/S{survival}{random.choice(['', '', '/C3', '/C5'])}{suffix}"


def random_rows(random: Random, states: int, width: int, height: int):
    weights = [random.random() ** 2 + 0.01 for _ in range(states)]
    return [random.choices(range(states), weights, k=width) for _ in range(height)]


def assert_steps_agree(automaton, module, rows, steps):
    """Both a step at a time, and in one call, which renews margins more rarely."""
    first = grid = module.Grid.from_array(rows)
    for _ in range(steps):
        rows, grid = interpreter.step(automaton, rows), module.step(grid)
        assert np.asarray(grid).tolist() == rows
    assert module.step(first, steps) == grid == module.Grid.from_array(rows)


def assert_settling_agrees(module, rows, limit):
    """Holds `settle` to a search that remembers every grid."""
    start = grid = module.Grid.from_array(rows)
    seen = {}
    while grid not in seen and len(seen) < limit:
        seen[grid] = len(seen)
        grid = module.step(grid)
    period = len(seen) - seen[grid] if grid in seen else None
    try:
        assert module.settle(start, limit) == len(seen) and period == 1
    except module.NeverSettles as cycle:
        assert cycle.period == period != 1
    except module.LimitReached:
        # A cycle is found within three times the steps that it takes to close.
        assert period is None or (period > 1 and 4 * len(seen) > limit)


def _rule(random, states):
    if random.random() < 0.35:
        before = _cell(random, states, 0.2)
        return (
            f"{before} -> s{random.randrange(states)} if {_condition(random, states)}"
        )
    width, height = random.choices([1, 2, 3, 7], [4, 4, 2, 1], k=2)
    cells = range(width * height)
    blank = max(0.1, 1 - 3 / len(cells))
    before = [_cell(random, states, blank) for _ in cells]
    after = ["_" for _ in cells]
    for index in random.choices(cells, k=random.choice([1, 2, 2, 3])):
        after[index] = f"s{random.randrange(states)}"
        before[index] = _cell(random, states, 0.1)
    return " -> ".join(
        " / ".join(" ".join(side[i : i + width]) for i in cells[::width])
        for side in (before, after)
    )


def _cell(random, states, blank):
    if random.random() < blank:
        return "_"
    count = random.choice([1, 1, random.randint(1, states)])
    return "|".join(f"s{state}" for state in random.sample(range(states), count))


def _condition(random, states, depth=2):
    kind = random.choice(["not", "and", "or", *["count"] * 4]) if depth else "count"
    if kind == "not":
        return f"not {_condition(random, states, depth - 1)}"
    if kind != "count":
        first, second = (_condition(random, states, depth - 1) for _ in range(2))
        return f"({first} {kind} {second})"
    comparator = random.choice(["==", "!=", "<", "<=", ">", ">=", "in", "not in"])
    top = random.choice([4, 4, 9, 26, 50])
    numbers = random.sample(range(-1, top), 3 if "in" in comparator else 1)
    others = [
        f"{low}..{low + random.randrange(6)}" if len(numbers) > 1 else low
        for low in numbers[:1]
    ]
    if len(numbers) == 1 and random.random() < 0.3:
        others = [f"count({_cell(random, states, 0)})"]
    listed = ", ".join(map(str, others + numbers[1:]))
    return f"count({_cell(random, states, 0)}) {comparator} {listed}"

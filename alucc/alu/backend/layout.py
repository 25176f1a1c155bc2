"""What the functions of a generated module share in their layout."""

import textwrap
from collections.abc import Container, Iterable, Sequence

from alucc.alu.optimize.lowering import digit_name
from alucc.emit.module import Line, indented

# What black allows inside a function.
WIDTH = 84


def function(signature: str, docstring: str, body: Sequence[Line | str]) -> list[Line]:
    return [Line(""), Line(signature), *indented([f'"""{docstring}"""', *body])]


def tidy(lines: Iterable[Line | str]) -> list[Line]:
    """Whole statements in black's style, which need no formatting if they fit."""
    listed = indented(lines, levels=0)
    fits = all(len(line.text) <= WIDTH for line in listed)
    return [Line(text, nodes, source, fits) for text, nodes, source, _ in listed]


def unpacking(length: int, used: Container[int], source: str) -> list[str]:
    """Names the digits that are used. Raises ValueError unless there are `length`."""
    names = ", ".join(digit_name(at) if at in used else "_" for at in range(length))
    target = {0: "[]", 1: f"({names},)"}.get(length, names)
    if len(line := f"{target} = {source}") <= WIDTH:
        return [line]
    # Black would give each name a line.
    rows = [f"    {row}" for row in textwrap.wrap(f"{names},", WIDTH - 8)]
    return ["# fmt: off", "(", *rows, f") = {source}", "# fmt: on"]

"""The suffix by which Golly bounds a rule's grid, as in `B3/S23:T30,20`."""

import re
from typing import NamedTuple

from alucc.diagnostics import CompileError, quoted

_TOPOLOGIES = {"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}


class Bounds(NamedTuple):
    """A torus, or a plane that is surrounded by the first state."""

    width: int
    height: int
    wraps: bool

    def __str__(self) -> str:
        return f":{'T' if self.wraps else 'P'}{self.width},{self.height}"


def parse_bounds(suffix: str) -> Bounds | None:
    """`suffix` is what follows the colon. None is the endless plane."""
    text = "".join(suffix.upper().split()) or "P0"
    if match := re.fullmatch(r"([TP])([0-9]{1,18})(?:,([0-9]{1,18}))?", text):
        width, height = int(match[2]), int(match[3] or match[2])
        if not width and not height:
            return None
        if width and height:
            return Bounds(width, height, wraps=match[1] == "T")
        shape = "an endless tube" if match[1] == "T" else "an endless strip"
    elif re.fullmatch(r"T[0-9,]*[-+][-+0-9,]+", text):
        shape = "a shifted torus"
    else:
        shape = _TOPOLOGIES.get(text[0], f"the topology {quoted(suffix)}")
    help = "use a torus (:T30,20) or a plane (:P30,20)"
    raise CompileError(f"{shape} is not supported", help=help)

"""What a world is made from, once its file is read and its size and edges are settled."""

from typing import TYPE_CHECKING, NamedTuple

from alucc.grids.rules import Rows

if TYPE_CHECKING:
    from alucc.grids.pattern import Cells, Pattern


class Start(NamedTuple):
    """With no `size`, the cells are a pattern on an endless plane.

    A bounded grid has its top left cell at (0, 0). `edges` is "wrap" or a state's name.
    """

    cells: "Rows | Cells | Pattern"
    size: tuple[int, int] | None
    edges: str = "wrap"
    generation: int = 0

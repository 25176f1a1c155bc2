"""What alucc relies on in the `Grid` of a generated module."""

from collections.abc import Sequence
from typing import Any, Protocol


class Grid(Protocol):
    @property
    def names(self) -> Sequence[str]: ...

    @property
    def glyphs(self) -> Sequence[str]: ...

    @property
    def colors(self) -> Sequence[str | None]: ...

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    def __array__(self) -> Any: ...

    def __bytes__(self) -> bytes: ...

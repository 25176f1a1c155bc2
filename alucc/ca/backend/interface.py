"""What a back end must provide. The shared runtime and worlds rely on nothing else.

A back end writes the phases as kernels, one call for each of `groups.plan_groups`. It
adds a class `Board` like the one here, and a function like `pack`.
"""

from typing import Protocol


class Steppable(Protocol):
    """Cells that change in place. `copy.copy` is cheap, and `==` compares the cells."""

    @property
    def patience(self) -> int:
        """A number of steps that costs much more than a `digest`."""

    def run(self, group: int, times: int) -> int:
        """Run a group of phases up to so many times, and return how many.

        It may stop short, as after a fraction of a second, and never takes a run that
        changes nothing. Only 0 means that the cells are still.
        """

    def digest(self) -> bytes:
        """A cryptographic hash of the cells."""

    def count(self, state: int) -> int: ...


class Board(Steppable, Protocol):
    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    def unpack(self) -> bytearray:
        """A state number for each cell, in reading order."""


class Pack(Protocol):
    def __call__(self, cells: bytes | bytearray, width: int) -> Board:
        """The reverse of `Board.unpack`."""

"""What comparing two programs returns."""

from typing import NamedTuple


class Comparison(NamedTuple):
    """`same_result` means that on each number both fault, or both end with one value.

    The `witness` has the digits of a number that only one accepts or, if there is no
    such number, of one on which the results differ.
    """

    same_valid: bool
    same_result: bool
    witness: str | None

    def __bool__(self) -> bool:
        """Whether they are the same in both senses."""
        return self.same_result

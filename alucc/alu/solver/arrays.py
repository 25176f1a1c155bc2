"""NumPy arrays that never overflow: past 64 bits they hold Python ints."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def count_type(most: int) -> np.dtype[Any]:
    """The smallest type for counts up to `most`."""
    return np.min_scalar_type(most)


def sum_type(modulus: int) -> np.dtype[Any]:
    """The type for remainders of this modulus."""
    return np.dtype(np.uint64 if modulus <= 1 << 64 else object)


def bytes_each(bits: int) -> int:
    """The memory that one element takes: a word, or a pointer and a Python int."""
    return 8 if bits < 64 else 40 + bits // 7


def bytes_of(array: Array) -> int:
    """The memory of an array of numbers that are not negative."""
    if array.dtype == object and array.size:
        return array.size * bytes_each(max(64, int(array.max()).bit_length()))
    return array.nbytes

from collections import Counter

import numpy as np
import pytest

from alucc.grids.soup import random_cells


@pytest.mark.parametrize(
    ("size", "share", "counts"),
    [
        ((1, 1), 0, [1, 0]),
        ((7, 1), 1, [0, 3, 2, 2]),
        ((500, 300), 0.3, [105_000, 22_500, 22_500]),
        ((1000, 1000), 2e-6, [999_998, 2]),
        ((1000, 1000), 1 - 2e-6, [2, 999_998]),
    ],
)
def test_the_counts_are_exact(size, share, counts):
    cells = random_cells(size, len(counts), share, seed=1)
    assert cells.shape == size[::-1]
    assert np.bincount(cells.ravel(), minlength=len(counts)).tolist() == counts


def test_every_order_is_as_likely():
    orders = Counter(random_cells((3, 1), 3, 2 / 3, n).tobytes() for n in range(600))
    assert len(orders) == 6 and min(orders.values()) > 75

"""What the solver should find, by trying every number."""

from bisect import bisect_left, bisect_right

from tests.alu import random_programs as programs


def valid_numbers(text, goal):
    verdicts = programs.verdicts(text, goal)
    return [int(number) for number, is_valid in verdicts.items() if is_valid]


def assert_holds_exactly(numbers, expected, length, rng, context):
    """Every way to use a `NumberSet`, in any order, since some work is lazy."""
    other = rng.randrange(10**length)
    ranks = rng.sample(range(len(expected)), min(3, len(expected)))

    def rank_of(number):
        return numbers.rank_of([*map(int, str(number).zfill(length))])

    claims = [
        lambda: list(numbers.walk()) == expected,
        lambda: list(numbers.walk(descending=True)) == expected[::-1],
        lambda: numbers.count() == len(expected),
        lambda: [numbers.number_at(k) for k in ranks] == [expected[k] for k in ranks],
        lambda: [rank_of(expected[k]) for k in ranks] == ranks,
        lambda: (rank_of(other) is not None) == (other in expected),
        lambda: list(numbers.walk(False, other))
        == expected[bisect_left(expected, other) :],
        lambda: list(numbers.walk(True, other))
        == expected[: bisect_right(expected, other)][::-1],
    ]
    for at in rng.sample(range(len(claims)), len(claims)):
        assert claims[at](), (at, context)

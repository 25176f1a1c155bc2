from collections import Counter
from itertools import count, islice
from math import comb, lcm
from random import Random

import numpy as np
import pytest

import alucc
from alucc.alu.closed_form.partial_sums import TooHard
from alucc.alu.front.goal import Goal
from alucc.alu.solver import budget, search, strategies
from alucc.alu.solver.asking import rough_question
from alucc.alu.solver.numbers import Numbers
from alucc.alu.solver.splitting import solve_by_splitting
from benchmarks import programs
from tests.alu.random_programs import parsed

HASH = "inp w\nmul z 1000003\nadd z w\nmod z 4294967296\n"
HOPELESS = "inp w\nadd z w\nmul z z\nadd z 1\nmod z 1000000000039\n" * 24


@pytest.fixture
def counting_clock(monkeypatch):
    """A millisecond passes at each look, so that budgets run out alike everywhere."""
    ticks = count()
    monkeypatch.setattr(budget.time, "monotonic", lambda: next(ticks) / 1000)


def by_folding(step, length):
    """How many numbers leave each value, for a program with one register of state."""
    ways = Counter({0: 1})
    for _ in range(length):
        before, ways = ways, Counter()
        for value, times in before.items():
            for digit in range(1, 10):
                ways[step(value, digit)] += times
    return ways


@pytest.mark.parametrize(
    ("code", "step", "method"),
    [
        ("mul z 31;add z w;mod z 1009", lambda z, d: (z * 31 + d) % 1009, "meeting"),
        ("add z w;mul z z;mod z 211", lambda z, d: (z + d) ** 2 % 211, "search"),
        ("add z w;mod z 7", lambda z, d: (z + d) % 7, "closed form"),
    ],
)
def test_counts_past_64_bits_are_exact(code, step, method):
    solution = alucc.solve(f"inp w;{code};".replace(";", "\n") * 30)
    assert solution.count == by_folding(step, 30)[0] > 2**64
    assert method in solution.method


def test_values_past_64_bits_are_exact():
    text = "add z 1\n" + "inp w\nmul w 1000000007\nmul z w\n" * 5
    solution = alucc.solve(text, accept=("z", 1000000007**5 * 4))
    assert solution[:3] == (41111, 11114, 5 + comb(5, 2))


@pytest.mark.parametrize("seed", range(3))
def test_cases_and_search_agree_on_bent_stacks(seed):
    for text in programs.bent_programs(Random(seed)).values():
        allowed = budget.Budget(60, 500)
        question = rough_question(parsed(text), Goal(range(1, 8)), allowed)
        answers = []
        for strategy in strategies.STRATEGIES[0], strategies.STRATEGIES[-1]:
            numbers, _ = strategies.solve(question, allowed, [strategy])
            ends = [next(numbers.walk(down), None) for down in (True, False)]
            answers.append((ends, numbers.count()))
        assert answers[0] == answers[1]


def test_endless_squaring_is_solved_where_it_cannot_matter():
    squaring = "mul x x\n" * 200
    assert alucc.solve(f"inp x\n{squaring}add z x\nadd z -1")[:3] == (1, 1, 1)
    assert alucc.solve(f"inp x\n{squaring}add z x\nmod z 7")[:3] == (7, 7, 1)
    with pytest.raises(alucc.LimitReached, match="65,536 bits"):
        alucc.solve(f"inp x\n{squaring}inp w\nmod x w\nadd z x")


@pytest.mark.parametrize("text", [HOPELESS + "mod z 100", HASH * 30])
def test_a_limit_carries_what_is_certain(text, counting_clock):
    with pytest.raises(alucc.LimitReached, match="time budget") as caught:
        alucc.solve(text, seconds=3 if text.startswith(HASH) else 15, megabytes=100)
    limit, is_valid = caught.value, alucc.load(text).is_valid
    assert limit.count is None
    assert is_valid(limit.largest)
    assert not any(map(is_valid, range(limit.largest + 1, limit.largest + 1000)))


def test_nothing_is_guessed(counting_clock):
    with pytest.raises(alucc.LimitReached) as caught:
        alucc.solve(HOPELESS, seconds=0.5, megabytes=70)
    assert (caught.value.largest, caught.value.smallest) == (None, None)


def test_the_list_is_lazy_even_where_the_count_is_hopeless():
    text = HOPELESS + "mod z 100"
    first = list(islice(Numbers(parsed(text), Goal(), budget.Budget(60, 65)), 5))
    expected = filter(alucc.load(text).is_valid, count(int("1" * 24)))
    assert first == list(islice(expected, 5))


@pytest.mark.parametrize(
    ("text", "expected"), [("add x 1", 1), ("add z 1", 0), ("div z 0", 0)]
)
def test_a_program_without_inputs_has_one_number_at_most(text, expected):
    assert alucc.solve(text).count == expected
    assert alucc.load(text).is_valid("") == bool(expected)


def test_free_digits_before_an_impossible_hash_are_not_tried():
    even = "inp w\nmul z 131\nadd z w\nadd z w\nmod z 1000000006\n"
    assert alucc.solve("inp w\n" * 20 + even * 6 + "add z -12345").count == 0


def test_a_hash_and_its_opposite_share_all_numbers():
    text = HASH * 11 + "mod z 16777216\neql z 12345"
    hits, misses = (alucc.solve(text, accept=("z", n)).count for n in (1, 0))
    assert hits > 0
    assert hits + misses == 9**11


@pytest.mark.parametrize("moduli", [(9973, 10007), (123456, 654322)])
def test_two_congruences_join(moduli):
    text = "inp w\nmul z 10\nadd z w\n" * 12
    solution = alucc.solve(
        text + "add y z\nmod y {}\nmod z {}\nadd z y".format(*moduli)
    )
    multiples = range(0, 10**12, lcm(*moduli))
    valid = [n for n in multiples if n > 10**11 and "0" not in str(n)]
    assert solution[:3] == (valid[-1], valid[0], len(valid))


def test_cases_get_a_second_try_where_a_search_is_wide(monkeypatch):
    text = programs.bent_programs(Random(0))["optional push"]
    expected = alucc.solve(text)
    monkeypatch.setattr("alucc.alu.closed_form.cases._WORK_PER_NODE", 0)
    monkeypatch.setattr("alucc.alu.closed_form.cases._FREE_WORK", 100)
    monkeypatch.setattr(search, "_NARROW_BYTES", 100)
    assert alucc.solve(text) == expected


@pytest.mark.parametrize("start", ["", "inp w\n"])
def test_a_long_run_keeps_to_the_time_budget(start, counting_clock):
    with pytest.raises(alucc.LimitReached, match="time budget") as caught:
        alucc.solve(start + "add x 3\n" * 5000, seconds=0.1)
    assert "--" not in str(caught.value)


def test_a_count_that_was_cut_short_can_be_asked_for_again(counting_clock, monkeypatch):
    monkeypatch.setattr(search, "_NARROW_BYTES", 100)
    text = "inp w\nadd z w\nmul z z\nmod z 211\n" * 30
    allowed = budget.Budget(60, 2000)
    numbers = Numbers(parsed(text), Goal(), allowed)
    assert numbers[0] in numbers
    allowed.seconds = 0.01
    with pytest.raises(alucc.LimitReached):
        len(numbers)
    allowed.seconds = 60
    assert numbers.count == by_folding(lambda z, d: (z + d) ** 2 % 211, 30)[0]


def decimal(register, length, more=""):
    return f"inp w;mul {register} 10;add {register} w;{more}" * length


HALVES = decimal("z", 7) + decimal("y", 7)
PI = 31415926535897


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (HALVES + "div z y", (99999989999999, 11111111111112, comb(9**7, 2))),
        (
            HALVES + "mul z -1;div z y;eql z 0",
            (10**14 - 1, int("1" * 14), comb(9**7 + 1, 2)),
        ),
        (decimal("z", 14) + f"mul z z;add z -{PI**2}", (PI, PI, 1)),
        (
            decimal("z", 14) + f"mov y z;add y 1;mul z y;add z -{PI**2 + PI}",
            (PI, PI, 1),
        ),
        (
            decimal("z", 14, "add y w;") + f"div z y;add z -{PI // 68}",
            (36959913571679, 31415926535879, 20),
        ),
        # Both factors are prime.
        (
            HALVES + f"mul z y;add z -{1234577 * 7654337}",
            (76543371234577, 12345777654337, 2),
        ),
    ],
)
def test_long_unknowns_are_within_reach(code, expected):
    assert alucc.solve(code.replace(";", "\n"))[:3] == expected


def test_a_divisor_of_small_range_is_split_on():
    text = (decimal("z", 14, "add y w;") + "mod z y").replace(";", "\n")
    solution = alucc.solve(text, digits=range(1, 4))
    numbers = sums = np.zeros(1, np.int64)
    for _ in range(14):
        numbers = np.add.outer(numbers * 10, [1, 2, 3]).ravel()
        sums = np.add.outer(sums, [1, 2, 3]).ravel()
    valid = numbers[numbers % sums == 0]
    assert solution[:3] == (valid[-1], valid[0], len(valid))
    assert "splitting" in solution.method


def test_products_with_flags_are_left_to_case_analysis():
    text = programs.stack_program([(1, 12, 3)] * 6 + [(26, -5, 3)])
    allowed = budget.Budget(60, 500)
    question = rough_question(parsed(text), Goal(), allowed)
    with pytest.raises(TooHard):
        next(solve_by_splitting(question, allowed))


def test_a_long_digit_sum_is_counted_and_ranked():
    numbers = alucc.numbers("inp w\nadd z w\n" * 300 + "add z -1400")
    assert "powers" in numbers.solution().method
    assert numbers.count == sum(
        (-1) ** k * comb(300, k) * comb(1399 - 9 * k, 299) for k in range(123)
    )
    number = numbers[rank := numbers.count // 7]
    assert number in numbers and numbers.index(number) == rank


def test_case_analysis_keeps_to_the_time_budget(counting_clock):
    with pytest.raises(alucc.LimitReached, match="time budget"):
        alucc.solve("inp w\ninp x\neql x w\nadd z x\n" * 100, seconds=0.1)

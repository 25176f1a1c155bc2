"""Generated ALU modules, per call"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import Any

import numpy as np

import alucc
from benchmarks import alu_peers, programs
from benchmarks.measure import Row, once, race

_CALLS = 2_000


def per_call(arguments: Sequence[Any], *functions: Callable[..., Any]) -> list[float]:
    def loop(function: Callable[..., Any]) -> None:
        for argument in arguments:
            function(argument)

    jobs = [partial(loop, function) for function in functions]
    return [time / len(arguments) for time in race(*jobs)]


def random_numbers(rng: Random, length: int) -> list[int]:
    return [int("".join(rng.choices("123456789", k=length))) for _ in range(_CALLS)]


def stack_rows(rng: Random, length: int) -> Iterator[Row]:
    constants = programs.monad_constants(rng, length)
    text = programs.stack_program(constants)
    module = alucc.load(text)
    plain_run, plain_is_valid = alu_peers.line_by_line(text)
    by_hand = alu_peers.stack_validator(constants)
    randoms = random_numbers(rng, length)
    valid = list(islice(module.solutions(), _CALLS))
    assert valid == list(islice(alu_peers.stack_solutions(constants), _CALLS))
    has_target = length == 14 or None
    for kind, numbers in ("random", randoms), ("valid", valid):
        validators = module.is_valid, plain_is_valid, by_hand
        assert len({tuple(map(each, numbers)) for each in validators}) == 1
        ours, plain, hand = per_call(numbers, *validators)
        work = f"`is_valid`, {length} digits, {kind}"
        target = 15 if has_target and kind == "random" else None
        yield Row(work, ours, "line by line", plain, target)
        yield Row(work, ours, "stack by hand", hand, has_target and 2.5)
    inputs = [[*map(int, str(number))] for number in randoms]
    assert module.run(inputs[0]) == plain_run(inputs[0])
    exact_run = alucc.load(text, optimize=False).run
    ours, plain, exact = per_call(inputs, module.run, plain_run, exact_run)
    yield Row(
        f"`run`, {length} digits", ours, "line by line", plain, has_target and 1.7
    )
    yield Row(f"`run`, {length} digits", ours, "exact line by line (`-O0`)", exact)
    ours, hand = race(
        lambda: deque(islice(module.solutions(), _CALLS), 0),
        lambda: deque(islice(alu_peers.stack_solutions(constants), _CALLS), 0),
    )
    work = f"`solutions`, {length} digits"
    yield Row(work, ours / len(valid), "pairs by hand", hand / len(valid))


def mask_rows(name: str, text: str, seed: int) -> Iterator[Row]:
    generator = np.random.default_rng(seed)
    numbers = np.zeros(10_000_000, np.int64)
    for _ in range(14):
        numbers = numbers * 10 + generator.integers(1, 10, len(numbers))
    module = alucc.load(text, backend="numba")
    first = once(lambda: module.valid_mask(numbers))
    sample = numbers[:200_000].tolist()
    assert module.valid_mask(sample).tolist() == list(map(module.is_valid, sample))
    ours, loop = race(
        lambda: module.valid_mask(numbers), lambda: [module.is_valid(n) for n in sample]
    )
    loop *= len(numbers) / len(sample)
    yield Row(f"`valid_mask`, ten million, {name}", ours, "`is_valid` loop", loop, 20)
    yield Row("the same, compiling included", first, "`is_valid` loop", loop)


def rows() -> Iterator[Row]:
    rng = Random()
    for length in 14, 140:
        yield from stack_rows(rng, length)
    others = programs.general_programs(rng) | programs.bent_programs(rng)
    for name in "Luhn", "hash mod 10^9+7", "squaring", "optional push":
        ours, plain = per_call(
            random_numbers(rng, 14),
            alucc.load(others[name]).is_valid,
            alu_peers.line_by_line(others[name])[1],
        )
        yield Row(f"`is_valid`, {name}", ours, "line by line", plain)
    monad = programs.stack_program(programs.monad_constants(rng))
    for name, text in ("MONAD", monad), ("Luhn", others["Luhn"]):
        yield from mask_rows(name, text, rng.getrandbits(32))

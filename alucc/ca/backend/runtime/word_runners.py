"""Runs round after round on a grid of words, in as many threads as pay."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from operator import and_

import numba
import numpy as np

from alucc.ca.backend.runtime.kernel import _MARGIN_ROWS, _PHASES, _ROUND, _WRAPS
from alucc.ca.backend.runtime.word_tiles import _Job, _new_tiles, _round
from alucc.ca.backend.runtime.word_types import _Words
from alucc.emit.jit import _jit

_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]
# The least work, in words times operations, that pays for waking a thread.
_THREAD_WORK = 4_000_000
# The rounds for which a band of rows runs on its own.
_BAND_ROUNDS = 10


def _run(
    source: _Words, target: _Words, spare: _Words, mark: _Words, job: _Job, work: int
) -> tuple[int, int]:
    """Write to `target` and `spare` in turn. Returns the phases run, and the writes.

    `work` is that of one round.
    """
    _, watch, _, phases = job
    if (threads := min(_CORES, work // _THREAD_WORK)) > 1:
        return _run_sharing_rounds(source, target, spare, mark, job, threads)
    if not watch and phases >= _BAND_ROUNDS * _ROUND:
        tall_enough = source.shape[2] // (8 * _BAND_ROUNDS * _MARGIN_ROWS + 1)
        threads = min(_CORES, _BAND_ROUNDS * work // (2 * _THREAD_WORK), tall_enough)
        if threads > 1:
            return _run_in_bands(source, target, spare, job, threads)
    return _run_alone(source, target, spare, mark, job)


@_jit
def _run_alone(
    source: _Words, target: _Words, spare: _Words, mark: _Words, job: _Job
) -> tuple[int, int]:
    """As `_run`, in one thread. A job that watches stops a step short of an end."""
    width, watch, first, phases = job
    # Not literals, for which Numba would compile `_round` a second time.
    whole = int(np.intp(0)), int(np.intp(1))
    tiles = _new_tiles()
    done = rounds = 0
    while done < phases or not rounds:
        count = min(_ROUND, phases - done)
        part = width, watch, (first + done) % _PHASES, count
        if _round(source, target, mark, part, whole, tiles):
            # There is an end in this round, so try it again one step shorter.
            phases = done + count - _PHASES
        else:
            done, rounds = done + count, rounds + 1
            source, target, spare = target, spare, target
    return done, rounds


def _run_sharing_rounds(
    source: _Words, target: _Words, spare: _Words, mark: _Words, job: _Job, threads: int
) -> tuple[int, int]:
    """Threads share each round, up to one that has an end."""
    width, watch, first, phases = job
    shares = [(number, threads) for number in range(threads)]
    tiles = [_new_tiles() for _ in shares]
    starts = range(0, phases, _ROUND)
    with ThreadPoolExecutor(threads) as pool:
        for rounds, done in enumerate(starts):
            part = width, watch, (first + done) % _PHASES, min(_ROUND, phases - done)
            run = partial(_round, source, target, mark, part)
            others = pool.map(run, shares[1:], tiles[1:])
            if reduce(and_, others, run(shares[0], tiles[0])):
                taken, _ = _run_alone(source, target, spare, mark, part)
                return done + taken, rounds + 1
            source, target, spare = target, spare, target
    return phases, len(starts)


def _run_in_bands(
    source: _Words, target: _Words, spare: _Words, job: _Job, threads: int
) -> tuple[int, int]:
    """Where a round is too short to share, each thread takes some rows through many."""
    width, _, first, phases = job
    borders = [source.shape[2] * number // threads for number in range(threads + 1)]
    bands = list(map(range, borders, borders[1:]))
    starts = range(0, phases, _BAND_ROUNDS * _ROUND)
    with ThreadPoolExecutor(threads) as pool:
        for done in starts:
            count = min(starts.step, phases - done)
            part = width, False, (first + done) % _PHASES, count
            run = partial(_run_band, source, target, part)
            others = pool.map(run, bands[1:])
            run(bands[0])
            list(others)
            source, target, spare = target, spare, target
    return phases, len(starts)


def _run_band(source: _Words, target: _Words, job: _Job, band: range) -> None:
    """Run the rows as a grid of their own, with enough around them to be spoiled."""
    spoiled = _BAND_ROUNDS * _MARGIN_ROWS
    top, bottom = band.start - spoiled, band.stop + spoiled
    if not _WRAPS:
        top, bottom = max(0, top), min(source.shape[2], bottom)
    words = source.take(np.arange(top, bottom), axis=2, mode="wrap")
    other = np.empty_like(words)
    _, writes = _run_alone(words, other, words, words, job)
    result = (other if writes % 2 else words)[..., band.start - top :]
    target[..., band.start : band.stop] = result[..., : len(band)]

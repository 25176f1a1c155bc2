"""The progress bar of a run of an automaton."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from alucc.cli.progress import progress_bar


@contextmanager
def step_progress(
    total: int, is_limit: bool = False
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number of steps done."""
    of = f"of at most {total:,}" if is_limit else f"of {total:,}"
    with progress_bar() as report:
        yield lambda done: report(f"step {done:,} {of}", done, total)


def note_compiling() -> None:
    """No step is reported while Numba works, so there can be no bar yet."""
    if sys.stderr.isatty():
        print("compiling these rules with Numba, once only...", file=sys.stderr)

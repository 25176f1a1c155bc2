"""Long runs of the random tests, outside CI: python -m tests.fuzz KIND COUNT [FIRST_SEED]"""

import linecache
import sys
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import alucc
from alucc.alu.front.interpreter import ValueTooLarge
from tests.alu import random_programs, test_comparison
from tests.alu.backend.test_mask import check_mask
from tests.alu.solver import test_methods
from tests.alu.solver.test_numbers import check_numbers
from tests.alu.test_exactness import check_digits, check_run
from tests.ca.circuit.test_naming import check_names
from tests.ca.circuit.test_resubstitution import check_resubstitution
from tests.ca.front import test_damaged_rules
from tests.ca.test_forms import check_every_form
from tests.grids import worlds
from tests.grids.test_golly import check_golly_agrees
from tests.grids.test_pattern_files import check_mangled_file
from tests.views.alu.test_random_programs import check_explanations

SCRAPS = [
    *"wxyzWq#;|:,+-0159 \t\r\n\0\ufeff\u2028\u0131\u0665\ud800\x1b",
    "//",
    "inp ",
    "add x 1",
    "9" * 999,
]


def check_mangled_text(rng):
    """Any text compiles to Python, or gets an error that is safe to print."""
    text = random_programs.random_program(rng, rng.randint(0, 2), steps=1)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *SCRAPS]) + text[at + rng.randint(0, 3) :]
    try:
        alucc.load(text)
    except alucc.CompileError as error:
        assert str(error).replace("\n", "").isprintable(), text


KINDS = {
    "run": check_run,
    "digits": lambda rng: check_digits(rng, most_numbers=100),
    "sums": test_methods.check_partial_sums,
    "meeting": test_methods.check_meeting,
    "groups": test_methods.check_large_group,
    "pieces": test_methods.check_search_in_pieces,
    "reordering": test_methods.check_reordering,
    "powers": test_methods.check_powers,
    "strategies": test_methods.check_strategy,
    "splitting": test_methods.check_splitting,
    "numbers": check_numbers,
    "compare": test_comparison.check_comparison,
    "small-proofs": test_comparison.check_small_proofs,
    "explain": check_explanations,
    "mask": check_mask,
    "text": check_mangled_text,
    "forms": check_every_form,
    "resubstitution": check_resubstitution,
    "names": check_names,
    "rules-text": test_damaged_rules.check_damaged_rules,
    "rulestrings": test_damaged_rules.check_damaged_rulestring,
    "pattern-files": check_mangled_file,
    "golly": check_golly_agrees,
    **{
        f"{kind}-{backend}": partial(check, backend=backend)
        for kind, check in [
            ("bounded", worlds.check_bounded),
            ("endless", worlds.check_endless),
            ("fate", worlds.check_fate),
        ]
        for backend in ("python", "numba")
    },
}


def main(kind, count, first="0"):
    tally = Counter()
    for seed in range(int(first), int(first) + int(count)):
        try:
            with suppress(ValueTooLarge):
                KINDS[kind](Random(seed))
                tally["agreed"] += 1
        except Exception as error:  # noqa: BLE001
            tally["failed"] += 1
            print(f"seed {seed}: {error!r}", flush=True)
        if seed % 100 == 0:
            linecache.clearcache()
            for name in [n for n in sys.modules if n.startswith("alucc_generated")]:
                del sys.modules[name]
    print(kind, dict(tally))
    return bool(tally["failed"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""What people write or pick instead of compiling their ALU program."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from lark import Token, Transformer

from alucc.grammars import build_parser
from benchmarks.programs import Constants

_STATEMENTS = {
    "add": "{a} += {b}",
    "mul": "{a} *= {b}",
    # Quicker than exact truncation, and the same on MONAD's digits.
    "div": "{a} //= {b}",
    "mod": "{a} %= {b}",
    "eql": "{a} = 1 if {a} == {b} else 0",
}


def line_by_line(text: str) -> tuple[Callable[..., Any], Callable[[int], bool]]:
    """`run` and `is_valid` from a statement for each instruction, with no fault checks."""
    body, inputs = ["w = x = y = z = 0"], 0
    for opcode, a, *b in map(str.split, text.splitlines()):
        if opcode == "inp":
            body.append(f"{a} = inputs[{inputs}]")
            inputs += 1
        else:
            body.append(_STATEMENTS[opcode].format(a=a, b=b[0]))
    scope: dict[str, Any] = {}
    exec("\n    ".join(["def run(inputs):", *body, "return w, x, y, z"]), scope)
    run = scope["run"]

    def is_valid(number: int) -> bool:
        digits = list(map(int, str(number)))
        return len(digits) == inputs and 0 not in digits and run(digits)[3] == 0

    return run, is_valid


def stack_validator(constants: list[Constants]) -> Callable[[int], bool]:
    def is_valid(number: int) -> bool:
        text = str(number)
        if len(text) != len(constants) or "0" in text:
            return False
        stack = []
        # A keyword would slow the call down.
        steps = zip(map(int, text), constants)  # noqa: B905
        for digit, (divisor, check, offset) in steps:
            if divisor == 1:
                stack.append(digit + offset)
            elif stack.pop() + check != digit:
                return False
        return True

    return is_valid


def stack_solutions(constants: list[Constants]) -> Iterator[int]:
    """Each pair's digits, in every combination."""
    stack, pairs = [], []
    for at, (divisor, check, offset) in enumerate(constants):
        if divisor == 1:
            stack.append((at, offset))
        else:
            push, pushed = stack.pop()
            pairs.append((push, at, pushed + check))
    pairs.sort()
    digits = [0] * len(constants)
    for firsts in product(*[range(max(1, 1 - g), min(10, 10 - g)) for *_, g in pairs]):
        for first, (push, pop, gap) in zip(firsts, pairs, strict=True):
            digits[push], digits[pop] = first, first + gap
        yield int("".join(map(str, digits)))


class _Tuples(Transformer[Token, Any]):
    def program(self, lines: list[Any]) -> list[Any]:
        return lines

    line = instruction = program


def lark_parser() -> Callable[[str], object]:
    return build_parser("alu", "program", _Tuples()).parse

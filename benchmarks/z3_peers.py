"""What people do with Z3: a variable for each digit, and a term for each instruction."""

from typing import Any

import z3


def largest(text: str, seconds: float) -> None:
    solver = z3.Optimize()
    solver.set(timeout=int(seconds * 1000))
    digits = _digits(solver, text)
    result, ends = _run(text, digits)
    solver.add(ends, result == 0)
    solver.maximize(sum(digit * 10**at for at, digit in enumerate(reversed(digits))))
    solver.check()


def compare(a: str, b: str, seconds: float) -> None:
    """Asks for other results and then, if there are any, for another verdict."""
    solver = z3.Solver()
    solver.set(timeout=int(seconds * 1000))
    digits = _digits(solver, a)
    (one, one_ends), (other, other_ends) = _run(a, digits), _run(b, digits)
    differ = z3.Or(one_ends != other_ends, z3.And(one_ends, one != other))
    if solver.check(differ) == z3.sat:
        solver.check(z3.And(one_ends, one == 0) != z3.And(other_ends, other == 0))


def _digits(solver: Any, text: str) -> list[Any]:
    digits = [z3.FreshInt() for _ in range(text.count("inp"))]
    solver.add(*[z3.And(digit >= 1, digit <= 9) for digit in digits])
    return digits


def _run(text: str, digits: list[Any]) -> tuple[Any, Any]:
    """The final z, and that nothing faults. Dividends are taken not to be negative."""
    registers = {name: z3.IntVal(0) for name in "wxyz"}
    unread, checks = iter(digits), []
    for opcode, name, *rest in map(str.split, text.splitlines()):
        if opcode == "inp":
            registers[name] = next(unread)
            continue
        a = registers[name]
        b = registers[rest[0]] if rest[0] in registers else z3.IntVal(int(rest[0]))
        match opcode:
            case "add":
                a = a + b
            case "mul":
                a = a * b
            case "div":
                a = a / b
            case "mod":
                checks += [a >= 0, b > 0]
                a = a % b
            case "eql" | "neq":
                a = z3.If(a == b if opcode == "eql" else a != b, 1, 0)
            case _:
                a = b
        registers[name] = a
    return registers["z"], z3.And(*checks)

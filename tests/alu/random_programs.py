"""Random ALU programs, and plain ways to find what they should give."""

from itertools import product

from hypothesis import strategies as st

from alucc.alu.front.goal import Goal
from alucc.alu.front.interpreter import Fault, accepts, interpret
from alucc.alu.front.parser import parse
from alucc.diagnostics import Source
from benchmarks.programs import chunk, monad_constants

REGISTERS = "wxyz"
SMALL = [-3, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 4, 5, 7, 9, 10, 13, 25, 26]
HUGE = [2**31, 2**62, 2**63 - 1, -(2**63), 2**64, 10**30, -(10**30)]

seeds = st.randoms(use_true_random=True)


def constant(rng):
    return rng.choice(HUGE if rng.random() < 0.04 else SMALL)


def instructions(rng):
    """One instruction, or a few that people write together."""
    a, b, c = rng.sample(REGISTERS, 3)
    a = "z" if rng.random() < 0.3 else a
    k, m = constant(rng), abs(constant(rng)) + 1
    operand = rng.choice([*REGISTERS, k, k, k])
    return rng.choice(
        [
            [f"{rng.choice(['add', 'mul', 'div', 'mod', 'eql'])} {a} {operand}"],
            [f"{rng.choice(['add', 'mul', 'eql'])} {a} {operand}"],
            [f"{rng.choice(['mov', 'set', 'neq'])} {a} {operand}"],
            [f"add {a} {b}"],
            [f"add {a} {k}"],
            [f"{rng.choice(['div', 'mod'])} {a} {m}"],
            [f"mul {a} 0", f"add {a} {b}"],
            [f"mul {a} {m}", f"add {a} {b}", f"{rng.choice(['div', 'mod'])} {a} {m}"],
            [f"mul {a} {k}", f"add {a} {b}"],
            [f"mul {b} -1", f"add {a} {b}"],
            [f"eql {b} {operand}", f"eql {b} 0", f"mul {a} {b}"],
            [f"eql {b} {c}", f"mul {b} {k}", f"add {b} 1", f"mul {a} {b}"],
        ]
    )


def random_program(rng, inputs, steps=4):
    lines = []
    for _ in range(inputs):
        lines.append(f"inp {(register := rng.choice(REGISTERS))}")
        if rng.random() < 0.5:
            lines.append(f"add z {register}")
        for _ in range(rng.randint(0, steps)):
            lines += instructions(rng)
    return "\n".join(lines + instructions(rng)) + "\n"


def idiom(rng):
    """A way in which people spell what the six instructions lack."""
    a, b, c, d = rng.sample(REGISTERS, 4)
    k, m = rng.randint(-10, 10), rng.choice([2, 3, 5, 9, 9, 10, 18])
    divisor, flag = rng.choice([b, m]), rng.choice(["eql", "neq"])
    minus = f"mov {c} {b};mul {c} -1;add {c} {a}"
    at_least = f"{minus};mov {d} {c};add {d} {m};div {d} {m}"
    return rng.choice(
        [
            f"mov {c} {a};div {c} {divisor};mul {c} {divisor};mul {c} -1;add {a} {c}",
            f"mov {c} {a};div {c} {divisor};mul {c} {divisor};{flag} {a} {c}",
            f"mov {c} {a};mod {c} {divisor};{flag} {c} {a}",
            f"div {a} {divisor};{flag} {a} {rng.choice([0, 0, 1, -1, k])}",
            f"{flag} {a} {k};eql {b} {c};{rng.choice(['add', 'mul'])} {a} {b}",
            f"mov {c} {a};mul {c} {b};mul {c} -1;add {a} {b};add {a} {c}",
            f"mul {a} -1;add {a} {rng.choice([1, 1, k])}",
            f"add {a} {k};mul {a} {rng.choice([a, b])}",
            f"{flag} {a} {rng.choice([0, 0, 1, 2, b])}",
            f"add {a} {b};add {a} {k};{rng.choice(['div', 'mod'])} {a} {m}",
            f"mod {a} 2;mul {b} {a};eql {a} 0;mul {c} {a};add {b} {c}",
            f"{flag} {a} {d};mul {b} {a};eql {a} 0;mul {c} {a};add {b} {c}",
            f"{at_least};mul {c} {d};add {b} {c};mul {c} -1;add {a} {c}",
            f"{at_least};mul {d} 2;add {d} -1;mul {c} {d};mov {a} {c}",
            f"mul {a} {m};add {a} {b}",
            at_least,
            minus,
            f"add z {a}",
        ]
    ).split(";")


def idiomatic_program(rng, inputs):
    registers = rng.sample(REGISTERS * 2, inputs)
    lines = [f"inp {register}" for register in registers[:4]]
    for register in [*registers[4:], *[None] * rng.randint(1, 4)]:
        lines += [f"inp {register}"] * bool(register) + idiom(rng)
    return "\n".join(lines) + "\n"


def random_sum(rng, inputs):
    """A checksum: weighted digits, some through a table, with or without a modulus."""
    modulus = rng.choice([0, 2, 7, 10, 97, 1000, 2**24, 2**64, 10**30])
    lines = [f"add z {rng.randint(0, 2)}"]
    for _ in range(inputs):
        lines += ["inp w", *rng.choice([[], [], ["mul w w"], ["mul w 2", "mod w 9"]])]
        lines += [f"mul z {rng.choice([1, 1, 2, 31, 10**9 + 7])}", "add z w"]
        lines += [f"mod z {modulus}"] * (modulus > 0 and rng.random() < 0.7)
    lines += [f"mod z {modulus}"] * (modulus > 0)
    lines += rng.choice([[], [], ["div z 3"], ["eql z 4"], ["inp w", "eql z w"]])
    return "\n".join(lines) + "\n"


def bent_stack(rng, inputs):
    """Chunks of MONAD's shape, whose constants need not make a stack."""
    base = rng.choice([3, 10, 26, 26])
    return "".join(
        chunk(rng.choice([1, base]), rng.randint(-12, 12), rng.randint(-2, 20), base)
        for _ in range(max(1, inputs))
    )


def true_stack(rng, inputs):
    constants = monad_constants(rng, 2 if inputs < 4 else 4)
    return "".join(
        chunk(d, check + rng.choice([0, 0, 0, 3]), o) for d, check, o in constants
    )


def any_program(rng, inputs):
    kind = rng.choice(
        [random_program, idiomatic_program] * 4 + [random_sum, bent_stack, true_stack]
    )
    return kind(rng, inputs)


def parsed(text):
    return parse(Source("test.alu", text))


def reachable_goal(rng, text, most_numbers=1500):
    """A goal that some number meets, as a rule, and few enough numbers to try all."""
    program = parsed(text)
    low = rng.choice([0, 1, 1, 3])
    high = rng.choice([9, 9, 9, 6, low])
    while (high - low + 1) ** len(program.inputs) > most_numbers:
        high -= 1
    digits = range(low, high + 1)
    register = rng.choice("zzzzzwxy")
    result = outcome(program, [rng.choice(digits) for _ in program.inputs])
    is_usable = isinstance(result, tuple) and rng.random() < 0.7
    value = result[REGISTERS.index(register)] if is_usable else 0
    return Goal(digits, register, value if abs(value) < 10**900 else 0)


def outcome(program, inputs):
    """The registers, or the line of the fault."""
    try:
        return tuple(interpret(program, inputs).values())
    except Fault as fault:
        return fault.instruction.span.line


def compiled_outcome(module, inputs):
    try:
        return tuple(module.run(inputs))
    except module.AluError as fault:
        return fault.line


def verdicts(text, goal):
    """Each number's digits, in order, and whether it is valid."""
    program = parsed(text)
    return {
        "".join(map(str, digits)): accepts(program, digits, goal)
        for digits in product(goal.digits, repeat=len(program.inputs))
    }


def keywords(goal):
    return {"digits": goal.digits, "accept": (goal.register, goal.value)}

"""Fresh ALU programs of the kinds that people bring."""

from random import Random

# A chunk's divisor, check and offset.
Constants = tuple[int, int, int]


def chunk(divisor: int, check: int, offset: int, base: int = 26) -> str:
    steps = (
        f"inp w;mul x 0;add x z;mod x {base};div z {divisor};add x {check};eql x w;"
        f"eql x 0;mul y 0;add y {base - 1};mul y x;add y 1;mul z y;mul y 0;add y w;"
        f"add y {offset};mul y x;add z y;"
    )
    return steps.replace(";", "\n")


def monad_constants(
    rng: Random, length: int = 14, deep: bool = False
) -> list[Constants]:
    """Balanced pushes and pops that can be met. If `deep`, all pushes come first."""
    constants: list[Constants] = []
    stack: list[int] = []
    for left in range(length, 0, -1):
        offset = rng.randint(0, 16)
        if len(stack) < left and (not stack or deep or rng.random() < 0.5):
            stack.append(offset)
            constants.append((1, rng.randint(10, 16), offset))
        else:
            constants.append((26, rng.randint(-8, 8) - stack.pop(), offset))
    return constants


def stack_program(constants: list[Constants]) -> str:
    return "".join(chunk(*each) for each in constants)


def short_program(constants: list[Constants]) -> str:
    """The same stack as people shorten it: pushes have no test."""
    push = "inp w;mul z 26;add z w;add z {offset};"
    pop = (
        "inp w;mov x z;mod x 26;div z 26;add x {check};neq x w;mov y 25;mul y x;"
        "add y 1;mul z y;add w {offset};mul w x;add z w;"
    )
    return "".join(
        (push if divisor == 1 else pop).format(check=check, offset=offset)
        for divisor, check, offset in constants
    ).replace(";", "\n")


def bent_programs(rng: Random) -> dict[str, str]:
    """MONAD, with one of the conditions that make it a stack broken."""
    constants = monad_constants(rng)
    pushes = [at for at, (divisor, _, _) in enumerate(constants) if divisor == 1]

    def bent(at: int, check: int | None, offset: int | None) -> str:
        changed = list(constants)
        _, old_check, old_offset = changed[at]
        changed[at] = 1, check or old_check, offset or old_offset
        return stack_program(changed)

    return {
        "carry": bent(rng.choice(pushes[1:]), None, rng.randint(18, 22)),
        "optional push": bent(rng.choice(pushes), rng.randint(-8, -2), None),
        "zero push": bent(0, None, -rng.randint(1, 4)),
        "extra pop": stack_program([*constants[:-1], (26, -3, 4), constants[-1]]),
    }


def general_programs(rng: Random) -> dict[str, str]:
    def each_digit(
        steps: str, ending: str = "", start: str = "", length: int = 14
    ) -> str:
        return (start + f"inp w;{steps};" * length + ending).replace(";", "\n")

    doubled = "mul w 2;mul x 0;add x w;div x 10;mod w 10;add z w;add z x;inp w;add z w"
    multiplier, prime = rng.choice([33, 37, 131]), rng.choice([9973, 10007, 10037])
    product = 1
    for _ in range(14):
        product *= rng.randint(1, 9)
    hashing = f"mul z {multiplier};add z w;mod z"
    return {
        "hash mod 2^24": each_digit(f"{hashing} {2**24}"),
        "hash mod 10^9+7": each_digit(f"{hashing} {10**9 + 7}"),
        "Luhn": each_digit(doubled, f"add z {rng.randint(0, 9)};mod z 10", length=7),
        "product": each_digit("mul z w", f"add z -{product}", "add z 1;"),
        "rising": each_digit("mul x -1;add x w;mod x 9;mul x 0;add x w"),
        "squares": each_digit(
            "add w -4;mul w w;add z w", f"add z -{rng.randint(60, 140)}"
        ),
        "squaring": each_digit(
            f"add z w;mul z z;add z {rng.randint(1, 9)};mod z {prime}",
            "eql z 1;eql z 0",
        ),
        "truncation": each_digit(
            f"add w -{rng.randint(4, 6)};mul z -3;add z w;div z 2"
        ),
        "two sums": each_digit("add y w;add z y", "mod y 11;mod z 17;add z y"),
    }


def hard_programs(rng: Random) -> dict[str, str]:
    """Ordinary questions about a number, in which no digit stands apart."""

    def decimal(register: str, length: int, more: str = "") -> str:
        return f"inp w;mul {register} 10;add {register} w;{more}" * length

    def number(length: int) -> int:
        return int("".join(rng.choices("123456789", k=length)))

    one, other = (2 * rng.randrange(50_001, 500_000, 10) for _ in range(2))
    texts = {
        "two moduli": decimal("y", 14) + f"add z y;mod z {one};mod y {other};add z y",
        "one half below the other": decimal("z", 7) + decimal("y", 7) + "div z y",
        "a square": decimal("z", 14) + f"mul z z;add z -{number(14) ** 2}",
        "a product of halves": decimal("x", 7)
        + decimal("z", 7)
        + f"mul z x;add z -{number(7) * number(7)}",
        "a multiple of its digit sum": decimal("z", 14, "add y w;") + "mod z y",
        "the sum of 4,000 digits": "inp w;add z w;" * 4000
        + f"add z -{rng.randint(19_000, 21_000)}",
    }
    return {name: text.replace(";", "\n") + "\n" for name, text in texts.items()}

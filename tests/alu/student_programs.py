"""Small programs as a student would write them, each a way to get clumsy output."""


def each(steps, times):
    return f"inp w;{steps};" * times


def weighted(*weights):
    return "".join(f"inp w;mul w {weight};add z w;" for weight in weights)


NOT = "eql z 0"
LUHN_PAIR = (
    "inp w;mul w 2;mul x 0;add x w;div x 10;mod w 10;add z x;add z w;inp w;add z w;"
)
# With the last digit in x, this leaves y = 1 if w is greater.
RISES = "mul y 0;add y x;div y w;eql y 0;"
# The greater of z and w, in z.
KEEP_GREATER = (
    "mov x w;mul x -1;add x z;mov y x;add y 9;div y 9;mul x y;mov z w;add z x"
)

_PROGRAMS = {
    # Checksums
    "isbn": weighted(*range(10, 0, -1)) + "mod z 11",
    "isbn by running totals": each("add y w;add z y", 5) + "mod z 11",
    "ean": weighted(1, 3, 1, 3)
    + "mod z 10;mul z -1;add z 10;mod z 10;inp w;eql z w;"
    + NOT,
    "check digit": each("add z w", 3) + "mod z 9;inp w;eql z w;" + NOT,
    "luhn": LUHN_PAIR * 3 + "mod z 10",
    "iban": each("mul z 10;add z w;mod z 97", 5) + "add z -1",
    "fletcher": each("add y w;mod y 7;add z y;mod z 7", 4) + "add z y",
    "alternating sum": each("mul z -1;add z w", 4),
    "long hash": each("mul z 31;add z w", 8) + "add z -40000000000",
    "harshad": each("mul z 10;add z w;add y w", 3) + "mod z y",
    "divisible by both": each("mul x 10;add x w", 3)
    + "mov z x;mod z 3;mod x 7;add z x",
    # Orders
    "strictly rising": "inp x;" + each(RISES + "add z y;mov x w", 3) + "add z -3",
    "rising by product": "add z 1;inp x;" + each(RISES + "mul z y;mov x w", 3) + NOT,
    "sorted by faults": "inp x;" + each("mul x -1;add x w;mod x 10;mov x w", 3),
    "less by remainder": "inp x;inp y;add z x;mod z y;eql z x;" + NOT,
    "less by offset": "inp x;inp z;mul z -1;add z x;add z 10;div z 10",
    "greater half": "inp x;inp w;add x w;inp z;inp w;add z w;div z x",
    "between": "inp x;inp w;add x w;mov z x;div z 7;eql z 0;div x 13;add z x",
    "greatest of three": "inp z;" + each(KEEP_GREATER, 2) + "add z -5",
    "least": "inp w;inp x;add y w;div y x;eql y 0;add z y;mul z w;eql y 0;mul y x;add z y;add z -3",
    "distance": "inp z;inp x;mul x -1;add z x;add y z;add y 9;div y 9;mul y 2;add y -1;mul z y;add z -2",
    "neighbors": "inp z;inp x;mul x -1;add z x;div z 2",
    "triangle": "inp w;inp x;inp y;add w x;div y w;add z y",
    "sorted pair": "inp w;inp x;mov y w;div y x;eql y 0;mov z x;mul z -1;add z w;mul z y;add x z;mul z -1;add w z;mov z w;mul z 10;add z x;add z -73",
    # Logic
    "palindrome": "inp w;inp x;inp y;eql x y;inp y;eql w y;add z w;mul z x;" + NOT,
    "all equal": "inp w;inp x;inp y;mul x -1;add w x;add y x;mul w w;mul y y;add z w;add z y",
    "has a seven": "add z 1;" + each("add w -7;mul z w", 3),
    "exactly two fives": each("eql w 5;add z w", 4) + "add z -2",
    "or by inclusion": "inp w;eql w 1;inp x;inp y;eql x y;add z w;add z x;mul w x;mul w -1;add z w;"
    + NOT,
    "and by halving": "inp z;eql z 2;inp x;inp y;eql x y;add z x;div z 2;mul z -1;add z 1",
    "exclusive or": "inp z;eql z 3;inp x;inp y;eql x y;add z x;mod z 2;" + NOT,
    "implication": "inp z;eql z 9;inp x;inp y;neq x y;mul z x",
    "prime digit": "inp w;mov z w;add z -2;"
    + "".join(f"mov x w;add x -{p};mul z x;" for p in (3, 5, 7)),
    "at most by cases": "inp w;inp x;mov z w;div z x;eql z 0;eql w x;add z w;" + NOT,
    "choose by parity": "inp w;inp x;inp y;mod w 2;mul x w;eql w 0;mul y w;add z x;add z y;add z -4",
    # Polynomials and divisions
    "quadratic": "inp w;add z w;add z -7;mul z w;add z 12",
    "armstrong": each("mul y 10;add y w;mov x w;mul x w;mul x w;add z x", 3)
    + "eql z y;"
    + NOT,
    "sum is product": "add y 1;" + each("add z w;mul y w", 3) + "mul y -1;add z y",
    "determinant": "inp z;inp x;inp w;mul x w;inp w;mul z w;mul x -1;add z x",
    "circle": each("add w -5;mul w w;add z w", 2) + "div z 10",
    "mean": each("add z w", 3) + "mov x z;div x 3;mul x 3;eql z x;" + NOT,
    "remainder the long way": each("mul z 10;add z w", 2)
    + "inp y;mov x z;div x y;mul x -1;mul x y;add z x;add z -1",
    "divides a difference": "inp z;inp x;inp y;mul y -1;add x y;mov w z;div w x;mul w x;eql z w;"
    + NOT,
    "reversed": each("mul x 10;add x w", 3)
    + "mov y x;"
    + "mov w y;mod w 10;div y 10;mul z 10;add z w;" * 3
    + "eql z x;"
    + NOT,
    "collatz step": "inp w;mov x w;mod x 2;mov z w;mul z 3;add z 1;mul z x;eql x 0;div w 2;mul w x;add z w;inp w;eql z w;"
    + NOT,
    "euclid": "inp z;inp w;mod z w;mod w z;mov z w",
    # Bits
    "binary": "inp w;add z w;mod z 2;div w 2;add y w;mod y 2;div w 2;add x w;mod x 2;div w 2;mod w 2",
    "count of bits": "inp w;" + "mov x w;mod x 2;add z x;div w 2;" * 4 + "add z -2",
    "same parity": "inp z;mod z 2;inp x;mod x 2;eql z x;" + NOT,
    "all odd": "add z 1;" + each("mod w 2;mul z w", 3) + "add z -1",
    "parity": each("add z w;mod z 2", 4),
    "nibbles": "inp z;mul z 16;inp w;add z w;mov x z;div x 16;mod z 16;add z x;add z -10",
}
PROGRAMS = {name: code.replace(";", "\n") for name, code in _PROGRAMS.items()}

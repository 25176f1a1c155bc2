"""The stated limits of ALU code."""

MAX_INSTRUCTIONS = 100_000
MAX_INPUTS = 4_000
MAX_CONSTANT_DIGITS = 1_000
# What the interpreter will hold in a register.
MAX_VALUE_BITS = 65_536
# What the compiler will write as a constant. Python prints at most 4,300 digits.
MAX_FOLDED_BITS = 4_096

DEFAULT_SECONDS = 60.0
DEFAULT_MEGABYTES = 2_000

"""The syntax tree of ALU code."""

from typing import NamedTuple

from alucc.diagnostics import Source, Span

OPCODES = ("inp", "add", "mul", "div", "mod", "eql", "neq", "mov", "set")


class Instruction(NamedTuple):
    """`operand` is a register's name, an integer or, for `inp`, None.

    The opcode of `set` is "mov".
    """

    opcode: str
    target: str
    operand: str | int | None
    span: Span

    def __str__(self) -> str:
        operand = "" if self.operand is None else f" {self.operand}"
        return f"{self.opcode} {self.target}{operand}"


class Program(NamedTuple):
    source: Source
    instructions: list[Instruction]
    # The `inp` instructions, in order.
    inputs: list[Instruction]


def format_tree(program: Program) -> str:
    rows = ["program"]
    for opcode, target, operand, span in program.instructions:
        text = f"  instruction {opcode} (register {target})"
        if operand is not None:
            kind = "register" if isinstance(operand, str) else "integer"
            text += f" ({kind} {operand})"
        rows.append(f"{text:<46} # {span.line}:{span.column}")
    return "\n".join(rows) + "\n"

"""Writes `valid_mask`, a Numba loop over 64-bit numbers.

Where ranges do not prove that a value fits in 64 bits, the kernel tests it, and leaves
the number to `is_valid` if it may not.
"""

from typing import NamedTuple

from alucc.alu.analysis import Analysis
from alucc.alu.backend.integer_writer import REJECT
from alucc.alu.backend.verdict_writer import VerdictWriter
from alucc.alu.closed_form.spelling import Notes
from alucc.alu.closed_form.tables import with_tables
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import digit_name
from alucc.emit.expression import Expression, call, infix
from alucc.emit.module import JIT_SOURCE, Module
from alucc.emit.statements import (
    Body,
    Comment,
    Function,
    If,
    Return,
    ReturnAll,
    Statement,
    Term,
)
from alucc.ir.graph import CONSTANT, Node
from alucc.ir.ranges import Range

_SAFE = Range(-(1 << 62), 1 << 62)
# The terms of one expression may be added in any order, so even 200 of them must fit.
_SMALL = Range(-(1 << 54), 1 << 54)
# The digits that fit in 32 bits.
_HALF = 9
# Numba's time grows faster than a function's size.
_MAX_NODES = 2_000

_CHECKED_ARRAY = [
    "array = np.asarray(numbers)",
    'if array.dtype.kind not in "iu":',
    "    # NumPy holds integers past 64 bits as objects, or rounds them to floats.",
    "    exact = np.asarray(numbers, dtype=object)",
    "    if array.dtype == bool or not all(isinstance(n, int | np.integer) for n in exact.flat):",
    '        raise TypeError(f"expected an array of integers, not of {array.dtype}")',
    "    mask = np.fromiter(map(is_valid, exact.flat), np.bool_, exact.size)",
    "    return mask.reshape(exact.shape)",
]
_DIGIT = Function(
    "_digit(half: np.uint32, place: int) -> int",
    "",
    ["return int(np.int64(np.uint32(half // np.uint32(place)) % np.uint32(10)))"],
    ["_inline"],
)
_LOOP = Function(
    "_judge_all(numbers: NDArray[np.int64], verdicts: NDArray[np.uint8]) -> None",
    "",
    ["for at in range(len(numbers)):", "    verdicts[at] = _judge(numbers[at])"],
    ["_jit"],
)


class _Kernel(NamedTuple):
    body: Body
    tables: list[Body]
    is_guarded: bool = False


class _GuardedWriter(VerdictWriter):
    def needs_variable(self, node: Node) -> bool:
        is_large = not all(each.range.within(_SMALL) for each in (node, *node.args))
        return (is_large and node.op in (ops.ADD, ops.MUL)) or super().needs_variable(
            node
        )

    def precautions(self, node: Node) -> list[Statement]:
        if not _may_overflow(node):
            return []
        a, b = (call("float", self.expression(arg)) for arg in node.args)
        estimate = call("abs", infix(a, "+" if node.op is ops.ADD else "*", b))
        is_large = infix(estimate, ">", Expression("2.0**62"))
        return [If(is_large, [Return(Expression("_UNSURE"))])]


def _may_overflow(node: Node) -> bool:
    return node.op in (ops.ADD, ops.MUL) and not node.range.within(_SAFE)


def _may_divide_by_zero(node: Node) -> bool:
    """On digits that are out of range, or that fail an earlier condition."""
    is_division = node.op in (ops.DIV, ops.FLOOR_DIV, ops.MOD)
    return is_division and node.args[1].op is not CONSTANT


def add_valid_mask(module: Module, analysis: Analysis, has_tables: bool) -> None:
    """`has_tables` says that `is_valid` has defined those that the kernel uses."""
    module.require("numpy as np")
    module.require("numpy.typing", "ArrayLike", "NDArray")
    kernel = _kernel(analysis) if 0 < analysis.length <= 2 * _HALF else None
    if kernel is None:
        body = [
            "# The program is too large for a 64-bit kernel.",
            "mask = np.fromiter(map(is_valid, array.flat), np.bool_, array.size)",
        ]
    else:
        for table in [] if has_tables else kernel.tables:
            module.add(table)
        _add_kernel(module, analysis, kernel)
        body = [
            "flat = np.ascontiguousarray(array, np.int64).reshape(-1)",
            "verdicts = np.empty(flat.size, np.uint8)",
            "_judge_all(flat, verdicts)",
        ]
        if kernel.is_guarded:
            body += [
                "for at in np.flatnonzero(verdicts == _UNSURE):",
                "    verdicts[at] = is_valid(flat[at])",
            ]
        body.append("mask = verdicts.view(np.bool_)")
    signature = "valid_mask(numbers: ArrayLike) -> NDArray[np.bool_]"
    summary = "`is_valid` for each number of an integer array, in the same shape."
    body = [*_CHECKED_ARRAY, *body, "return mask.reshape(array.shape)"]
    module.add([Function(signature, summary, body)])


def _kernel(analysis: Analysis) -> _Kernel | None:
    graph = with_tables(analysis.verdict.graph, analysis.goal.digits, are_named=True)
    constants = [node.value for node in graph.nodes if node.op is CONSTANT]
    if len(graph.nodes) > _MAX_NODES or not all(map(_SAFE.holds, constants)):
        return None
    writer = _GuardedWriter(graph, Notes(analysis))
    statements, terms = writer.write_verdict()
    is_guarded = any(map(_may_overflow, graph.nodes))
    if statements or any(map(_may_divide_by_zero, graph.nodes)):
        body = [
            If(Expression("not fits"), [REJECT]),
            *statements,
            ReturnAll("and", terms),
        ]
        return _Kernel(body, writer.table_definitions(), is_guarded)
    note = "`&` has no branches, so that several numbers are judged at once."
    fits = Term(Expression("fits"), "the digits are in range")
    body = (
        [Comment(note), ReturnAll("&", [fits, *terms])]
        if terms
        else [Return(fits.value)]
    )
    return _Kernel(body, writer.table_definitions())


def _add_kernel(module: Module, analysis: Analysis, kernel: _Kernel) -> None:
    length, digits = analysis.length, analysis.goal.digits
    module.splice(JIT_SOURCE)
    if kernel.is_guarded:
        module.add(
            ["# The verdict on a run that may not fit in 64 bits.", "_UNSURE = 2"]
        )
    names = [digit_name(position) for position in range(length)]
    body = ["low = np.uint32(number)"]
    if length > _HALF:
        body = [
            "# Halves of 32 bits are quicker to divide.",
            f"high = np.uint32(np.uint64(number) // np.uint64(10**{_HALF}))",
            f"low = np.uint32(number - high * 10**{_HALF})",
        ]
    for name, place in zip(names, reversed(range(length)), strict=True):
        half = "low" if place < _HALF else "high"
        body.append(f"{name} = _digit({half}, {10 ** (place % _HALF)})")
    body.append(f"fits = (number >= 0) & (number < 10**{length})")
    listed = f"({', '.join(names)})"
    least, most = (f"min{listed}", f"max{listed}") if length > 1 else names * 2
    body.append(f"fits &= {least} >= {digits[0]}")
    body += [f"fits &= {most} <= {digits[-1]}"] * (digits[-1] < 9)
    summary = "1 if the number is valid, else 0."
    judge = Function(
        "_judge(number: int) -> int", summary, [*body, *kernel.body], ["_inline"]
    )
    for function in _DIGIT, judge, _LOOP:
        module.add([function])

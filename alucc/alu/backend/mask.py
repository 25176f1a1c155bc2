"""Writes `valid_mask`, a Numba loop over 64-bit numbers.

Where ranges do not prove that a value fits in 64 bits, the kernel tests it, and leaves
the number to `is_valid` if it may not.
"""

from typing import NamedTuple

from alucc.alu.analysis import Analysis, ClosedForm
from alucc.alu.backend.conjunction import terms_of, with_named_tables
from alucc.alu.backend.integer_writer import REJECT, IntegerWriter
from alucc.alu.closed_form.conditions import Condition
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import digit_name
from alucc.alu.optimize.passes import verdict_of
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
    is_guarded: bool = False


class _GuardedWriter(IntegerWriter):
    def needs_variable(self, node: Node) -> bool:
        return _may_overflow(node) or super().needs_variable(node)

    def precautions(self, node: Node) -> list[Statement]:
        if not _may_overflow(node):
            return []
        a, b = (call("float", self.expression(arg)) for arg in node.args)
        estimate = call("abs", infix(a, "+" if node.op is ops.ADD else "*", b))
        is_large = infix(estimate, ">", Expression("2.0**62"))
        return [If(is_large, [Return(Expression("_UNSURE"))])]


def _may_overflow(node: Node) -> bool:
    return node.op in (ops.ADD, ops.MUL) and not node.range.within(_SAFE)


def _fits(condition: Condition) -> bool:
    greatest = [max(map(abs, values)) for _, values in condition.tables]
    return all(map(_SAFE.holds, [sum(greatest), condition.modulus, condition.low]))


def add_valid_mask(module: Module, analysis: Analysis, optimize: bool) -> None:
    module.require("numpy as np")
    module.require("numpy.typing", "ArrayLike", "NDArray")
    kernel = _kernel(analysis, optimize) if 0 < analysis.length <= 2 * _HALF else None
    if kernel is None:
        body = [
            "# The program is too large for a 64-bit kernel.",
            "mask = np.fromiter(map(is_valid, array.flat), np.bool_, array.size)",
        ]
    else:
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


def _kernel(analysis: Analysis, optimize: bool) -> _Kernel | None:
    form = analysis.closed_form if optimize else None
    if isinstance(form, ClosedForm) and all(map(_fits, form.conditions or ())):
        listed, _ = with_named_tables(analysis, form)
        note = "`&` has no branches, so that several numbers are judged at once."
        fits = Term(Expression("fits"), "the digits are in range")
        return _Kernel([Comment(note), ReturnAll("&", [fits, *terms_of(listed)])])
    graph = verdict_of(analysis.arithmetic, analysis.goal.value)
    constants = [node.value for node in graph.nodes if node.op is CONSTANT]
    if len(graph.nodes) > _MAX_NODES or not all(map(_SAFE.holds, constants)):
        return None
    [verdict] = graph.outputs.values()
    if (
        verdict.op is CONSTANT
        and verdict.value
        and not any(n.op.is_check for n in graph.nodes)
    ):
        return _Kernel(["return fits"])
    statements = _GuardedWriter(graph, lambda _: REJECT).write_verdict()
    is_guarded = any(map(_may_overflow, graph.nodes))
    return _Kernel([If(Expression("not fits"), [REJECT]), *statements], is_guarded)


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

"""Writes `valid_mask`, a Numba loop over 64-bit numbers.

Where ranges do not prove that a value fits in 64 bits, the kernel tests it, and leaves
the number to `is_valid` if it may not.
"""

from alucc.alu.analysis import Analysis, ClosedForm
from alucc.alu.backend.conjunction import returning_all, with_named_tables
from alucc.alu.backend.integer_writer import IntegerWriter
from alucc.alu.backend.layout import function
from alucc.alu.closed_form.conditions import Condition
from alucc.alu.closed_form.spelling import Constraint
from alucc.alu.optimize import operations as ops
from alucc.alu.optimize.lowering import digit_name
from alucc.alu.optimize.passes import verdict_of
from alucc.emit.expression import call, infix
from alucc.emit.module import JIT_SOURCE, Line, Module
from alucc.ir.graph import CONSTANT, Node
from alucc.ir.ranges import Range

_SAFE = Range(-(1 << 62), 1 << 62)
_HALF = 9
# Numba's time grows faster than a function's size.
_MAX_NODES = 2_000

_CHECKED_ARRAY = [
    "array = np.asarray(numbers)",
    'if array.size and array.dtype.kind not in "iu":',
    '    raise TypeError(f"expected an array of integers, not of {array.dtype}")',
]
_DIGIT = [
    "",
    "@_inline",
    "def _digit(half: np.uint32, place: int) -> int:",
    "    return int(np.int64(np.uint32(half // np.uint32(place)) % np.uint32(10)))",
]
_LOOP = [
    "",
    "@_jit",
    "def _judge_all(numbers: NDArray[np.int64], verdicts: NDArray[np.uint8]) -> None:",
    "    for at in range(len(numbers)):",
    "        verdicts[at] = _judge(numbers[at])",
]


class _GuardedWriter(IntegerWriter):
    def needs_variable(self, node: Node) -> bool:
        return _may_overflow(node) or super().needs_variable(node)

    def statement(self, node: Node) -> list[str]:
        if not _may_overflow(node):
            return super().statement(node)
        a, b = (call("float", self.expression(arg)) for arg in node.args)
        estimate = infix(a, "+" if node.op is ops.ADD else "*", b)
        test = [f"if abs({estimate.text}) > 2.0**62:", "    return _UNSURE"]
        return test + super().statement(node)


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
        is_guarded = any("_UNSURE" in line.text for line in kernel)
        _add_kernel(module, analysis, kernel, is_guarded)
        body = [
            "flat = np.ascontiguousarray(array, np.int64).reshape(-1)",
            "verdicts = np.empty(flat.size, np.uint8)",
            "_judge_all(flat, verdicts)",
        ]
        if is_guarded:
            body += [
                "for at in np.flatnonzero(verdicts == _UNSURE):",
                "    verdicts[at] = is_valid(flat[at])",
            ]
        body.append("mask = verdicts.view(np.bool_)")
    module.add(
        function(
            "def valid_mask(numbers: ArrayLike) -> NDArray[np.bool_]:",
            "`is_valid` for each number of an integer array, in the same shape.",
            [*_CHECKED_ARRAY, *body, "return mask.reshape(array.shape)"],
        )
    )


def _kernel(analysis: Analysis, optimize: bool) -> list[Line] | None:
    form = analysis.closed_form if optimize else None
    if isinstance(form, ClosedForm) and all(map(_fits, form.conditions or ())):
        listed, _ = with_named_tables(analysis, form)
        terms = [each._replace(text=f"({each.text})") for each in listed]
        note = "# `&` has no branches, so that several numbers are judged at once."
        fits = Constraint("fits", "the digits are in range", [])
        return [Line(note), *returning_all([fits, *terms], "&")]
    graph = verdict_of(analysis.arithmetic, analysis.goal.value)
    constants = [node.value for node in graph.nodes if node.op is CONSTANT]
    if len(graph.nodes) > _MAX_NODES or not all(map(_SAFE.holds, constants)):
        return None
    writer = _GuardedWriter(graph, lambda _: "return False")
    lines = writer.write_verdict()
    if lines[0].text == "return True":
        return [Line("return fits")]
    return [Line("if not fits:"), Line("    return False"), *lines]


def _add_kernel(
    module: Module, analysis: Analysis, kernel: list[Line], is_guarded: bool
) -> None:
    length, digits = analysis.length, analysis.goal.digits
    module.splice(JIT_SOURCE)
    if is_guarded:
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
    module.add(_DIGIT)
    module.add(
        [
            "",
            "@_inline",
            *function(
                "def _judge(number: int) -> int:",
                "1 if the number is valid, else 0.",
                [*body, *kernel],
            )[1:],
        ]
    )
    module.add(_LOOP)

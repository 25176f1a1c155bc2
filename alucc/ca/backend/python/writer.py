"""The back end that holds each plane in one Python int."""

from pathlib import Path

from alucc.ca.backend import module_text
from alucc.ca.backend.groups import plan_groups
from alucc.ca.backend.kernel_text import KernelWriter
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.kernels import Kernel
from alucc.ca.circuit.operations import NOT, SHIFT
from alucc.ca.front.automaton import Automaton
from alucc.emit.expression import Expression, call, infix, literal, tuple_of
from alucc.emit.module import Module
from alucc.emit.names import Names
from alucc.emit.statements import (
    Assign,
    Body,
    Function,
    Origin,
    Return,
    Unpack,
)
from alucc.ir.graph import CONSTANT, INPUT, Node

_LAYOUT = """\
The grid is held as bit planes. A plane is one int with a bit for each cell, in reading
order from the top bit down, so each operator below works on every cell at once.
`plane << 1` gives each cell the bit on its right, and `plane << frame.row` the bit
below it. `plane ^ frame.ones` is a complement."""

_SIGNATURE = '(planes: tuple[int, ...], frame: "Frame") -> tuple[int, ...]'
_ONES = Expression("frame.ones")
_RUNTIME = Path(__file__).parent / "runtime"


def write_module(
    title: str, automaton: Automaton, encoding: Encoding, kernels: list[Kernel]
) -> Module:
    module = module_text.new_module(title, automaton, _LAYOUT, needs_file=False)
    groups, taken, entries = plan_groups(kernels), Names(), []
    for group in groups:
        names = [module_text.function_name([kernel], taken) for kernel in group.kernels]
        for name, kernel in zip(names, group.kernels, strict=True):
            module.add([_phase_function(name, kernel, encoding)])
        entries.append(names[0] if len(names) == 1 else taken.take("_phases_in_order"))
        if len(names) > 1:
            module.add([_group_function(entries[-1], names)])
    module_text.add_shared_runtime(module, automaton, encoding, groups)
    module.splice(_RUNTIME / "board.py")
    frames = ["Frame", "Torus"] if automaton.edge is None else ["Frame"]
    module.splice(_RUNTIME / "frame.py", *frames)
    module.require("functools", "lru_cache")
    module.add(
        [
            f"_GROUPS = {tuple_of(list(map(Expression, entries))).text}",
            f"_frame = lru_cache(maxsize=4)({frames[-1]})",
            "_pack = Board",
        ]
    )
    return module


class _Writer(KernelWriter):
    def spell(self, node: Node) -> Expression:
        if node.op is CONSTANT:
            return _ONES if node.value else literal(0)
        if node.op is NOT:
            # Not ~: negative ints are slow.
            return infix(self.expression(node.args[0]), "^", _ONES)
        if node.op is SHIFT:
            return _shift(self.expression(node.args[0]), *node.value)
        return super().spell(node)


def _shift(plane: Expression, dx: int, dy: int) -> Expression:
    operator = "<<" if (dy, dx) > (0, 0) else ">>"
    if operator == ">>":
        dx, dy = -dx, -dy
    if not dy:
        return infix(plane, operator, literal(dx))
    distance = Expression("frame.row")
    if dy > 1:
        distance = infix(literal(dy), "*", distance)
    if dx:
        distance = infix(distance, "+" if dx > 0 else "-", literal(abs(dx)))
    return infix(plane, operator, Expression(f"({distance.text})") if dx else distance)


def _phase_function(name: str, kernel: Kernel, encoding: Encoding) -> Function:
    inputs = [node for node in kernel.nodes if node.op is INPUT]
    given = {
        node: "frame.inside" if node.value.plane is None else node.value.name
        for node in inputs
    }
    writer = _Writer(kernel.nodes, kernel.results, given)
    statements, results = writer.body([kernel])
    read = [each if each in given.values() else "_" for each in encoding.plane_names]
    body: Body = [
        Unpack(read, Expression("planes"), Origin(inputs)),
        *statements,
        Return(tuple_of(results, bare=True), origin=Origin(kernel.results)),
    ]
    return module_text.phase_function([kernel], f"{name}{_SIGNATURE}", body)


def _group_function(name: str, phases: list[str]) -> Function:
    arguments = Expression("planes"), Expression("frame")
    *earlier, last = (call(phase, *arguments) for phase in phases)
    body: Body = [*(Assign("planes", each) for each in earlier), Return(last)]
    return Function(f"{name}{_SIGNATURE}", "", body)

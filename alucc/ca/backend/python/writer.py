"""The back end that holds each plane in one Python int."""

from alucc.ca.backend import module_text as outline
from alucc.ca.backend.kernel_text import KernelWriter, with_rules_quoted
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.kernels import Kernel, combined_reach, greatest_reach
from alucc.ca.circuit.operations import NOT, SHIFT
from alucc.ca.front.automaton import Automaton
from alucc.emit.expression import Expression, call, infix, literal, tuple_of
from alucc.emit.module import Module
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

_PARAMETERS = 'planes: tuple[int, ...], frame: "_Frame"'
_ONES = Expression("frame.ones")
# A step that reaches further than this renews the margins after each phase.
_LONG_REACH = 32


def write_module(
    title: str, automaton: Automaton, encoding: Encoding, kernels: list[Kernel]
) -> Module:
    module = outline.new_module(title, automaton, _LAYOUT, needs_file=False)
    for kernel in kernels:
        module.add([_phase_function(kernel, encoding)])
    reaches = [kernel.reach for kernel in kernels]
    is_long = max(combined_reach(reaches)) > _LONG_REACH
    module.add([_step_function(kernels, is_long)])
    outline.add_states(module, automaton, encoding)
    reach = greatest_reach(reaches) if is_long else combined_reach(reaches)
    module.add(
        [
            "# The margin that a step needs, across and down, and what it costs.",
            f"_REACH = {reach}",
            f"_OPERATIONS = {sum(len(kernel.nodes) for kernel in kernels)}",
            "# Whether a step reaches so far that it renews the margin for each phase.",
            f"_STEP_RENEWS = {is_long}",
        ]
    )
    outline.add_interface(module)
    module.splice(outline.RUNTIME / "int_planes.py")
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


def _phase_function(kernel: Kernel, encoding: Encoding) -> Function:
    inputs = [node for node in kernel.nodes if node.op is INPUT]
    given = {
        node: "frame.inside" if node.value.plane is None else node.value.name
        for node in inputs
    }
    writer = _Writer(kernel.nodes, kernel.results, given)
    statements = with_rules_quoted([kernel], writer.write())
    results = [writer.expression(result) for result in kernel.results]
    read = [name if name in given.values() else "_" for name in encoding.plane_names]
    body: Body = [
        Unpack(read, Expression("planes"), Origin(inputs)),
        *statements,
        Return(tuple_of(results, bare=True), origin=Origin(kernel.results)),
    ]
    return outline.phase_function([kernel], _PARAMETERS, "tuple[int, ...]", body)


def _step_function(kernels: list[Kernel], is_long: bool) -> Function:
    planes = Expression("frame.renew(planes)" if is_long else "planes")
    *earlier, last = (
        call(outline.function_name([kernel]), planes, Expression("frame"))
        for kernel in kernels
    )
    body: Body = [*(Assign("planes", each) for each in earlier), Return(last)]
    return Function(f"_step({_PARAMETERS}) -> tuple[int, ...]", "", body)

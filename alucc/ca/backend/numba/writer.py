"""The back end that holds planes as 64-bit words, in loops that Numba vectorizes."""

from alucc.ca.backend import module_text as outline
from alucc.ca.backend.kernel_text import KernelWriter, with_rules_quoted
from alucc.ca.backend.numba.gate_list import add_gate_list
from alucc.ca.backend.numba.row_loops import RowLoop, plan_loops
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.kernels import Kernel, combined_reach, greatest_reach
from alucc.ca.circuit.operations import NOT, SHIFT
from alucc.ca.front.automaton import Automaton
from alucc.emit.expression import Expression, infix, literal, prefix
from alucc.emit.module import JIT_SOURCE, Module
from alucc.emit.statements import (
    Assign,
    Block,
    Function,
    Origin,
)
from alucc.ir.graph import CONSTANT, INPUT, Node

_LAYOUT = """\
The grid is held as bit planes, cut into upright strips that are one 64-bit word wide.
`old[plane, row]` has a bit for each cell across a strip, so each operator below works
on 64 cells, and on several rows at once when Numba has vectorized the loop.
`word >> 1` gives each cell the bit on its right."""

_PARAMETERS = "old: _Words, new: _Words, inside: _Words, end: np.uint16"

# The widest margin of a round. A strip must be wider than its two margins together.
_MAX_MARGIN = 12
# What it costs, in operations, to take one plane's word into a tile and out again.
_TILE_COST = 32
# Rows of all planes in a tile, so that two tiles fit a first-level cache.
_TILE_WORDS = 1600
# The most operations that Numba is given as code, and how many a loop counts for.
MAX_COMPILED_SIZE = 1500
_LOOP_SIZE = 40


def write_module(
    title: str, automaton: Automaton, encoding: Encoding, kernels: list[Kernel]
) -> Module:
    module = outline.new_module(title, automaton, _LAYOUT, needs_file=True)
    module.splice(outline.RUNTIME / "word_types.py")
    module.splice(JIT_SOURCE)
    loops = plan_loops(kernels)
    size = sum(len(loop.origins) + _LOOP_SIZE for loop in loops)
    if size > MAX_COMPILED_SIZE:
        add_gate_list(module, loops)
    else:
        for loop in loops:
            module.add([_loop_function(loop)])
        module.add([_dispatcher(loops)])
    outline.add_states(module, automaton, encoding)
    module.add(_round_constants(loops, encoding))
    outline.add_interface(module)
    for part in "planes", "tiles", "runners", "packing":
        module.splice(outline.RUNTIME / f"word_{part}.py")
    return module


class _Writer(KernelWriter):
    def spell(self, node: Node) -> Expression:
        if node.op is CONSTANT:
            zero = Expression("np.uint64(0)")
            return prefix("~", zero) if node.value else zero
        if node.op is INPUT:
            plane, dy = node.value
            row = f"row {'+' if dy > 0 else '-'} {abs(dy)}" if dy else "row"
            return Expression(
                f"inside[{row}]" if plane is None else f"old[{plane}, {row}]"
            )
        if node.op is NOT:
            return prefix("~", self.expression(node.args[0]))
        if node.op is SHIFT:
            dx, _ = node.value
            word = self.expression(node.args[0])
            return infix(word, ">>" if dx > 0 else "<<", literal(abs(dx)))
        return super().spell(node)

    def needs_variable(self, node: Node) -> bool:
        return node.op is INPUT or super().needs_variable(node)


def _loop_function(loop: RowLoop) -> Function:
    writer = _Writer(list(loop.origins), loop.results, {})
    statements = [
        each._replace(origin=Origin([loop.origins[n] for n in each.origin.nodes]))
        for each in writer.write()
    ]
    body = with_rules_quoted(loop.kernels, statements)
    for plane, result in enumerate(loop.results):
        value, origin = writer.expression(result), Origin([loop.origins[result]])
        body.append(Assign(f"new[{plane}, row]", value, origin=origin))
    rows = Block("for row in range(_PADDING, end)", body)
    function = outline.phase_function(loop.kernels, _PARAMETERS, "None", [rows])
    return function._replace(decorators=["_inline"])


def _dispatcher(loops: list[RowLoop]) -> Function:
    body = []
    for number, loop in enumerate(loops):
        name = outline.function_name(loop.kernels)
        body += [f"if phase == {number}:", f"    {name}(old, new, inside, end)"]
    signature = f"_run_phase(phase: int, {_PARAMETERS}) -> None"
    return Function(signature, "", body, ["_inline"])


def _round_constants(loops: list[RowLoop], encoding: Encoding) -> list[str]:
    reaches = [loop.reach for loop in loops]
    across, down = combined_reach(reaches)
    operations = sum(len(loop.origins) for loop in loops)

    def cost_of_a_cell(steps: int) -> float:
        """Long rounds move tiles less often, but their margins crowd out cells."""
        moving = _TILE_COST * len(encoding.planes) / steps
        return (operations + moving) / (64 - 2 * across * steps)

    if most_steps := _MAX_MARGIN // max(1, across, down):
        steps = min(range(1, most_steps + 1), key=cost_of_a_cell)
        phases, across, down = steps * len(loops), steps * across, steps * down
    else:
        phases, (across, down) = 1, greatest_reach(reaches)
    return [
        "# The phases of a step, where those that share a loop count as one.",
        f"_PHASES = {len(loops)}",
        f"_OPERATIONS = {operations}",
        "# A round runs so many phases on a tile, and uses up margins so wide.",
        f"_ROUND = {phases}",
        f"_MARGIN_COLUMNS = {across}",
        f"_MARGIN_ROWS = {down}",
        f"_TILE_ROWS = {_TILE_WORDS // len(encoding.planes) // 32 * 32}",
    ]

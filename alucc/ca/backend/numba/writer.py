"""The back end that holds planes as 64-bit words, in loops that Numba vectorizes."""

from itertools import pairwise
from pathlib import Path

from alucc.ca.backend import module_text
from alucc.ca.backend.groups import Group, plan_groups
from alucc.ca.backend.kernel_text import KernelWriter
from alucc.ca.backend.numba.gate_list import add_gate_list
from alucc.ca.backend.numba.row_loops import RowLoop, plan_loops
from alucc.ca.circuit.encoding import Encoding
from alucc.ca.circuit.kernels import Kernel
from alucc.ca.circuit.operations import NOT, SHIFT
from alucc.ca.front.automaton import Automaton
from alucc.emit.expression import Expression, infix, literal, prefix
from alucc.emit.module import JIT_SOURCE, Module
from alucc.emit.names import Names
from alucc.emit.statements import (
    Assign,
    Block,
    Body,
    Function,
    If,
    Origin,
    Statement,
)
from alucc.ir.graph import CONSTANT, INPUT, Node

_LAYOUT = """\
The grid is held as bit planes, cut into tiles that are one 64-bit word wide.
`old[plane, row]` has a bit for each cell across a tile, so each operator below works
on 64 cells, and on several rows at once when Numba has vectorized the loop.
`word << 1` gives each cell the bit on its right."""

_SIGNATURE = '(old: "Words", new: "Words", inside: "Words", end: np.uint16) -> None'
_INLINE = "register_jitable(forceinline=True)"
_RUNTIME = Path(__file__).parent / "runtime"

# The most operations that Numba is given as code, and how many a loop counts for.
MAX_COMPILED_SIZE = 1500
_LOOP_SIZE = 40


def write_module(
    title: str, automaton: Automaton, encoding: Encoding, kernels: list[Kernel]
) -> Module:
    module = module_text.new_module(title, automaton, _LAYOUT, needs_file=True)
    groups = plan_groups(kernels)
    plans = [plan_loops(group.kernels) for group in groups]
    size = sum(len(loop.origins) + _LOOP_SIZE for loops in plans for loop in loops)
    if size > MAX_COMPILED_SIZE:
        add_gate_list(module, plans)
        module.splice(_RUNTIME / "gate_runner.py")
    else:
        _add_loops(module, plans)
    module_text.add_shared_runtime(module, automaton, encoding, groups)
    for name in "tiles.py", "board.py", "loop.py":
        module.splice(_RUNTIME / name)
    constants = "PATIENCE", "_THREAD_WORK", "_CALL_WORK", "_CORES"
    module.splice(_RUNTIME / "rounds.py", *constants, "run_loop", "_room")
    module.splice(JIT_SOURCE, "_compiled")
    _add_own_loop(module, encoding, groups)
    module.require("functools", "partial")
    kernels_of = f"_CODES, _REACHES, {automaton.edge is None}, PATIENCE, _run_rounds"
    module.add([f"_pack = partial(Board.pack, Kernels({kernels_of}))"])
    return module


def _add_own_loop(module: Module, encoding: Encoding, groups: list[Group]) -> None:
    """A module compiles its own copy of the loop anyway, so that copy knows the rules."""
    nodes = [node for group in groups for each in group.kernels for node in each.nodes]
    needs_inside = any(node.op is INPUT and node.value.plane is None for node in nodes)
    margin = "MARGIN" if any(group.reach[1] for group in groups) else 0
    planes = len(encoding.plane_names)
    known = f"planes={planes}, margin={margin}, needs_inside={needs_inside}"
    signature = "_own_loop(work: Work) -> tuple[int, bool]"
    body: Body = [f"return _loop(_run_group, {known}, work=work)"]
    module.add([Function(signature, "The loop, with these rules compiled in.", body)])
    signature = "_run_rounds(tiles: Tiles, rounds: Rounds) -> tuple[int, bool]"
    body = ["return run_loop(compiled_loop(_own_loop), _OPERATIONS, tiles, rounds)"]
    module.add([Function(signature, "", body)])


def _add_loops(module: Module, plans: list[list[RowLoop]]) -> None:
    module.require("numba.extending", "register_jitable")
    taken = Names()
    branches: list[Statement | str] = []
    for number, loops in enumerate(plans):
        names = [module_text.function_name(loop.kernels, taken) for loop in loops]
        for name, loop in zip(names, loops, strict=True):
            module.add([_loop_function(name, loop)])
        calls = _calls(names)
        is_group = Expression(f"group == {number}")
        branches += calls if len(plans) == 1 else [If(is_group, calls)]
    body: Body = [
        "old, new = stacks[0], stacks[1]",
        Block("for _ in range(repeats)", [*branches, "old, new = new, old"]),
    ]
    parameters = (
        'group: int, repeats: int, stacks: "Words", inside: "Words", end: np.uint16'
    )
    function = Function(f"_run_group({parameters}) -> None", "", body)
    module.add([function._replace(decorators=[_INLINE])])


def _calls(names: list[str]) -> list[str]:
    """From `old` to `new`, by way of a third tile so that `old` is kept."""
    tiles = ["old", *reversed([("new", "stacks[2]")[n % 2] for n in range(len(names))])]
    return [
        f"{name}({source}, {target}, inside, end)"
        for name, (source, target) in zip(names, pairwise(tiles), strict=True)
    ]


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
            return infix(word, "<<" if dx > 0 else ">>", literal(abs(dx)))
        return super().spell(node)

    def needs_variable(self, node: Node) -> bool:
        return node.op is INPUT or super().needs_variable(node)


def _loop_function(name: str, loop: RowLoop) -> Function:
    writer = _Writer(list(loop.origins), loop.results, {}, loop.origins)
    body, planes = writer.body(loop.kernels)
    for plane, result in enumerate(loop.results):
        value, origin = planes[plane], Origin([loop.origins[result]])
        body.append(Assign(f"new[{plane}, row]", value, origin=origin))
    rows = Block("for row in range(_PADDING, end)", body)
    function = module_text.phase_function(loop.kernels, f"{name}{_SIGNATURE}", [rows])
    return function._replace(decorators=[_INLINE])

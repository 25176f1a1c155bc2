"""What the commands say about a world, as text and as JSON."""

import sys

from alucc.cli.console import write_result
from alucc.diagnostics import CompileError
from alucc.grids.world import Fate, World

# A pattern that has sent ships off can be gigabytes of background by now.
_MOST_CELLS_ON_A_TERMINAL = 1 << 22


def ending(settles: int | None, period: int | None) -> str:
    if settles:
        return f"settles at step {settles}"
    return f"never settles: it repeats every {period} step{'s' * (period != 1)}"


def fate_text(fate: Fate) -> str:
    lines = [ending(fate.settles, fate.period)]
    if not fate.settles:
        lines.append(f"the cycle starts at step {fate.start}")
    if fate.shift and any(fate.shift):
        across, down = fate.shift
        moves = [(across, "right" if across > 0 else "left")]
        moves += [(down, "down" if down > 0 else "up")]
        ways = " and ".join(f"{abs(cells)} {way}" for cells, way in moves if cells)
        lines.append(f"each lap moves it {ways}")
    counts = [f"{count} {name}" for name, count in fate.world.population.items()]
    lines.append(f"population at step {fate.start}: {', '.join(counts)}")
    return "\n".join(lines) + "\n"


def fate_data(fate: Fate) -> dict[str, object]:
    data: dict[str, object] = {"settles": fate.settles}
    if not fate.settles:
        data |= {"period": fate.period, "start": fate.start}
    if fate.shift:
        data["shift"] = fate.shift
    return data | {"population": fate.world.population}


def world_data(world: World, step: int) -> dict[str, object]:
    left, top, width, height = world.box
    data: dict[str, object] = {"step": step, "population": world.population}
    data |= {"size": [width, height], "place": [left, top]}
    if not world.size:
        data["background"] = world.rules.names[world.background]
    if world.generation != step:
        data["generation"] = world.generation
    return data


def write_glyphs(world: World) -> None:
    is_flood = not world.size and world.box.area > _MOST_CELLS_ON_A_TERMINAL
    if is_flood and sys.stdout.isatty():
        message = f"the pattern is {world.box}, too wide for a terminal"
        raise CompileError(message, help="use -o FILE.rle, a picture, or --json")
    write_result(str(world))
    write_result("\n")


def write_json(data: dict[str, object]) -> None:
    import json

    write_result(json.dumps(data) + "\n")

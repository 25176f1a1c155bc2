"""Which nodes a source line leads to after the passes, and what became of its own."""

from pathlib import Path

from alucc.alu.analysis import Analysis
from alucc.alu.front.goal import Goal
from alucc.diagnostics import Source
from alucc.ir.graph import CONSTANT
from alucc.ir.origins import trace_origins

MONAD = Path("examples/monad.alu").read_text()


def traced(text):
    stages = Analysis(Source("program.alu", text.replace(";", "\n")), Goal()).stages
    origins = trace_origins(stages)
    heirs = {
        line: node.line
        for node, lines in origins.inherited[-1].items()
        for line in lines
    }
    return stages, heirs, origins.losses


def test_no_line_of_monad_leads_into_another_chunk():
    _, heirs, losses = traced(MONAD)
    assert len(heirs) > 40 and 18 in heirs
    assert all((line - 1) // 18 == (heir - 1) // 18 for line, heir in heirs.items())
    assert losses[20].stage == "algebra" and losses[20].heir.op is CONSTANT
    assert losses[21].is_copy and 21 not in heirs


def test_each_line_has_a_node_or_a_pass_that_took_it():
    for path in Path("examples").glob("*.alu"):
        stages, _, losses = traced(path.read_text().replace(";", "#"))
        first, last = (
            {node.line for node in stage.graph.nodes if node.op is not CONSTANT}
            for stage in (stages[0], stages[-1])
        )
        assert first - last == set(losses), path


def test_repeated_and_unused_lines():
    _, heirs, losses = traced(
        "inp w;inp x;add y w;mul y x;add z w;mul z x;mul w w;mul w 0"
    )
    assert heirs[6] == 4 and losses[6].stage == "value-numbering"
    assert losses[7].heir is None and 7 not in heirs

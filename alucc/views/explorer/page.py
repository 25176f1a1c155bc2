"""Fills in the page. Rows that share a source line are each other's counterparts."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from alucc import api
from alucc.alu.compiler import ProgramCompilation
from alucc.alu.front.goal import Goal
from alucc.diagnostics import Source
from alucc.ir.origins import trace_origins
from alucc.ir.printer import listing
from alucc.views.alu.summary import stack_summary
from alucc.views.explorer.arcs import draw_pairs
from alucc.views.explorer.highlighting import Token, highlighted


class _Row(NamedTuple):
    tokens: list[Token]
    lines: str


def explorer_page(source: Source, goal: Goal) -> str:
    compilation = api.compilation(source, goal, "python", optimize=True)
    analysis = (
        compilation.analysis if isinstance(compilation, ProgramCompilation) else None
    )
    origins = trace_origins(compilation.stages)
    written = source.text.removesuffix("\n").split("\n")
    emitted = [
        (
            line.text,
            {*line.source_lines}.union(
                *(origins.get(node, [node.line]) for node in line.nodes)
            ),
        )
        for line in compilation.module.formatted_lines()
    ]
    stages = [
        (name, _rows([(text, origins[node]) for node, text in listing(graph)], "ir"))
        for name, graph in compilation.stages
    ]
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template("page.html").render(
        title=source.title,
        summary=analysis and stack_summary(analysis),
        drawing=analysis and draw_pairs(analysis),
        source=_rows(
            [(text, [n]) for n, text in enumerate(written, 1)], source.language or "alu"
        ),
        stages=stages,
        python=_rows(emitted, "python"),
    )


def _rows(linked: Iterable[tuple[str, Iterable[int]]], language: str) -> list[_Row]:
    texts, origins = zip(*linked, strict=True)
    return [
        _Row(tokens, " ".join(map(str, sorted(lines))))
        for tokens, lines in zip(
            highlighted(list(texts), language), origins, strict=True
        )
    ]

"""Fills in the page, for either language."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from alucc.diagnostics import Source
from alucc.views.explorer.listings import listings

if TYPE_CHECKING:
    from alucc.alu.compiler import ProgramCompilation
    from alucc.alu.solver.answer import LimitReached, Solution

# In the order in which they need each other.
_SCRIPTS = "data coloring views picking passes running number address"


def program_page(
    compilation: "ProgramCompilation", answer: "Solution | LimitReached", number: str
) -> str:
    from alucc.views.explorer.program import copies, program_parts

    analysis = compilation.analysis
    source = analysis.program.source
    data = listings(source, compilation, copies(analysis))
    header, data["program"] = program_parts(analysis, answer, number)
    return _rendered("program.html", source, data, header)


def automaton_page(source: Source) -> str:
    from alucc.ca.compiler import compile_automaton
    from alucc.views.explorer.automaton import automaton_header

    compilation = compile_automaton(source)
    data = listings(source, compilation, {})
    header = automaton_header(compilation.automaton)
    return _rendered("automaton.html", source, data, header)


def _rendered(
    template: str, source: Source, data: dict[str, Any], header: dict[str, Any]
) -> str:
    folder = Path(__file__).parent
    templates = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    scripts = [folder / "script" / f"{name}.js" for name in _SCRIPTS.split()]
    return templates.get_template(template).render(
        header,
        title=source.title,
        style=(folder / "page.css").read_text("utf-8"),
        script="\n".join(path.read_text("utf-8") for path in scripts),
        # Only a "<" could end the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )

"""A Python module under construction, whose lines remember where they came from."""

import ast
import sys
from functools import cache
from pathlib import Path

from alucc.emit.printer import Line, docstring, printed
from alucc.emit.statements import (
    Body,
    Verbatim,
)

JIT_SOURCE = Path(__file__).with_name("jit.py")


class Module:
    """`needs_file` marks code that Numba can cache only when it is run from a file."""

    def __init__(self, docstring: str, needs_file: bool = False) -> None:
        self.docstring = docstring
        self.needs_file = needs_file
        self._imports: set[tuple[str, str]] = set()
        self._blocks: list[Body] = []

    def require(self, module: str, *names: str) -> None:
        """Import names from a module or, with none, the module: `numpy as np`."""
        self._imports.update((module, name) for name in names or [""])

    def add(self, block: Body) -> None:
        """Append statements that stand together at the top level."""
        self._blocks.append(block)

    def splice(self, path: Path, *names: str) -> None:
        """Copy top-level definitions (by default, all) from a file, with imports."""
        lines, tree = _parsed(path)
        used: set[str] = set()
        definitions = {_defined_name(each): each for each in tree.body}
        for name in names or filter(None, definitions):
            definition = definitions[name]
            decorators = getattr(definition, "decorator_list", [])
            start = min(each.lineno for each in [definition, *decorators]) - 1
            while lines[start - 1].startswith("#"):
                start -= 1
            text = "\n".join(lines[start : definition.end_lineno])
            is_definition = isinstance(definition, ast.FunctionDef | ast.ClassDef)
            self.add([Verbatim(text, is_definition)])
            used.update(n.id for n in ast.walk(definition) if isinstance(n, ast.Name))
        for statement in tree.body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                self._require_used(statement, used)

    def draft(self) -> str:
        """The code before formatting. It runs the same, and costs far less."""
        return "".join(f"{line.text}\n" for line in self._lines(formats=False))

    def formatted(self) -> str:
        return "".join(f"{line.text}\n" for line in self.formatted_lines())

    def formatted_lines(self) -> list[Line]:
        return self._lines(formats=True)

    def _lines(self, formats: bool) -> list[Line]:
        header = [[docstring(self.docstring)], *self._import_blocks()]
        return printed([*header, *self._blocks], formats)

    def _require_used(
        self, statement: ast.Import | ast.ImportFrom, used: set[str]
    ) -> None:
        for alias in statement.names:
            if (alias.asname or alias.name.partition(".")[0]) not in used:
                continue
            if isinstance(statement, ast.Import):
                self.require(ast.unparse(alias))
            # What one spliced file takes from another is spliced too.
            elif statement.module and not statement.module.startswith("alucc."):
                self.require(statement.module, ast.unparse(alias))

    def _import_blocks(self) -> list[Body]:
        """In isort's order: the standard library first, and `import` before `from`."""
        groups: dict[bool, dict[tuple[bool, str], list[str]]] = {True: {}, False: {}}
        for module, name in self._imports:
            standard = module.split()[0].partition(".")[0] in sys.stdlib_module_names
            groups[standard].setdefault((bool(name), module), []).append(name)
        blocks: list[Body] = []
        for group in filter(None, groups.values()):
            lines = []
            for (is_from, module), names in sorted(group.items()):
                names.sort(key=lambda name: (not name.isupper(), name))
                listed = f"from {module} import {', '.join(names)}"
                lines.append(listed if is_from else f"import {module}")
            blocks.append(lines)
        return blocks


@cache
def _parsed(path: Path) -> tuple[list[str], ast.Module]:
    text = path.read_text(encoding="utf-8")
    return text.split("\n"), ast.parse(text)


def _defined_name(statement: ast.stmt) -> str | None:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return None

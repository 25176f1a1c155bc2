"""From a command's argument to source text in a known language."""

import os

from alucc.cli.console import read_argument
from alucc.diagnostics import CompileError, Source, closest
from alucc.sources import opened

COMMANDS = ("solve", "run", "explain", "compare")


def open_source(argument: str, language: str | None) -> Source:
    """A file, standard input, bundled rules or a rulestring, in that order."""
    if argument != "-" and not os.path.isfile(argument):
        from alucc.ca.catalog.lookup import bundled_names, find_rules

        if language != "alu" and (rules := find_rules(argument)):
            return rules
        if not os.path.lexists(argument):
            guess = closest(argument, [*bundled_names(), *COMMANDS])
            raise CompileError(
                f"cannot read '{argument}': No such file or directory",
                help=guess and f"did you mean '{guess}'?",
            )
    return opened(read_argument(argument), language)

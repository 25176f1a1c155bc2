"""The `alucc` command: picks the subcommand, and turns failures into exit codes."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from alucc.cli.options import refuse_repeats
from alucc.cli.sources import COMMANDS
from alucc.diagnostics import CompileError

_INTERRUPTED = 130


def execute(arguments: Sequence[str]) -> int:
    home, name = "compile", "alucc"
    if arguments and arguments[0] in COMMANDS:
        home, name, arguments = arguments[0], f"alucc {arguments[0]}", arguments[1:]
    command: click.Command = import_module(f"alucc.cli.{home}").command
    for stream in "stdout", "stderr":
        if getattr(sys, stream) is None:
            discard = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
            setattr(sys, stream, discard)
    try:
        try:
            with command.make_context(name, list(arguments)) as context:
                refuse_repeats(context, arguments)
                command.invoke(context)
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except CompileError as error:
        return _fail(error.display(error.command_help or error.help))
    except MemoryError:
        return _fail("error: out of memory")
    except KeyboardInterrupt:
        return _fail("interrupted", _INTERRUPTED)
    except OSError as error:
        # Python flushes again as it exits, and must not fail there too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        return _fail(f"error: {error.strerror}")
    return 0


def _fail(message: str, code: int = 1) -> int:
    click.echo(message, err=True)
    return code

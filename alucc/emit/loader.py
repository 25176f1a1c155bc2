"""Turns generated code into a live module, whose members can be pickled."""

import hashlib
import linecache
import sys
from collections.abc import Callable
from threading import RLock
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from alucc.emit.module import Module

# Like `compile`, which it may spare by keeping its results.
Compiler = Callable[[str, str, str], CodeType]

_LOADING = RLock()


def load_module(module: "Module") -> ModuleType:
    return load_text(module.draft(), module.needs_file)


def load_text(text: str, needs_file: bool, compiler: Compiler = compile) -> ModuleType:
    """Run the code, once for each distinct text."""
    name = module_name(text)
    with _LOADING:
        if name not in sys.modules:
            try:
                _run(name, text, needs_file, compiler)
            except BaseException:
                sys.modules.pop(name, None)
                raise
        return sys.modules[name]


def module_name(text: str) -> str:
    return f"alucc_generated_{hashlib.sha256(text.encode()).hexdigest()[:32]}"


def _run(name: str, text: str, needs_file: bool, compiler: Compiler) -> None:
    if needs_file:
        from alucc.emit.numba_cache import cached_file

        filename = str(cached_file(name, text.encode()))
    else:
        filename = f"<{name}>"
        # So that tracebacks can show the lines.
        linecache.cache[filename] = (len(text), None, text.split("\n"), filename)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = filename
    exec(compiler(text, filename, "exec"), module.__dict__)
    portable = _PortableName(name)
    portable.code = text, needs_file
    _rename(module, portable)


class _PortableName(str):
    """A module's name that is pickled with its code, and loads it when unpickled.

    Pickle stores a function or a class as its name and the name of its module, and no
    other process could import this one.
    """

    code: tuple[str, bool]

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, self.code


def restore(text: str, needs_file: bool) -> str:
    """Users' pickles name this function, so it keeps its place and its parameters."""
    return load_text(text, needs_file).__name__


def _rename(owner: object, portable: _PortableName) -> None:
    """Only public members: Numba pickles private ones into its own cache."""
    for name, member in vars(owner).items():
        is_public = isinstance(member, FunctionType | type) and not name.startswith("_")
        if is_public and member.__module__ == portable:
            member.__module__ = portable
            _rename(member, portable)

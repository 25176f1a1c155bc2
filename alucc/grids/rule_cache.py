"""Keeps what compiling gave, so that a later command need not import the compiler."""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from typing import TypeVar, cast

from alucc.diagnostics import CompileError
from alucc.files import cache_folder, made_cache_folder, replacing
from alucc.version import __version__

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
# All that decides what rules compile to. A checkout has its grammar beside the package.
_COMPILER = ("ca", "emit", "ir", "grammar", os.path.join(os.pardir, "grammar"))
# Entries share so many hex digits' worth of files, which bounds the folder's size.
_SLOT_DIGITS = 3

_Value = TypeVar("_Value")


def remembered(inputs: tuple[object, ...], make: Callable[[], _Value]) -> _Value:
    """What `make` gives, which the `inputs` decide. The cache may fail in any way."""
    key = sha256(ascii((_compiler_version(), inputs)).encode()).digest()
    name = f"rules-{key.hex()[:_SLOT_DIGITS]}"
    with suppress(OSError), open(cache_folder() / name, "rb") as stream:
        # What it holds is run, so it has to be this user's own.
        owner = os.fstat(stream.fileno()).st_uid
        seal, data = stream.read(len(key)), stream.read()
        if (
            seal == sha256(key + data).digest()
            and owner == getattr(os, "geteuid", int)()
        ):
            return cast(_Value, pickle.loads(data))
    value = make()
    data = pickle.dumps(value)
    with (
        suppress(OSError, CompileError),
        replacing(made_cache_folder() / name) as draft,
    ):
        draft.write(sha256(key + data).digest() + data)
    return value


@cache
def _compiler_version() -> str:
    stamps = [
        stamp for part in _COMPILER for stamp in _stamps(os.path.join(_PACKAGE, part))
    ]
    return ascii((__version__, sys.version, sorted(stamps)))


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file():
                yield entry.name, entry.stat().st_size, entry.stat().st_mtime_ns
            elif entry.name != "__pycache__":
                yield from _stamps(entry.path)

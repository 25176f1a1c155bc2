"""Reading users' files, and replacing them whole or not at all."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from alucc.diagnostics import CompileError, Source

MAX_SOURCE_BYTES = 32 << 20


def read_source(path: Path, limit: int = MAX_SOURCE_BYTES) -> Source:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path), limit)
    except OSError as error:
        raise CompileError(f"cannot read '{path}': {error.strerror}") from None


def read_stream(stream: BinaryIO, name: str, limit: int = MAX_SOURCE_BYTES) -> Source:
    # In pieces, since read() reserves as much memory as it is allowed to fill.
    data = bytearray()
    while len(data) <= limit and (piece := stream.read(1 << 20)):
        data += piece
    if len(data) > limit:
        raise CompileError(f"'{name}' is larger than the limit of {limit >> 20:,} MB")
    return Source(name, data.decode("utf-8", errors="surrogateescape"))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` if the block succeeds."""
    try:
        if (descriptor := _descriptor(path)) is not None:
            # Opened again, a file that the shell appends to would lose its content.
            with open(descriptor, "wb", closefd=False) as stream:
                yield stream
        elif path.exists() and not path.is_file():
            # A device or a pipe must be written to, not replaced.
            with path.open("wb") as stream:
                yield stream
        else:
            with unwinding_on_signals(), _draft_of(path) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CompileError(f"cannot write '{path}': {error.strerror}") from None


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".alucc-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                target.open("ab").close()  # Respect a read-only file.
                draft.chmod(target.stat().st_mode)
            yield stream
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _descriptor(path: Path) -> int | None:
    """The open file that a name such as /dev/stdout or /dev/fd/3 stands for."""
    homes = {os.path.realpath(each) for each in ("/dev/fd", "/proc/thread-self/fd")}
    # exists() is false for links that go round in a circle.
    while path.exists():
        if os.path.realpath(path.parent) in homes:
            return int(path.name) if path.name.isdigit() else None
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


class _Signalled(BaseException):
    """Its argument is the number of a signal that would have ended the process."""


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Lets the block clean up before a signal ends the process."""
    import signal

    def unwind(number: int, _: object) -> None:
        raise _Signalled(number)

    caught = []
    try:
        try:
            for number in signal.Signals:
                is_fatal = number.name in ("SIGTERM", "SIGHUP", "SIGQUIT")
                if is_fatal and signal.getsignal(number) is signal.SIG_DFL:
                    with suppress(ValueError):  # Only the main thread gets signals.
                        signal.signal(number, unwind)
                        caught.append(number)
            yield
        finally:
            for number in caught:
                signal.signal(number, signal.SIG_DFL)
    except _Signalled as stop:
        if caught:
            signal.raise_signal(stop.args[0])
        raise


def cache_folder() -> Path:
    """Raises OSError for a user with no home."""
    from platformdirs import user_cache_path

    try:
        return user_cache_path("alucc", appauthor=False)
    except RuntimeError as error:
        raise OSError(errno.ENOENT, "there is no home folder") from error


def made_cache_folder() -> Path:
    """Private to the user, since what it holds is run. Raises OSError."""
    folder = cache_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if hasattr(os, "geteuid") and folder.stat().st_uid != os.geteuid():
        raise PermissionError(errno.EACCES, "it belongs to another user")
    return folder

"""Whether Numba is there, and the files beside which it keeps its machine code."""

from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec

from alucc.diagnostics import CompileError
from alucc.files import cache_folder, made_cache_folder, replacing


def has_numba() -> bool:
    return find_spec("numba") is not None


def require_numba() -> None:
    if not has_numba():
        raise CompileError(
            "the numba back end needs Numba, which is not installed",
            help='run: pip install "alucc[fast]"',
        )
    try:
        import_module("numba")
    except Exception as error:
        raise CompileError(
            f"the numba back end needs Numba, which fails to import: {error}",
            help="reinstall it, or use the python back end",
        ) from error


def is_cached(name: str) -> bool:
    """Whether the module of this name has been given to Numba before."""
    with suppress(OSError):
        return (cache_folder() / f"{name}.py").is_file()
    return False


def cached_file(name: str, content: bytes) -> str:
    """The name of a file with this content. With no place for one, Numba keeps nothing."""
    require_numba()
    with suppress(OSError, CompileError):
        path = made_cache_folder() / f"{name}.py"
        # Numba compiles again if the file's time changes, so a good copy is kept.
        if not path.is_file() or path.read_bytes() != content:
            with replacing(path) as stream:
                stream.write(content)
        return str(path)
    return f"<{name}>"

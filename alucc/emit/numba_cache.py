"""Whether Numba is there, and the files beside which it keeps its machine code."""

from importlib.util import find_spec
from pathlib import Path

from alucc.diagnostics import CompileError
from alucc.emit.loader import module_name
from alucc.emit.module import Module
from alucc.files import cache_folder, replacing


def is_cached(module: Module) -> bool:
    """Whether Numba has compiled this code before."""
    pattern = f"__pycache__/{module_name(module.draft())}.*.nbi"
    return any(cache_folder().glob(pattern))


def has_numba() -> bool:
    return find_spec("numba") is not None


def require_numba() -> None:
    if not has_numba():
        raise CompileError(
            "the numba back end needs Numba, which is not installed",
            help='run: pip install "alucc[fast]"',
        )


def cached_file(name: str, content: bytes) -> Path:
    require_numba()
    path = cache_folder() / f"{name}.py"
    try:
        # Numba compiles again if the file's time changes, so a good copy is kept.
        if path.is_file() and path.read_bytes() == content:
            return path
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CompileError(
            f"cannot use the cache folder '{path.parent}': {error.strerror}",
            help="the python back end needs no cache",
        ) from None
    with replacing(path) as stream:
        stream.write(content)
    return path

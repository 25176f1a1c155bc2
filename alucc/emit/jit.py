"""How generated modules have Numba compile their functions. It is copied into them."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

_Function = TypeVar("_Function", bound=Callable[..., object])


def _compiled(compiler: Any, function: Any, signature: Any, **options: bool) -> Any:
    """Machine code, which is kept for later runs if there is a place for it."""
    build = partial(compiler, signature, error_model="numpy", **options)
    with suppress(Exception):
        return build(cache=True)(function)
    # What was kept may be damaged, or be from this file under another name.
    with suppress(Exception):
        cast(Any, FunctionCache)(function).flush()
        return build(cache=True)(function)
    return build()(function)


def _jit(function: _Function) -> _Function:
    """Compile on first use."""
    code = cache(lambda types: _compiled(numba.njit, function, types, nogil=True))
    types_of = partial(map, cast(Any, numba.typeof))
    return cast(_Function, lambda *args: code(tuple(types_of(args)))(*args))


def _inline(function: _Function) -> _Function:
    """Compile as a part of each compiled function that calls it."""
    register_jitable(forceinline=True, error_model="numpy")(function)
    return function

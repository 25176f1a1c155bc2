"""The size and the edges that a user asks for, which overrule a file's."""

from operator import index
from typing import NamedTuple

from alucc.ca.catalog.bounds import Bounds
from alucc.ca.catalog.lookup import bounds_of
from alucc.diagnostics import CompileError, Source, Span, quoted
from alucc.grids.box import Box, check_limits
from alucc.grids.rules import Rules


class Space(NamedTuple):
    """`suffix` is that of rules that were named as `B3/S23:T8,8`. It fills in `size`."""

    rules: Rules
    size: tuple[int, int] | None
    edges: str | None
    suffix: Bounds | None

    @classmethod
    def asked(
        cls, rules: Rules, size: tuple[int, int] | None, edges: str | None
    ) -> "Space":
        if edges is not None and edges != "wrap":
            state_named(rules, edges, "the edges", also="wrap or ")
        suffix = bounds_of(rules.source)
        if size is not None:
            size = _checked_size(size)
        elif suffix:
            size = suffix.width, suffix.height
        if size:
            check_limits(Box(0, 0, *size), "the size is")
        return cls(rules, size, edges, suffix)

    @property
    def edges_or_declared(self) -> str:
        return self.edges or self.rules.edges


def state_named(
    rules: Rules,
    name: str,
    role: str,
    source: Source | None = None,
    span: Span | None = None,
    also: str = "",
) -> int:
    if name not in rules.names:
        raise CompileError(
            f"{role} cannot be {quoted(str(name))}: these rules have no such state",
            source,
            span,
            help=f"it takes {also}one of: {', '.join(rules.names)}",
        )
    return rules.names.index(name)


def _checked_size(size: tuple[int, int]) -> tuple[int, int]:
    try:
        width, height = map(index, size)
    except (TypeError, ValueError):
        raise TypeError(f"size is a pair (width, height), not {size!r}") from None
    if min(width, height) < 1:
        raise ValueError(f"size must be at least (1, 1), not {size!r}")
    return width, height

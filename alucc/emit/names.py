"""Variable names: the preferred one where it is free, else a numbered one."""

import heapq
import keyword
from collections.abc import Iterable


class Names:
    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._used = {*reserved, *keyword.kwlist}
        self._next_number: dict[str, int] = {}
        self._released: dict[str, list[tuple[int, str]]] = {}
        self._origins: dict[str, tuple[str, int]] = {}

    def is_free(self, name: str) -> bool:
        """Whether `take` would give this name itself, with no number."""
        released = self._released.get(name)
        return name not in self._used or bool(released and released[0][1] == name)

    def take(self, stem: str) -> str:
        """A name that no live value has. `stem` must be an identifier."""
        if released := self._released.get(stem):
            return heapq.heappop(released)[1]
        separator = "_" if stem[-1].isdigit() else ""
        while True:
            number = self._next_number[stem] = self._next_number.get(stem, 0) + 1
            name = stem if number == 1 else f"{stem}{separator}{number}"
            if name not in self._used:
                self._used.add(name)
                self._origins[name] = stem, number
                return name

    def release(self, name: str) -> None:
        """Let a name from `take` be used again. Reserved names stay reserved."""
        if name in self._origins:
            stem, number = self._origins[name]
            heapq.heappush(self._released.setdefault(stem, []), (number, name))

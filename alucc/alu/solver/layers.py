"""Tables that are worked out from the last digit back, and used from the first on."""

from collections.abc import Callable
from typing import Generic, TypeVar

_Layer = TypeVar("_Layer")


class Layers(Generic[_Layer]):
    """Keeps as many as fit in `room`, and works the others out again when asked.

    `earlier` takes an index and the layer after it. `size` gives a layer's bytes.
    """

    def __init__(
        self,
        length: int,
        last: _Layer,
        earlier: Callable[[int, _Layer], _Layer],
        size: Callable[[_Layer], int],
        room: float,
    ) -> None:
        self._kept = {length: last}
        self._earlier = earlier
        self._size = size
        self._room = room
        self.bytes = size(last)

    def __getitem__(self, index: int) -> _Layer:
        later = index
        while later not in self._kept:
            later += 1
        layer = self._kept[later]
        for at in reversed(range(index, later)):
            layer = self._earlier(at, layer)
            self.bytes += self._size(layer)
            while self.bytes > self._room and len(self._kept) > 1:
                # Every other one goes, but never the last.
                for gone in sorted(self._kept)[-2::-2]:
                    self.bytes -= self._size(self._kept.pop(gone))
            self._kept[at] = layer
        return layer

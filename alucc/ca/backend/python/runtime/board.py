"""A whole grid, as one Python int for each bit plane."""

from hashlib import sha256

from alucc.ca.backend.runtime.grid_text import _respaced
from alucc.ca.backend.runtime.written import _CODES, _GROUPS, _OPERATIONS, _frame


class Board:
    """Cells that change in place: an int for each plane, laid out by a `Frame`."""

    # So many steps cost much more than a digest.
    patience = 64

    def __init__(self, cells: bytes | bytearray, width: int) -> None:
        self.width, self.height = width, len(cells) // width
        frame = _frame(self.width, self.height)
        spaced = _respaced(cells, width, width, frame.row, gap=_CODES.index(0))
        self.planes: tuple[int, ...] = ()
        for plane in range(max(1, *_CODES).bit_length()):
            digits = bytes(b"01"[code >> plane & 1] for code in _CODES).ljust(256)
            self.planes += (int(spaced.translate(digits), 2) << frame.last_cell,)

    def unpack(self) -> bytearray:
        frame = _frame(self.width, self.height)
        length = (self.height - 1) * frame.row + self.width
        size = length // 8 + 1
        packed = [(bits >> frame.last_cell).to_bytes(size) for bits in self.planes]
        spaced = bytearray(8 * size)
        # Each pass fills in every eighth cell, from one bit of each byte.
        for bit in range(8):
            zeros = bytes(1 << bit)
            codes, *higher = (
                data.translate(
                    (zeros + bytes([1 << plane]) * len(zeros)) * (128 >> bit)
                )
                for plane, data in enumerate(packed)
            )
            if higher:
                codes = sum(
                    map(int.from_bytes, higher), int.from_bytes(codes)
                ).to_bytes(size)
            spaced[7 - bit :: 8] = codes
        del spaced[:-length]
        cells = _respaced(spaced, self.width, frame.row, self.width)
        return cells.translate(bytes(_CODES).ljust(256)) if _CODES[0] else cells

    def run(self, group: int, times: int) -> int:
        """Up to so many times, and never a run that changes nothing. Returns how many."""
        frame, kernel = _frame(self.width, self.height), _GROUPS[group]
        # A fraction of a second's worth, so that progress can be reported.
        work = _OPERATIONS * frame.lasts * (frame.ones.bit_length() + 2000)
        times = min(times, frame.lasts * (1 + 2**31 // work))
        done = 0
        # Only a batch's last run is checked. The first batch is one run, so 0 is exact.
        while done < times:
            batch = min(frame.lasts, times - done, 1 + done)
            planes = frame.renew(self.planes)
            for _ in range(batch - 1):
                planes = kernel(planes, frame)
            after = frame.crop(kernel(planes, frame))
            if after[0] == planes[0] & frame.inside and after == frame.crop(planes):
                break
            self.planes, done = after, done + batch
        return done

    def count(self, state: int) -> int:
        cells = _frame(self.width, self.height).inside
        for plane, bits in enumerate(self.planes):
            cells &= bits if _CODES[state] >> plane & 1 else cells ^ bits
        return cells.bit_count()

    def digest(self) -> bytes:
        size = _frame(self.width, self.height).ones.bit_length() // 8 + 1
        return sha256(b"".join(bits.to_bytes(size) for bits in self.planes)).digest()

    def __copy__(self) -> "Board":
        twin = object.__new__(Board)
        twin.width, twin.height, twin.planes = self.width, self.height, self.planes
        return twin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and vars(self) == vars(other)

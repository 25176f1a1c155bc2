"""Between a byte a cell, and strips of words."""

import numpy as np

from alucc.ca.backend.runtime.kernel import _CODES, _MARGIN_COLUMNS, _PLANES
from alucc.ca.backend.runtime.word_tiles import _cell_bits
from alucc.ca.backend.runtime.word_types import _Bytes, _Words
from alucc.emit.jit import _inline, _jit

# Text is converted in blocks that stay in cache, by way of planes in reading order.
_BLOCK = 4096
_LOW_BITS = np.uint64(0x0101010101010101)


@_jit
def _pack(data: _Bytes, symbols: bytes, words: _Words, width: int, stride: int) -> int:
    """Fill in the words, and count the bytes that are no symbol."""
    bits = np.empty((_PLANES, (len(data) // _BLOCK + 2) * _BLOCK // 64), np.uint64)
    eights = np.empty(_BLOCK // 8, np.uint64)
    codes = eights.view(np.uint8)
    strays = len(data)
    for start in range(0, len(data), _BLOCK):
        block = data[start : start + _BLOCK]
        eights[:] = 0
        for state in range(len(_CODES)):
            symbol, code = np.uint8(symbols[state]), np.uint8(_CODES[state] | 128)
            for index in range(len(block)):
                codes[index] |= code if block[index] == symbol else np.uint8(0)
        for index in range(len(eights)):
            strays -= int((eights[index] >> 7 & _LOW_BITS) * _LOW_BITS >> 56)
        for plane in range(_PLANES):
            packed = bits[plane, start // 64 :].view(np.uint8)
            for index in range(len(eights)):
                # The product gathers a bit from each of eight bytes in its top byte.
                spread = eights[index] >> plane & _LOW_BITS
                packed[index] = spread * np.uint64(0x0102040810204080) >> 56
    _convert(bits, words, width, stride, np.True_)
    return strays


@_jit
def _unpack(
    words: _Words, symbols: bytes, data: _Bytes, width: int, stride: int
) -> None:
    bits = np.zeros((_PLANES, (len(data) // _BLOCK + 2) * _BLOCK // 64), np.uint64)
    _convert(bits, words, width, stride, np.False_)
    eights = np.empty(_BLOCK // 8, np.uint64)
    codes = eights.view(np.uint8)
    for start in range(0, len(data), _BLOCK):
        eights[:] = 0
        for plane in range(_PLANES):
            packed = bits[plane, start // 64 :].view(np.uint8)
            for index in range(len(eights)):
                # Byte i keeps bit i of a copy, and the sum carries that to its top.
                spread = packed[index] * _LOW_BITS & np.uint64(0x8040201008040201)
                tops = spread + np.uint64(0x7F7F7F7F7F7F7F7F)
                eights[index] |= (tops >> 7 & _LOW_BITS) << plane
        block = data[start : start + _BLOCK]
        for state in range(len(_CODES)):
            symbol, code = np.uint8(symbols[state]), np.uint8(_CODES[state])
            for index in range(len(block)):
                block[index] |= symbol if codes[index] == code else np.uint8(0)


@_inline
def _convert(
    bits: _Words, words: _Words, width: int, stride: int, to_words: np.bool
) -> None:
    """Between strips, and planes that are one run of bits in reading order."""
    _, strips, height = words.shape
    narrow_columns, wide_strips = divmod(width, strips)
    for plane in range(_PLANES):
        run = bits[plane]
        for top in range(0, height, 256):
            for strip in range(strips):
                left = strip * narrow_columns + min(strip, wide_strips)
                cells = _cell_bits(narrow_columns + (strip < wide_strips))
                for row in range(top, min(top + 256, height)):
                    index, bit = divmod(row * stride + left, 64)
                    if to_words:
                        word = run[index] >> bit | run[index + 1] << 1 << (63 - bit)
                        words[plane, strip, row] = word << _MARGIN_COLUMNS & cells
                    else:
                        word = words[plane, strip, row] >> _MARGIN_COLUMNS
                        run[index] |= word << bit
                        run[index + 1] |= word >> 1 >> (63 - bit)

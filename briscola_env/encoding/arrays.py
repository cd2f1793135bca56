"""Bit sets as NumPy arrays, quickly and without Numba."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.game.actions import run_from, run_of
from briscola_env.game.cards import FIRST_BID

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Masks = NDArray[np.int8]

_FLAG = np.dtype(np.int8)  # NumPy is quicker given a dtype than a type
_BITS_OF_BYTE = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.float32)


class Unpacker:
    """Turns lists of `size` words into vectors, with a zero or a one for each bit."""

    def __init__(self, size: int) -> None:
        self._size, self._memory = size, bytearray(8 * size)
        # The quickest format to pack. It is 64 bits, low byte first, wherever Numba installs.
        self._pack_into = struct.Struct(f"{size}n").pack_into
        self._low_bytes = np.frombuffer(self._memory, np.uint8).reshape(size, 8)[:, : WORD_BITS // 8]

    def __reduce__(self) -> tuple[Any, ...]:
        return Unpacker, (self._size,)  # a plain copy would part the view from its memory

    def vector(self, words: list[int]) -> NDArray[np.float32]:
        self._pack_into(self._memory, 0, *words)
        return _BITS_OF_BYTE.take(self._low_bytes, 0).ravel()


def as_mask(actions: int, size: int) -> NDArray[np.int8]:
    mask = np.zeros(size, _FLAG)
    if actions >> FIRST_BID:
        start, stop = run_of(actions)
        mask[start:stop] = 1
        actions ^= run_from(start)
    while actions:
        highest = actions.bit_length() - 1
        mask[highest] = 1
        actions ^= 1 << highest
    return mask

"""Fresh arrays on used memory."""

import weakref
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_KEPT = 2  # a training loop holds one observation while it asks for the next
_CACHE_LINE = 64


class Recycler:
    """Hands out arrays of one shape, on the memory of earlier ones that nobody refers to any more.

    The system clears new memory page by page, which for a large batch costs more than the whole step.
    """

    def __init__(self, rows: int, columns: int, dtype: DTypeLike) -> None:
        self._shape, self._dtype = (rows, columns), np.dtype(dtype)
        self._lent: list[tuple[memoryview, weakref.ref[NDArray[Any]]]] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Recycler, (*self._shape, self._dtype)

    def empty(self) -> NDArray[Any]:
        free = [index for index, (_, array) in enumerate(self._lent) if array() is None]
        memory = self._lent.pop(free[-1])[0] if free else self._allocate()
        # Every view of this array keeps it alive: NumPy passes over a base only to reach another array.
        array = np.frombuffer(memory, self._dtype)
        self._lent = [*self._lent, (memory, weakref.ref(array))][-_KEPT:]
        return array.reshape(self._shape)

    def _allocate(self) -> memoryview:
        size = self._shape[0] * self._shape[1] * self._dtype.itemsize
        memory = np.empty(size + _CACHE_LINE, np.uint8)
        start = -memory.ctypes.data % _CACHE_LINE
        return memory[start : start + size].data

"""Objects that change their arrays, wherever a pickle takes them."""

from typing import Any

import numpy as np


class WritesItsArrays:
    """Pickle's protocol 5, as Ray uses it, may hand arrays back on shared memory that is read-only."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            vars(self)[name] = value.copy() if isinstance(value, np.ndarray) else value

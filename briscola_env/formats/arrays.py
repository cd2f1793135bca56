"""Checks for arrays that come from users. Kernels trust what passes them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import shown


def as_actions(values: Any, size: int) -> NDArray[np.int64]:
    """A batch of actions, checked for its shape and type."""
    actions = _as_integers(values, "actions", f"have the shape ({size},)")
    if actions.shape != (size,):
        raise BriscolaError(f"actions must have the shape ({size},), not {actions.shape}")
    return actions.astype(np.int64)


def as_row_numbers(values: Any, size: int) -> NDArray[np.int64]:
    """Rows of a batch, given by their numbers or by a bool for each."""
    rows = _as_array(values, "rows", "be a flat list")
    if rows.ndim != 1:
        raise BriscolaError(f"rows must be a flat list of row numbers or of bools, not {shown(values)}")
    if rows.dtype == np.bool_:
        if len(rows) != size:
            raise BriscolaError(f"a mask of rows must have the shape ({size},), not {rows.shape}")
        return np.flatnonzero(rows)
    if len(rows):
        rows = _as_integers(values, "rows", "be a flat list")
    if (outside := (rows < 0) | (rows >= size)).any():
        raise BriscolaError(f"there is no row {rows[outside][0]}: rows go from 0 to {size - 1}")
    return rows.astype(np.int64)


def as_buffer(value: object, name: str, shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    """An array that a kernel may fill."""
    if not isinstance(value, np.ndarray):
        raise WrongTypeError(f"{name} must be a NumPy array, not {shown(value)}")
    if value.dtype != dtype:
        raise WrongTypeError(f"{name} must have the dtype {dtype}, not {value.dtype}")
    if value.shape != shape:
        raise BriscolaError(f"{name} must have the shape {shape}, not {value.shape}")
    if not value.flags.carray:
        raise BriscolaError(f"{name} must be writable, aligned and C-contiguous")
    return np.asarray(value)


def _as_array(values: Any, name: str, requirement: str) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except (ValueError, TypeError, RuntimeError):  # ragged, or a tensor that NumPy cannot reach
        raise BriscolaError(f"{name} must {requirement}, not {shown(values)}") from None


def _as_integers(values: Any, name: str, requirement: str) -> NDArray[Any]:
    array = _as_array(values, name, requirement)
    if array.dtype.kind not in "iu":
        raise WrongTypeError(f"{name} must be integers, not {array.dtype}: {shown(values)}")
    if isinstance(values, list | tuple) and any(isinstance(value, bool | np.bool_) for value in values):
        raise WrongTypeError(f"{name} must be integers, not bool: {shown(values)}")
    return array

"""A network's input layer, straight from an observation's words.

Most inputs are zero and the rest are one, so adding rows of weights beats a float32 matrix product.
"""

import numpy as np

from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.game.bits import lowest, members

_BLOCK = 128  # rows of gradients at a time, so that they stay in the processor's cache


@kernel
def input_layer(words: Ints, weights: Floats, bias: Floats) -> Floats:
    """The rectified outputs. `weights` has a row for each input."""
    stream = np.empty((len(words), len(bias)), np.float32)
    active = np.empty(len(weights), np.int64)
    for row in range(len(words)):
        total = stream[row]
        for unit in range(len(bias)):
            total[unit] = bias[unit]
        _add_rows(total, weights, active, _list_active(words[row], active))
        for unit in range(len(bias)):
            total[unit] = max(total[unit], np.float32(0))
    return stream


def lone_input_layer(words: list[int], weights: Floats, bias: Floats) -> Floats:
    """`input_layer` for one observation, without Numba. Adding in the same order, it rounds the same."""
    rows = weights[[word * WORD_BITS + bit for word, mask in enumerate(words) for bit in members(mask)]]
    in_fours = len(rows) - len(rows) % 4
    a, b, c, d = (rows[first:in_fours:4] for first in range(4))
    total = np.vstack([bias, (a + b) + (c + d), rows[in_fours:]]).sum(axis=0, keepdims=True)
    stream: Floats = np.maximum(total, 0)
    return stream


@kernel
def weight_gradient(words: Ints, gradients: Floats, inputs: int) -> Floats:
    """For each input, the sum of the rows of `gradients` in which it is one."""
    totals = np.zeros((inputs, gradients.shape[1]), np.float32)
    active = np.empty(inputs, np.int64)
    rows = np.empty((inputs, _BLOCK), np.int64)
    for start in range(0, len(words), _BLOCK):
        found = np.zeros(inputs, np.int64)
        for row in range(start, min(start + _BLOCK, len(words))):
            for index in active[: _list_active(words[row], active)]:
                rows[index, found[index]] = row
                found[index] += 1
        for index in range(inputs):
            _add_rows(totals[index], gradients, rows[index], found[index])
    return totals


@jitable
def _list_active(words: Ints, active: Ints) -> int:
    """List the inputs that are one, of as many as `active` is long, and count them."""
    found = 0
    for word in range(len(active) // WORD_BITS):
        mask = words[word]
        while mask:
            active[found] = word * WORD_BITS + lowest(mask)
            found += 1
            mask &= mask - 1
    return found


@jitable
def _add_rows(total: Floats, matrix: Floats, rows: Ints, number: int) -> None:
    # Four rows a pass, because storing the total costs more than adding to it.
    for at in range(0, number - 3, 4):
        a, b, c, d = matrix[rows[at]], matrix[rows[at + 1]], matrix[rows[at + 2]], matrix[rows[at + 3]]
        for unit in range(len(total)):
            total[unit] += (a[unit] + b[unit]) + (c[unit] + d[unit])
    for at in range(number - number % 4, number):
        a = matrix[rows[at]]
        for unit in range(len(total)):
            total[unit] += a[unit]

"""Sets of cards and actions as bit masks: bit `n` stands for number `n`."""


def count(mask: int) -> int:
    return mask.bit_count()


def lowest(mask: int) -> int:
    """The smallest member of a set that is not empty."""
    return int(mask & -mask).bit_length() - 1  # an interpreted kernel passes NumPy integers


def members(mask: int) -> tuple[int, ...]:
    found = []
    while mask:
        found.append(lowest(mask))
        mask &= mask - 1
    return tuple(found)

"""Sets of legal actions, each in one 64-bit integer. Like the rules, these run interpreted and compiled.

The low bits stand for the actions up to `pass`, so a set of cards is a set of actions too. The bids and
the calls are too many for that, but come in runs: the next seven bits hold the first action of a run,
which goes on to the last bid or to the last call.
"""

from briscola_env.game.bits import count, lowest, members
from briscola_env.game.cards import FIRST_BID, FIRST_CALL

SET_BITS = FIRST_BID + 7
_SINGLES = (1 << FIRST_BID) - 1


def run_from(action: int) -> int:
    return action << FIRST_BID


def run_of(actions: int) -> tuple[int, int]:
    """The first action of the run, and the one after its last. They are equal if there is none."""
    start = actions >> FIRST_BID & 127
    return start, 0 if start == 0 else FIRST_CALL if start < FIRST_CALL else FIRST_CALL + 4


def has(actions: int, action: int) -> bool:
    if action < FIRST_BID:
        return action >= 0 and actions >> action & 1 == 1
    start, stop = run_of(actions)
    return start <= action < stop


def size(actions: int) -> int:
    start, stop = run_of(actions)
    return count(actions & _SINGLES) + stop - start


def first(actions: int) -> int:
    """Of a set that is not empty."""
    return lowest(actions) if actions & _SINGLES else actions >> FIRST_BID


def rest(actions: int) -> int:
    """The set without its `first`."""
    if actions & _SINGLES:
        return actions & actions - 1
    start, stop = run_of(actions)
    return run_from(start + 1) if start + 1 < stop else 0


def listed(actions: int) -> tuple[int, ...]:
    if actions <= _SINGLES:
        return members(actions)
    return (*members(actions & _SINGLES), *range(*run_of(actions)))

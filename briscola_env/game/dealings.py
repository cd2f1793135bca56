"""What one seat of Chiamata has done to another: the tallies by which bots and networks guess the sides.

No rule reads them. The state keeps them all the same, because each card adds one in a few steps, where an
observation would have to replay the hand.

A seat *offers* points that it plays under the other's best card, and *gives* those that the other takes.
"""

# Each is a tally of two bits: once, and twice or more. A seat has them for each of the next four.
OFFERED_COURT, OFFERED_CARICO, GAVE_COURT, GAVE_CARICO, OVERTOOK = range(0, 10, 2)
BITS = 10

_ONE_OF_EACH_SUIT = 1 | 1 << 10 | 1 << 20 | 1 << 30
_COURTS, _CARICHI = 0b0011100000 * _ONE_OF_EACH_SUIT, 0b1100000000 * _ONE_OF_EACH_SUIT
COUNTED = _COURTS | _CARICHI


def offered(card_as_set: int) -> int:
    return OFFERED_CARICO if card_as_set & _CARICHI else OFFERED_COURT


def gave(card_as_set: int) -> int:
    return GAVE_CARICO if card_as_set & _CARICHI else GAVE_COURT


def with_one_more(tallies: int, places_after: int, kind: int) -> int:
    once = 1 << BITS * (places_after - 1) + kind
    return tallies | once | (tallies & once) << 1


def towards(tallies: int, places_after: int) -> int:
    return tallies >> BITS * (places_after - 1) & (1 << BITS) - 1 if places_after else 0

"""A `Game` as the package's own clients take it."""

from collections.abc import Sequence
from typing import Self

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_int
from briscola_env.game import read, rules
from briscola_env.game.cards import NUM_CARDS, parse_deck
from briscola_env.game.game import Game
from briscola_env.game.options import Options
from briscola_env.game.record import Deal, deal_of


class Match(Game):
    """It holds no randomness, and waits between hands: its owner calls `deal` whenever `needs_deal`."""

    def __init__(self, options: Options, deck: Sequence[int], dealer: int) -> None:
        dealer = as_int(dealer, "dealer", 0, options.num_players - 1)
        self._begin(options, _as_deck(deck), dealer)

    def deal(self, deck: Sequence[int]) -> None:
        """Begin the next hand; the deal passes to the next seat."""
        if not self.needs_deal:
            raise BriscolaError("the game is over" if self.over else "the hand before is not finished")
        self._deal_next(_as_deck(deck))

    def rewound(self, moves: int) -> Self:
        """A copy in which only so many of the current hand's moves have been made."""
        twin, now = self.copy(), deal_of(self._state)
        rules.deal_again(twin._state, now.deck, now.dealer)
        for action in now.moves[:moves]:
            twin.play(action)
        return twin

    @property
    def options(self) -> Options:
        return self._options

    @property
    def state(self) -> list[int]:
        """For the functions of `rules` and `read`."""
        return self._state

    @property
    def deals(self) -> list[Deal]:
        """Every hand so far, the one in play as it stands now."""
        return [*self._earlier, deal_of(self._state)]

    @property
    def turn(self) -> int:
        """Once a hand is over, the seat that took its last trick."""
        return self._state[rules.TURN]

    @property
    def hand_over(self) -> bool:
        return rules.hand_over(self._state)

    @property
    def needs_deal(self) -> bool:
        return self.hand_over and not self.over

    @property
    def points(self) -> tuple[int, int]:
        """Card points in this hand, by side."""
        return read.points_for(self._state, 0), read.points_for(self._state, 1)

    @property
    def wins(self) -> tuple[int, int]:
        """Hands won, by side."""
        return read.wins_for(self._state, 0), read.wins_for(self._state, 1)


def _as_deck(deck: Sequence[int]) -> Sequence[int]:
    # The 40 card numbers are far quicker to check than to parse.
    is_plain = type(deck) in (list, tuple) and set(map(type, deck)) == {int}
    return deck if is_plain and sorted(deck) == list(range(NUM_CARDS)) else parse_deck(deck)

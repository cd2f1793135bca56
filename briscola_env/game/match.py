"""One game in play, interpreted, with every input checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from briscola_env.formats.errors import BriscolaError, IllegalActionError
from briscola_env.formats.inputs import as_int, shown
from briscola_env.game import rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_ACTIONS, NUM_CARDS, parse_deck, texts
from briscola_env.game.options import Options
from briscola_env.game.view import View, view_of


@dataclass
class Deal:
    """One hand of a match: enough to replay it."""

    dealer: int
    deck: tuple[int, ...]
    moves: list[int] = field(default_factory=list)


class Match:
    """A match, or a lone deal if `options.best_of` is None.

    It holds no randomness: its owner supplies each deck, and calls `deal` whenever `needs_deal`.
    """

    def __init__(self, options: Options, deck: Sequence[int], dealer: int) -> None:
        self.options = options
        self.deals: list[Deal] = []
        self.state = [0] * rules.STATE_SIZE
        rules.start(self.state, options.num_players, options.trump_exchange, options.best_of or 0)
        self._deal(deck, as_int(dealer, "dealer", 0, options.num_players - 1))

    def deal(self, deck: Sequence[int]) -> None:
        """Begin the next hand; the deal passes to the next seat."""
        if not self.needs_deal:
            raise BriscolaError("the game is over" if self.over else "the hand before is not finished")
        self._deal(deck, rules.next_dealer(self.state))

    def _deal(self, deck: Sequence[int], dealer: int) -> None:
        cards = tuple(deck) if _is_plain_deck(deck) else parse_deck(deck)
        rules.deal(self.state, cards, dealer)
        self.deals.append(Deal(dealer, cards))

    def play(self, action: int) -> None:
        """Play for the seat on turn. An illegal action raises and changes nothing."""
        if type(action) is not int:
            action = as_int(action, "an action")
        if not (0 <= action < NUM_ACTIONS and rules.legal_actions(self.state) >> action & 1):
            raise IllegalActionError(why_illegal(self.state, action))
        rules.play(self.state, action)
        self.deals[-1].moves.append(action)

    def view(self, seat: int) -> View:
        return view_of(self.state, as_int(seat, "seat", 0, self.options.num_players - 1))

    @property
    def turn(self) -> int:
        return self.state[rules.TURN]

    @property
    def hand_over(self) -> bool:
        return rules.hand_over(self.state)

    @property
    def over(self) -> bool:
        return rules.episode_over(self.state)

    @property
    def needs_deal(self) -> bool:
        return self.hand_over and not self.over

    @property
    def points(self) -> tuple[int, int]:
        """Card points in this hand, by side."""
        return self.state[rules.POINTS], self.state[rules.POINTS + 1]

    @property
    def wins(self) -> tuple[int, int]:
        """Hands won, by side."""
        return self.state[rules.WINS], self.state[rules.WINS + 1]


def _is_plain_deck(deck: object) -> bool:
    """Whether this is a list of the 40 card numbers, which is far quicker to check than to parse."""
    return type(deck) is list and set(map(type, deck)) == {int} and sorted(deck) == list(range(NUM_CARDS))


def why_illegal(state: list[int], action: int) -> str:
    """The message for an action that the seat on turn cannot take."""
    if rules.hand_over(state):
        return f"action {shown(action)} cannot be played: the hand is over"
    name = f"{action} ({ACTION_TEXTS[action]})" if 0 <= action < NUM_ACTIONS else shown(action)
    legal = members(rules.legal_actions(state))
    choices = ", ".join(f"{number} ({text})" for number, text in zip(legal, texts(legal), strict=True))
    return f"action {name} is illegal for seat {state[rules.TURN]}, which may play {choices}"

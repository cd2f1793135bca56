"""The game record: a match as JSON. `replay` reads it back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from briscola_env.game import rules
from briscola_env.game.cards import NUM_CARDS, texts
from briscola_env.game.options import Options
from briscola_env.game.variants import game_of

RECORD_FORMAT = "briscola-record"
RECORD_VERSION = 1


@dataclass
class Deal:
    """One hand of a match: enough to replay it."""

    dealer: int
    deck: tuple[int, ...]
    moves: list[int] = field(default_factory=list)


def deal_of(state: list[int]) -> Deal:
    game = game_of(state)
    moves = [game.move(state, number) for number in range(state[rules.NUM_MOVES])]
    return Deal(state[rules.DEALER], tuple(state[game.DECK : game.DECK + NUM_CARDS]), moves)


def to_record(options: Options, deals: Sequence[Deal]) -> dict[str, Any]:
    """The record of these hands. It holds their decks, and so every hidden card."""
    return {
        "format": RECORD_FORMAT,
        "version": RECORD_VERSION,
        "options": options.keywords(),
        "hands": [
            {"dealer": deal.dealer, "deck": texts(deal.deck), "moves": texts(deal.moves)} for deal in deals
        ],
    }

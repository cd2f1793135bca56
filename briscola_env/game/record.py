"""The game record: a match as JSON, from which it replays exactly."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from briscola_env.formats.errors import BriscolaError, WrongTypeError, located
from briscola_env.formats.inputs import as_fields, as_int, as_list, shown
from briscola_env.game.cards import NUM_ACTIONS, parse_action, texts
from briscola_env.game.match import Deal, Match
from briscola_env.game.options import Options
from briscola_env.game.view import View

RECORD_FORMAT = "briscola-record"
RECORD_VERSION = 1
MAX_HANDS = 1000  # drawn hands are replayed, so the rules set no limit


def to_record(options: Options, deals: list[Deal]) -> dict[str, Any]:
    """The record of these hands. It holds their decks, and so every hidden card."""
    return {
        "format": RECORD_FORMAT,
        "version": RECORD_VERSION,
        "options": asdict(options),
        "hands": [
            {"dealer": deal.dealer, "deck": texts(deal.deck), "moves": texts(deal.moves)} for deal in deals
        ],
    }


def from_record(record: object) -> Match:
    """The match as it stands at the end of a record, whose last hand may be unfinished."""
    fields = _checked_fields(record)
    options = Options(**as_fields(fields["options"], "options", ("num_players", "trump_exchange", "best_of")))
    match = None
    for number, hand in enumerate(as_list(fields["hands"], "hands", MAX_HANDS), 1):
        with located(f"hand {number} of the record"):
            match = _replay_hand(match, options, as_fields(hand, "it", ("dealer", "deck", "moves")))
    if match is None:
        raise BriscolaError("the record has no hands")
    return match


def replay(record: Mapping[str, Any]) -> Iterator[tuple[View, int]]:
    """Every move of a game record in order, as the mover's view and the action that it took."""
    match = from_record(record)
    return (move for deal in match.deals for move in replay_deal(match.options, deal))


def replay_deal(options: Options, deal: Deal) -> Iterator[tuple[View, int]]:
    match = Match(options, deal.deck, deal.dealer)
    for action in deal.moves:
        yield match.view(match.turn), action
        match.play(action)


def _checked_fields(record: object) -> dict[str, Any]:
    if not isinstance(record, Mapping):
        raise WrongTypeError(f"this is not a game record: it must be a JSON object, not {shown(record)}")
    # The format and version come first: a foreign or newer file may have any other keys.
    head = {str(key).strip().lower(): value for key, value in record.items()}
    if str(head.get("format")).strip().lower() != RECORD_FORMAT:
        raise BriscolaError(f'this is not a game record: it lacks "format": "{RECORD_FORMAT}"')
    version = as_int(head.get("version"), "the record's version", 1)
    if version > RECORD_VERSION:
        raise BriscolaError(
            f"the record has version {shown(version)}, newer than this package's {RECORD_VERSION}: "
            "upgrade briscola-env"
        )
    return as_fields(record, "the record", ("format", "version", "options", "hands"))


def _replay_hand(match: Match | None, options: Options, hand: dict[str, Any]) -> Match:
    if match is None:
        match = Match(options, hand["deck"], hand["dealer"])
    else:
        match.deal(hand["deck"])
        if (dealer := as_int(hand["dealer"], "dealer")) != match.deals[-1].dealer:
            raise BriscolaError(f"the deal passes to seat {match.deals[-1].dealer}, not {shown(dealer)}")
    for number, move in enumerate(as_list(hand["moves"], "moves", NUM_ACTIONS), 1):
        with located(f"move {number}"):
            match.play(parse_action(move))
    return match

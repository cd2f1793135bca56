"""Reading a game record, and going through a hand move by move."""

from collections.abc import Iterator, Mapping
from typing import Any

from briscola_env.formats.errors import BriscolaError, WrongTypeError, located
from briscola_env.formats.inputs import as_fields, as_int, as_list, shown
from briscola_env.formats.versions import refuse_newer
from briscola_env.game import read
from briscola_env.game.cards import parse_action
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import RECORD_FORMAT, RECORD_VERSION, Deal
from briscola_env.game.variants import game_of, table_sizes
from briscola_env.game.view import View

MAX_HANDS = 1000  # drawn hands are replayed, so the rules set no limit


def replay(record: Mapping[str, Any]) -> Iterator[tuple[View, int]]:
    """Every move of a game record in order, as the mover's view and the action that it took."""
    match = from_record(record)
    return (move for deal in match.deals for move in replay_deal(match.options, deal))


def replay_deal(options: Options, deal: Deal) -> Iterator[tuple[View, int]]:
    return ((match.view(read.turn(match.state)), action) for match, action in positions(options, deal))


def positions(options: Options, deal: Deal) -> Iterator[tuple[Match, int]]:
    """The game before each of a hand's moves, and that move. It is one `Match`, which then plays it."""
    match = Match(options, deal.deck, deal.dealer)
    for action in deal.moves:
        yield match, action
        match.play(action)


def from_record(record: object) -> Match:
    """The match as it stands at the end of a record, whose last hand may be unfinished."""
    fields = _checked_fields(record)
    options = _checked_options(fields["options"])
    if "seats" in fields:
        _check_seats(as_list(fields["seats"], "seats", options.num_players), options)
    match = None
    for number, hand in enumerate(as_list(fields["hands"], "hands", MAX_HANDS), 1):
        with located(f"hand {number} of the record"):
            match = _replay_hand(match, options, as_fields(hand, "it", ("dealer", "deck", "moves")))
    if match is None:
        raise BriscolaError("the record has no hands")
    return match


def _checked_fields(record: object) -> dict[str, Any]:
    if not isinstance(record, Mapping):
        raise WrongTypeError(f"this is not a game record: it must be a JSON object, not {shown(record)}")
    # The format and version come first: a foreign or newer file may have any other keys.
    head = {str(key).strip().lower(): value for key, value in record.items()}
    if str(head.get("format")).strip().lower() != RECORD_FORMAT:
        raise BriscolaError(f'this is not a game record: it lacks "format": "{RECORD_FORMAT}"')
    refuse_newer("the record", as_int(head.get("version"), "the record's version", 1), RECORD_VERSION)
    return as_fields(record, "the record", ("format", "version", "options", "hands"), ("seats", "replaced"))


def _checked_options(given: object) -> Options:
    required, optional = ("num_players", "trump_exchange", "best_of"), ("variant", "partners_show")
    options = Options(**as_fields(given, "options", (), (*required, *optional)))
    if len(table_sizes(options.variant)) > 1:  # a default would be a guess at another table
        as_int(as_fields(given, "options", required, optional)["num_players"], "num_players")
    return options


def _check_seats(names: list[Any], options: Options) -> None:
    if len(names) != options.num_players or not all(isinstance(name, str) for name in names):
        raise BriscolaError(f"seats must name all {options.num_players} players, not {shown(names)}")


def _replay_hand(match: Match | None, options: Options, hand: dict[str, Any]) -> Match:
    if match is None:
        match = Match(options, hand["deck"], hand["dealer"])
    else:
        match.deal(hand["deck"])
        if (dealer := as_int(hand["dealer"], "dealer")) != read.dealer(match.state):
            raise BriscolaError(f"the deal passes to seat {read.dealer(match.state)}, not {shown(dealer)}")
    for number, move in enumerate(as_list(hand["moves"], "moves", game_of(match.state).LONGEST_HAND), 1):
        with located(f"move {number}"):
            match.play(parse_action(move))
    return match

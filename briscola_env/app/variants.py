"""The one place where the table, the coach and the terminal choose between the games."""

import json
from typing import Any

from briscola_env.app.coach import chiamata, review
from briscola_env.app.coach.coach import Coach
from briscola_env.app.description import Description
from briscola_env.app.table.chiamata import ChiamataTable
from briscola_env.app.table.classic import ClassicTable
from briscola_env.app.table.table import AnyTable, Shuffler
from briscola_env.app.terminal import review as printed
from briscola_env.app.terminal.chiamata import ChiamataTerminal
from briscola_env.app.terminal.classic import ClassicTerminal
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_int, shown
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.replay import from_record
from briscola_env.game.variants import CHIAMATA, CLASSIC, as_variant, has_partners

GAMES = {
    CLASSIC: Description(
        table=ClassicTable,
        best_of=3,
        hint=Coach.hint,
        review=review.review_hand,
        given_away=review.given_away_in,
        terminal=ClassicTerminal,
        print_review=printed.print_classic,
        print_replay=printed.print_classic_replay,
        why_no_onnx=None,
    ),
    CHIAMATA: Description(
        table=ChiamataTable,
        best_of=None,
        hint=chiamata.hint,
        review=chiamata.review_hand,
        given_away=None,
        terminal=ChiamataTerminal,
        print_review=printed.print_chiamata,
        print_replay=printed.print_chiamata_replay,
        why_no_onnx="a Chiamata network cannot be exported: ONNX models play only the classic game",
    ),
}


def match_options(variant: Any = CLASSIC, best_of: Any = None, **others: Any) -> Options:
    """As `Options`, but a classic game is always a match, by default the best of three."""
    length = GAMES[as_variant(variant)].best_of if best_of is None else best_of
    return Options(variant=variant, best_of=length, **others)


def new_table(
    options: Options, opponent: str, partner: str, shuffler: Shuffler, hands: object = None
) -> AnyTable:
    """`hands` is the length of a match of Chiamata."""
    length = _as_length(hands, options)
    match = Match(options, shuffler.deck(), shuffler.first_dealer(options.num_players))
    table = GAMES[options.variant].table
    return table(match, opponent, partner if has_partners(options.num_players) else None, length)


def table_from(text: str, opponent: str, partner: str | None, hands: object) -> AnyTable:
    """At the end of what a table's `text_of` gave. Any other text raises a ValueError."""
    *earlier, match = (from_record(json.loads(line)) for line in text.splitlines())
    table = GAMES[match.options.variant].table
    return table(match, opponent, partner, _as_length(hands, match.options), tuple(earlier))


def _as_length(hands: object, options: Options) -> int | None:
    lengths = GAMES[options.variant].table.LENGTHS
    if hands is None:
        return lengths[0] if lengths else None
    if not lengths:
        raise BriscolaError("hands is the length of a match of Chiamata: a classic match has best_of")
    if (length := as_int(hands, "hands")) not in lengths:
        raise BriscolaError(f"a match of Chiamata has 1, 5 or 10 hands, not {shown(hands)}")
    return length

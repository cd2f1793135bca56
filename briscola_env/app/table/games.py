"""The table of each game, new or from its stored text."""

import json
from typing import Any

from briscola_env.app.table.chiamata import ChiamataTable
from briscola_env.app.table.classic import ClassicTable
from briscola_env.app.table.table import AnyTable, Shuffler
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_int, shown
from briscola_env.game.match import Match
from briscola_env.game.options import CHIAMATA, CLASSIC, Options, as_variant
from briscola_env.game.replay import from_record

_TABLES: dict[str, type[AnyTable]] = {CLASSIC: ClassicTable, CHIAMATA: ChiamataTable}
_BEST_OF = {CLASSIC: 3, CHIAMATA: None}


def match_options(variant: Any = CLASSIC, best_of: Any = None, **others: Any) -> Options:
    """As `Options`, but a classic game is always a match, by default the best of three."""
    return Options(
        variant=variant, best_of=_BEST_OF[as_variant(variant)] if best_of is None else best_of, **others
    )


def new_table(
    options: Options, opponent: str, partner: str, shuffler: Shuffler, hands: object = None
) -> AnyTable:
    """`hands` is the length of a match of Chiamata."""
    length = _as_length(hands, options)
    match = Match(options, shuffler.deck(), shuffler.first_dealer(options.num_players))
    return _TABLES[options.variant](match, opponent, partner if options.num_players == 4 else None, length)


def table_from(text: str, opponent: str, partner: str | None, hands: object) -> AnyTable:
    """At the end of what a table's `text_of` gave. Any other text raises a ValueError."""
    *earlier, match = (from_record(json.loads(line)) for line in text.splitlines())
    table = _TABLES[match.options.variant]
    return table(match, opponent, partner, _as_length(hands, match.options), tuple(earlier))


def _as_length(hands: object, options: Options) -> int | None:
    lengths = _TABLES[options.variant].LENGTHS
    if hands is None:
        return lengths[0] if lengths else None
    if not lengths:
        raise BriscolaError("hands is the length of a match of Chiamata: a classic match has best_of")
    if (length := as_int(hands, "hands")) not in lengths:
        raise BriscolaError(f"a match of Chiamata has 1, 5 or 10 hands, not {shown(hands)}")
    return length

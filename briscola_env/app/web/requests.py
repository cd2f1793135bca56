"""The fields that the requests of a match alone and of friends have in common."""

from collections.abc import Mapping, Sequence
from typing import Any

from briscola_env.app.advice import parse_agent_name
from briscola_env.app.games import match_options
from briscola_env.app.web.roster import Roster
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_int, shown, suggestion
from briscola_env.game.options import CLASSIC, Options, as_variant

_OPTIONS = ("variant", "num_players", "trump_exchange", "best_of", "partners_show")
MATCH_KEYS = (*_OPTIONS, "hands")


def parse_options(fields: Mapping[str, Any], classic_players: int) -> Options:
    given = {key: fields[key] for key in _OPTIONS if key in fields}
    if as_variant(given.get("variant", CLASSIC)) == CLASSIC:
        given.setdefault("num_players", classic_players)
        for key in given.keys() & {"num_players", "best_of"}:  # null is no way to ask for a default
            as_int(given[key], key)
    return match_options(**given)


def parse_agent(value: object, roster: Roster, players: int | None) -> str:
    """The name of an agent that plays at a table of so many, or of any agent if it is not to be seated."""
    name = parse_agent_name(value, roster.at_table)
    if players and players not in roster.at_table[name]:
        raise BriscolaError(f"{name} was not trained for {players} players")
    return name


def parse_action_name(value: object, known: Sequence[str]) -> str:
    if value not in known:
        raise BriscolaError(f"unknown action {shown(value)}; {suggestion(shown(value), known)}")
    return str(value)

"""The computer's players in each match, kept from one request to the next."""

import functools
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from briscola_env.agents.networks.checkpoint import wrong_table
from briscola_env.app.variants import GAMES
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.roster import Roster
from briscola_env.game.view import View

MATCHES_REMEMBERED = 1000  # a player that is forgotten is replaced by a fresh one, as after a restart


class Computer:
    """Plays the seats of one match that no person has."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._players: dict[int, Callable[[View], int]] = {}

    def act(self, name: str, view: View) -> int:
        sizes = self._roster.at_table.get(name)
        if sizes and view.num_players not in sizes:  # since a restart, the name is another checkpoint's
            reason = str(wrong_table(name, sizes[0], view.num_players))
            raise RefusalError(HTTPStatus.BAD_REQUEST, reason, "agent_gone")
        return self._players.setdefault(view.seat, self._roster.player(name))(view)

    def hint(self, view: View) -> dict[str, Any]:
        return GAMES[view.variant].hint(self._roster.coach_in_line, view)

    def give_up(self, seat: int) -> None:
        """A person has the seat again, so its player will miss moves."""
        self._players.pop(seat, None)


def computers_by_match(roster: Roster) -> Callable[[str], Computer]:
    return functools.lru_cache(MATCHES_REMEMBERED)(lambda _: Computer(roster))

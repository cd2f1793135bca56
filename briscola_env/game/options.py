"""The options of a table."""

from dataclasses import dataclass

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_bool, as_int, shown

REWARDS = ("win", "points")
TOTAL_POINTS = 120


@dataclass(frozen=True)
class Options:
    num_players: int = 2
    trump_exchange: bool = False
    best_of: int | None = None
    """1, 3 or 5 for a match, in which a drawn hand is replayed; None for one deal."""

    def __post_init__(self) -> None:
        players = as_int(self.num_players, "num_players")
        if players not in (2, 4):
            raise BriscolaError(f"the number of players must be 2 or 4, not {shown(players)}")
        best_of = None if self.best_of is None else as_int(self.best_of, "best_of")
        if best_of not in (None, 1, 3, 5):
            raise BriscolaError(f"best_of must be 1, 3 or 5, or left out for one deal, not {shown(best_of)}")
        object.__setattr__(self, "num_players", players)
        object.__setattr__(self, "trump_exchange", as_bool(self.trump_exchange, "trump_exchange"))
        object.__setattr__(self, "best_of", best_of)

"""The options of a table."""

from dataclasses import dataclass
from typing import Any, Self

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_bool, as_choice, as_int, shown
from briscola_env.game.rules import PARTNERS_SHOW
from briscola_env.game.variants import (
    CLASSIC,
    GAMES,
    VARIANTS,
    as_variant,
    has_partners,
    table_name,
    table_sizes,
    variant_for,
)

REWARDS = ("win", "points")


@dataclass(frozen=True, init=False)
class Options:
    num_players: int
    trump_exchange: bool
    best_of: int | None
    """1, 3 or 5 for a match, in which a drawn hand is replayed; None for one deal."""
    variant: str
    partners_show: bool

    def __init__(
        self,
        num_players: int | None = None,
        trump_exchange: bool = False,
        best_of: int | None = None,
        variant: str = CLASSIC,
        partners_show: bool = False,
    ) -> None:
        variant = as_variant(variant)
        vars(self).update(
            num_players=table_sizes(variant)[0]
            if num_players is None
            else as_int(num_players, "num_players"),
            trump_exchange=as_bool(trump_exchange, "trump_exchange"),
            best_of=None if best_of is None else as_int(best_of, "best_of"),
            variant=variant,
            partners_show=as_bool(partners_show, "partners_show"),
        )
        if self.num_players not in VARIANTS[variant].tables:
            raise BriscolaError(VARIANTS[variant].wrong_size(self.num_players))
        if self.trump_exchange:
            self._check_for("trump_exchange")
        if self.best_of is not None:
            self._check_for("best_of")
            if self.best_of not in (1, 3, 5):
                raise BriscolaError(
                    f"best_of must be 1, 3 or 5, or left out for one deal, not {shown(self.best_of)}"
                )
        if self.partners_show:
            self._check_for("partners_show")
            if not has_partners(self.num_players):
                raise BriscolaError("partners_show needs a table of four players")

    @classmethod
    def for_size(cls, players: int) -> Self:
        """The plain game of so many players."""
        return cls(players, variant=variant_for(players))

    def keywords(self) -> dict[str, Any]:
        """As `Game` takes them and a record holds them: the last two only where they are set."""
        defaults = {"variant": CLASSIC, "partners_show": False}
        return {key: value for key, value in vars(self).items() if (key, value) not in defaults.items()}

    def rewards_points(self, reward: object) -> bool:
        """Whether a user's `reward` is by card points."""
        by_points = as_choice(reward, "reward", REWARDS) == "points"
        if by_points:
            self._check_for("points")
        return by_points

    def check_for_partner(self, name: str = "a partner") -> None:
        """Refuse one where a user cannot choose it. One seated by a called card would give that card away."""
        self._check_for("partner")
        if not has_partners(self.num_players):
            raise BriscolaError(
                f"{name} needs a table of four players, not one for {table_name(self.num_players)}"
            )

    def _check_for(self, option: str) -> None:
        if why := VARIANTS[self.variant].lacks.get(option):
            raise BriscolaError(why)


def blank_state(options: Options) -> list[int]:
    """A table at which `deal` comes next."""
    game = GAMES[options.num_players]
    state = [0] * game.STATE_SIZE
    game.start(state, options.num_players, options.trump_exchange, options.best_of or 0)
    state[PARTNERS_SHOW] = int(options.partners_show)
    return state

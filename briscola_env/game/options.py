"""The options of a table."""

from dataclasses import dataclass
from typing import Any, Self

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_bool, as_choice, as_int, shown

VARIANTS = CLASSIC, CHIAMATA = "classic", "chiamata"
TABLE_SIZES = {CLASSIC: (2, 4), CHIAMATA: (5,)}
"""The default comes first. No two games share a size, so the size of a table tells its game."""
REWARDS = ("win", "points")


def as_variant(value: object) -> str:
    return as_choice(value.strip().lower() if isinstance(value, str) else value, "variant", VARIANTS)


def variant_for(players: int) -> str:
    return CHIAMATA if players in TABLE_SIZES[CHIAMATA] else CLASSIC


def table_name(players: int) -> str:
    """As in "trained for 2 players"."""
    return "Chiamata" if variant_for(players) == CHIAMATA else f"{players} players"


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
            num_players=TABLE_SIZES[variant][0]
            if num_players is None
            else as_int(num_players, "num_players"),
            trump_exchange=as_bool(trump_exchange, "trump_exchange"),
            best_of=None if best_of is None else as_int(best_of, "best_of"),
            variant=variant,
            partners_show=as_bool(partners_show, "partners_show"),
        )
        if fault := self._chiamata_fault() if variant == CHIAMATA else self._classic_fault():
            raise BriscolaError(fault)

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
        if by_points and self.variant == CHIAMATA:
            raise BriscolaError('Chiamata has no reward="points", which would tell who the partner is')
        return by_points

    def _classic_fault(self) -> str | None:
        if self.num_players not in TABLE_SIZES[CLASSIC]:
            hint = ": five play the variant chiamata" if variant_for(self.num_players) == CHIAMATA else ""
            return f"the number of players must be 2 or 4, not {shown(self.num_players)}{hint}"
        if self.best_of not in (None, 1, 3, 5):
            return f"best_of must be 1, 3 or 5, or left out for one deal, not {shown(self.best_of)}"
        if self.partners_show and self.num_players != 4:
            return "partners_show needs a table of four players"
        return None

    def _chiamata_fault(self) -> str | None:
        if self.num_players not in TABLE_SIZES[CHIAMATA]:
            return f"Chiamata is for 5 players, not {shown(self.num_players)}"
        if self.trump_exchange:
            return "Chiamata has no trump_exchange, since no card lies face up"
        if self.best_of is not None:
            return "Chiamata has no best_of: each deal is scored in game points"
        return "Chiamata has no partners_show, since the partner is a secret" if self.partners_show else None

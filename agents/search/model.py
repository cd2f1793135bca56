"""What a game offers the search, which is written once for all of them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from briscola_env.agents.search.analysis import Unit
from briscola_env.agents.search.evaluator import Evaluator
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.game import read
from briscola_env.game.view import View

ALL_TRICKS = 20


class Plan(NamedTuple):
    """How a stage of the hand is searched."""

    players: int
    from_card: int
    """It serves once this many cards lie in finished tricks."""
    rounds: tuple[int, ...]
    """The worlds played by the end of each round, as multiples of the effort."""
    tricks_ahead: int
    """Counting the one on the table. After them the critic values the world."""
    widest_logit_gap: float
    """An action that the network likes still less than its favourite is not considered."""
    evidence: float
    """The standard errors by which another action must beat the network's choice."""
    least_gain: float = 0
    """And by this much more, for the critic's own error, which more worlds do not lessen."""
    most_rivals: int = 7
    """To the network's choice. They are those that it likes best."""


@dataclass(frozen=True)
class Settings(ABC):
    """The search's tuning. A released version's never changes."""

    plans: tuple[Plan, ...]
    hopeless: float
    """The standard errors by which an action must trail to be dropped after a round."""
    settled: float
    """The standard errors by which one must lead all others to end the search."""
    masked: bool
    """Whether it rules out the cards that are never right, even if its network does not."""

    def plan_for(self, view: Ints) -> Plan:
        players = int(read.players(view))
        cards = int(read.tricks(view)) * players
        return [plan for plan in self.plans if plan.players == players and plan.from_card <= cards][-1]

    @abstractmethod
    def model(self, evaluator: Evaluator) -> "Model": ...


class Model(ABC):
    """A table's belief and playouts. Values are in its `unit`, and a world is a state, perhaps with more."""

    unit: Unit
    settings: Settings

    @abstractmethod
    def worlds(self, view: Ints, seat: int, number: int, seed: int) -> Ints:
        """Deals that give the seat this view, as likely as it believes them, in random order."""

    @abstractmethod
    def play_out(self, worlds: Ints, actions: Ints, until_tricks: Ints, seats: Ints) -> Floats:
        """Each world's value for its seat, after its action. It plays on in `worlds` itself."""

    @abstractmethod
    def outlook(self, states: Ints, until_tricks: Ints, seats: Ints) -> Floats:
        """The same with no action given, and with the network in every seat."""

    def solved(self, view: Ints) -> dict[int, float] | None:
        """Every legal action's exact value, the best first, if they need no search."""
        return None

    def is_decided(self, view: Ints) -> bool:
        """Whether the result is already known."""
        return False

    def is_searched_alone(self, view: Ints) -> bool:
        """Whether its playouts depend on which others share their batch."""
        return False

    def partner_chances(self, view: View, holders: dict[int, tuple[float, ...]]) -> tuple[float, ...] | None:
        """Where a partner is a secret."""
        return None

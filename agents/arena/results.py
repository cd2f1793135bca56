"""What a duel comes to."""

from dataclasses import asdict, dataclass, field
from typing import Any

from briscola_env.agents.arena.intervals import Interval, Scores


@dataclass(frozen=True)
class Result:
    """How `agent` did. With `best_of`, the counts and the lead are of matches instead of hands."""

    agent: str
    opponent: str
    partner: str | None
    num_players: int
    trump_exchange: bool
    best_of: int | None
    seed: int
    hands: int
    wins: int
    draws: int
    losses: int
    score: float
    """From 0 to 1; a draw counts as half a win."""
    interval: Interval
    """The score's 95% interval, over the deals."""
    mean_lead: float
    """Card points taken less the opponent's."""
    scores: Scores = field(repr=False, compare=False)
    """The score of each deal, in order."""
    versions: dict[str, str | None] = field(default_factory=dict, hash=False)
    """For "agent", "opponent" and "partner": its pinned spec, such as "expert-v1", if it is built in."""
    partial: bool = False
    """Whether it was stopped early. `hands` then counts those that were finished."""
    variant: str = "classic"
    partners_show: bool = False

    @property
    def team(self) -> str:
        return f"{self.agent} with {self.partner}" if self.partner else self.agent

    @property
    def units(self) -> str:
        return "matches" if self.best_of else "hands"

    def to_dict(self) -> dict[str, Any]:
        """The figures as JSON data, without `scores`."""
        figures = {key: value for key, value in asdict(self).items() if key != "scores"}
        return figures | {"interval": list(self.interval)}

    def __str__(self) -> str:
        low, high = self.interval
        mark = "partial: " if self.partial else ""
        return (
            f"{mark}{self.team} against {self.opponent}: {self.score:.1%} "
            f"(95% interval {low:.1%} to {high:.1%})\n"
            f"{self.wins:,} wins, {self.draws:,} draws, {self.losses:,} losses in {self.hands:,} "
            f"{self.units}; {self.mean_lead:+.1f} points a {'match' if self.best_of else 'hand'}"
        )


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in the arena. `results` has the duels that were finished, and last any that was begun."""

    def __init__(self, results: list[Result]) -> None:
        super().__init__()
        self.results = results

"""What a duel comes to."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from briscola_env.agents.arena.intervals import Interval, Scores
from briscola_env.agents.arena.variants import SCORINGS, Scoring
from briscola_env.game.variants import CLASSIC


class Role(NamedTuple):
    """How often the agent was caller, say, and how it did then."""

    hands: int
    share: float
    score: float | None
    """None if it never was."""


@dataclass(frozen=True)
class Result:
    """How `agent` did. With `best_of`, the counts and the lead are of matches instead of hands."""

    agent: str
    opponent: str
    partner: str | None
    """For a pool, this and `opponent` are "a or b"."""
    num_players: int
    trump_exchange: bool
    best_of: int | None
    seed: int
    hands: int
    wins: int
    draws: int
    losses: int
    score: float
    """From 0 to 1, with a draw as half a win. In Chiamata, game points a hand."""
    interval: Interval
    """The score's 95% interval, over the deals."""
    mean_lead: float | None
    """Card points taken less the opponent's. None in Chiamata."""
    scores: Scores = field(repr=False, compare=False)
    """The score of each deal, in order."""
    versions: dict[str, str | None] = field(default_factory=dict, hash=False)
    """For "agent", "opponent" and "partner": its pinned spec, such as "expert-v1", if it is built in."""
    partial: bool = False
    """Whether it was stopped early. `hands` then counts those that were finished."""
    variant: str = CLASSIC
    partners_show: bool = False
    on_illegal: str = "raise"
    illegal: int = 0
    """The bad answers that were forfeits, or were replaced."""
    illegal_by: dict[str, int] = field(default_factory=dict, hash=False)
    """Whose they were: the "agent"'s, the "opponent"'s or the "partner"'s."""
    by_partner: dict[str, "Result"] = field(default_factory=dict, repr=False, compare=False)
    """For each partner that was drawn, the result of its deals."""
    roles: dict[str, Role] = field(default_factory=dict, hash=False)
    """In Chiamata: as "caller", as "partner" and as "defender"."""
    thrown_in: int = 0
    """In Chiamata, the hands in which all five passed."""
    by_opponent: dict[str, "Result"] = field(default_factory=dict, repr=False, compare=False)
    """As `by_partner`, for a pool of opponents in the classic game."""

    @property
    def team(self) -> str:
        return f"{self.agent} with {self.partner}" if self.partner else self.agent

    @property
    def units(self) -> str:
        return "matches" if self.best_of else "hands"

    @property
    def scoring(self) -> Scoring:
        return SCORINGS[self.variant]

    @property
    def _pool(self) -> dict[str, "Result"]:
        return {} if self.partner in self.by_partner else self.by_partner

    def to_dict(self) -> dict[str, Any]:
        """The figures as JSON data, without `scores` and what does not apply to this duel."""
        figures = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "scores"}
        figures |= {
            "interval": list(self.interval),
            "versions": dict(self.versions),
            "illegal_by": dict(self.illegal_by),
            "by_partner": {name: result.to_dict() for name, result in self._pool.items()},
            "by_opponent": {name: result.to_dict() for name, result in self.by_opponent.items()},
            "roles": {name: role._asdict() for name, role in self.roles.items()},
        }
        applies = {
            "mean_lead": self.mean_lead is not None,
            "partners_show": self.partners_show,
            "by_partner": self._pool,
            "by_opponent": self.by_opponent,
            **dict.fromkeys(("variant", "roles", "thrown_in"), self.roles),
            **dict.fromkeys(("on_illegal", "illegal", "illegal_by"), self.illegal_by),
        }
        return {key: value for key, value in figures.items() if applies.get(key, True)}

    def __str__(self) -> str:
        mark, in_words = "partial: " if self.partial else "", self.scoring.in_words
        lines = [
            f"{mark}{self.team} against {self.opponent}: {in_words(self.score, self.interval)}",
            self._counts(),
        ]
        for name, role in self.roles.items():
            score = "" if role.score is None else f": {role.score:{self.scoring.score_format}}"
            lines.append(f"  as {name}, in {role.share:.1%} of the hands{score}")
        for side, pool in (("against", self.by_opponent), ("with", self._pool)):
            for name, own in pool.items():
                score = in_words(own.score, own.interval)
                lines.append(f"  {side} {name}, in {own.hands:,} {self.units}: {score}")
        if self.illegal_by:
            whose = ", ".join(f"{count:,} by the {role}" for role, count in self.illegal_by.items() if count)
            lines.append(f"illegal answers (on_illegal={self.on_illegal}): {whose or 'none'}")
        return "\n".join(lines)

    def _counts(self) -> str:
        losses = f"{self.losses:,} losses in {self.hands:,} {self.units}"
        if self.mean_lead is None:
            return f"{self.wins:,} wins, {self.thrown_in:,} thrown in, {losses}"
        lead = f"{self.mean_lead:+.1f} points a {'match' if self.best_of else 'hand'}"
        return f"{self.wins:,} wins, {self.draws:,} draws, {losses}; {lead}"

"""What Expert makes of a view, in either game."""

from dataclasses import dataclass, field
from typing import Any, Literal

from briscola_env.game.cards import ACTION_TEXTS

Unit = Literal["chance", "game points"]


@dataclass(frozen=True)
class Analysis:
    """No action has a higher value than `action`."""

    action: int | None
    """What Expert plays. None for a seat that is not on turn."""
    values: dict[int, float]
    """For every legal action, what the seat can expect after it."""
    margins: dict[int, float]
    """For every legal action, the 95% half-width of its difference in value from `action`."""
    holders: dict[int, tuple[float, ...]] = field(default_factory=dict)
    """For each unseen card, the chance that each seat holds it. The rest is the stock's."""
    partner_chances: tuple[float, ...] | None = None
    """Once a card is called: by seat, the chance that it was dealt that card."""
    unit: Unit = "chance"
    """Of the values. In a chance of winning the hand, a draw counts as half."""

    @property
    def chances(self) -> dict[int, float]:
        """The values, where they are chances."""
        if self.unit != "chance":
            raise AttributeError(f"this analysis has values in {self.unit}, and no chances")
        return self.values

    def to_dict(self) -> dict[str, Any]:
        """As `/api/move` answers."""
        values = {ACTION_TEXTS[action]: round(value, 4) for action, value in self.values.items()}
        move = None if self.action is None else ACTION_TEXTS[self.action]
        answer: dict[str, Any] = {"action": self.action, "move": move, "values": values}
        if self.unit == "chance":
            answer["chances"] = dict(values)
        if self.partner_chances is not None:
            answer["partner_chances"] = [round(chance, 4) for chance in self.partner_chances]
        return answer

"""What a game supplies to the table, the coach and the terminal. `variants.py` has each game's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from briscola_env.app.coach.coach import Coach
from briscola_env.app.table.table import AnyTable
from briscola_env.app.terminal.printing import Printer
from briscola_env.game.view import View


@dataclass(frozen=True)
class Description:
    table: type[AnyTable]
    best_of: int | None
    """A match's default length, if the game's own rules know matches."""
    hint: Callable[[Coach, View], dict[str, Any]]
    review: Callable[..., Any]
    """Takes the options, a deal, a seat, the coach, and the moves that were not the seat's own."""
    given_away: Callable[..., float] | None
    """Takes the same, and gives the review's `given_away` alone, if it has one."""
    terminal: Callable[..., Any]
    print_review: Callable[[Printer, int, Any], None]
    print_replay: Callable[[Printer, Any], None]
    why_no_onnx: str | None

"""The render modes."""

from typing import Any

import gymnasium

from briscola_env.envs.render.picture import Image, draw
from briscola_env.envs.render.sketch import Contract, Sketch, Stock
from briscola_env.envs.variants import ADAPTERS
from briscola_env.formats.inputs import as_bool, as_choice
from briscola_env.game import read
from briscola_env.game.cards import ACTION_TEXTS, SUITS
from briscola_env.game.variants import variant_for

RENDER_MODES = ("ansi", "human", "rgb_array")
RENDER_METADATA: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 2}

_GAP = "   "

Frame = str | Image | None


class Renderer:
    def __init__(self, mode: str | None, show_hidden: bool) -> None:
        self._mode = None if mode is None else as_choice(mode, "render_mode", RENDER_MODES)
        self._show_hidden = as_bool(show_hidden, "render_hidden")

    def render(self, state: list[int], seat: int) -> Frame:
        """The table as `seat` sees it: returned as text or as a picture, or printed for "human"."""
        sketch = ADAPTERS[variant_for(read.players(state))].sketch(state, seat, self._show_hidden)
        if self._mode == "rgb_array":
            return draw(sketch)
        if self._mode == "ansi":
            return _as_text(sketch)
        if self._mode == "human":
            print(_as_text(sketch), end="\n\n")
        else:
            gymnasium.logger.warn("render() does nothing unless the environment is made with a render_mode")
        return None


def _as_text(sketch: Sketch) -> str:
    lines = [_heading(sketch.centre)]
    for number, seat in enumerate(sketch.seats):
        hand = " ".join(_card(card, "??") for card in seat.hand).ljust(3 * sketch.hand_size - 1)
        columns = [
            f"{'>' if seat.on_turn else ' '} player_{number}",
            hand,
            f"table {_card(seat.on_table, '--')}",
        ]
        columns += [f"last trick {_card(seat.last_trick, '--')}", f"points {seat.points}", *seat.notes]
        lines.append(_GAP.join(columns))
    return "\n".join(lines)


def _heading(centre: Stock | Contract) -> str:
    if isinstance(centre, Stock):
        parts = [
            f"trump {SUITS[centre.trump]}",
            f"face up {_card(centre.face_up, '--')}",
            f"stock {centre.size}",
        ]
    else:
        parts = [centre.phase]
        if centre.called is not None:
            parts = [f"trump {SUITS[centre.called // 10]}", f"called {ACTION_TEXTS[centre.called]}"]
        if centre.target:
            parts.append(f"target {centre.target}")
    return _GAP.join(parts)


def _card(card: int | None, otherwise: str) -> str:
    return otherwise if card is None else ACTION_TEXTS[card]

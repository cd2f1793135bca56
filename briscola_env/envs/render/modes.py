"""The render modes."""

from typing import Any

import gymnasium

from briscola_env.envs.render.picture import Image, draw
from briscola_env.envs.render.sketch import Sketch, sketch_of
from briscola_env.formats.inputs import as_bool, as_choice
from briscola_env.game.cards import ACTION_TEXTS, SUITS

RENDER_MODES = ("ansi", "human", "rgb_array")
RENDER_METADATA: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 2}

Frame = str | Image | None


class Renderer:
    def __init__(self, mode: str | None, show_hidden: bool) -> None:
        self._mode = None if mode is None else as_choice(mode, "render_mode", RENDER_MODES)
        self._show_hidden = as_bool(show_hidden, "render_hidden")

    def render(self, state: list[int], seat: int) -> Frame:
        """The table as `seat` sees it: returned as text or as a picture, or printed for "human"."""
        sketch = sketch_of(state, seat, self._show_hidden)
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
    lines = [
        f"trump {SUITS[sketch.trump]}   face up {_card(sketch.face_up, '--')}   stock {sketch.stock_size}"
    ]
    for number, seat in enumerate(sketch.seats):
        hand = " ".join(_card(card, "??") for card in seat.hand)
        lines.append(
            f"{'>' if seat.on_turn else ' '} player_{number}   {hand:8}   table {_card(seat.on_table, '--')}"
            f"   last trick {_card(seat.last_trick, '--')}   points {seat.points}"
            + ("" if seat.wins is None else f"   hands won {seat.wins}")
        )
    return "\n".join(lines)


def _card(card: int | None, otherwise: str) -> str:
    return otherwise if card is None else ACTION_TEXTS[card]

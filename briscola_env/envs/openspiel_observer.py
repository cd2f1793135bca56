"""What a seat of `python_briscola` knows, as OpenSpiel's strings and tensors."""

from typing import Any

import numpy as np

from briscola_env.encoding import v1
from briscola_env.encoding.arrays import Unpacker
from briscola_env.encoding.suits import REAL_SUITS
from briscola_env.game import rules
from briscola_env.game.cards import NUM_ACTIONS, NUM_CARDS, texts


class Observer:
    """Encoding 1 with real suits. For perfect recall it adds when each action was made and each of the
    seat's cards drawn, from 1/42 for the first, with 0 for never."""

    def __init__(self, players: int, perfect_recall: bool) -> None:
        self._recalls, self._words = perfect_recall, v1.observation_words(players)
        self._unpacker = Unpacker(self._words)
        sizes = {"observation": self._words * v1.WORD_BITS}
        if perfect_recall:
            sizes |= {"seat": players, "dealer": players, "turned_up": NUM_CARDS}
            sizes |= {"moved_at": NUM_ACTIONS, "drawn_at": NUM_CARDS}
        self.tensor = np.zeros(sum(sizes.values()), np.float32)
        self.dict = dict(zip(sizes, np.split(self.tensor, np.cumsum(list(sizes.values()))[:-1]), strict=True))

    def set_from(self, state: Any, player: int) -> None:
        self.tensor.fill(0)
        if (match := state.match) is None:
            return
        words = [0] * self._words
        v1.encode(match.state, player, REAL_SUITS, words)
        self.dict["observation"][:] = self._unpacker.vector(words)
        if self._recalls:
            view = match.view(player)
            self.dict["seat"][player] = self.dict["turned_up"][view.turned_up] = 1
            self.dict["dealer"][rules.offset_from(match.state, player, view.dealer)] = 1
            for name, actions in (("moved_at", view.moves), ("drawn_at", state.drawn[player])):
                self.dict[name][list(actions)] = np.arange(1, len(actions) + 1) / NUM_ACTIONS

    def string_from(self, state: Any, player: int) -> str:
        if (match := state.match) is None:
            return f"seat {player}, dealing"
        view = match.view(player)
        parts = {"turned up": [view.turned_up], "hand": view.hand, "moves": view.moves}
        if self._recalls:
            parts["drawn"] = list(state.drawn[player])
        cards = (f"{name} {' '.join(texts(actions))}" for name, actions in parts.items())
        return ", ".join([f"seat {player}", f"dealer {view.dealer}", *cards])

"""What a seat knows, as OpenSpiel's strings and tensors."""

from typing import Any

import numpy as np

from briscola_env.encoding.arrays import Unpacker
from briscola_env.encoding.suits import REAL_SUITS
from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.encoding.variants import ENCODINGS, observation_size
from briscola_env.envs.variants import ADAPTERS
from briscola_env.game import rules
from briscola_env.game.cards import NUM_CARDS, texts
from briscola_env.game.options import Options
from briscola_env.game.variants import GAMES


class Observer:
    """Our observation with real suits. For perfect recall it adds when each action was made and each of
    the seat's cards drawn, as a share of the longest hand, with 0 for never.

    Only a pass is made twice. It has the last one's time, and the others fill the gaps between the bids.
    """

    def __init__(self, table: Options, perfect_recall: bool) -> None:
        self._table, self._recalls, players = table, perfect_recall, table.num_players
        self._has_stock = ADAPTERS[table.variant].has_stock
        self._words = observation_size(table) // WORD_BITS
        self._unpacker = Unpacker(self._words)
        sizes = {"observation": observation_size(table)}
        if perfect_recall:
            sizes |= {"seat": players, "dealer": players, "turned_up": NUM_CARDS * self._has_stock}
            sizes |= {"moved_at": GAMES[players].NUM_ACTIONS, "drawn_at": NUM_CARDS * self._has_stock}
        self.tensor = np.zeros(sum(sizes.values()), np.float32)
        parts = np.split(self.tensor, np.cumsum(list(sizes.values()))[:-1])
        self.dict = {name: part for name, part in zip(sizes, parts, strict=True) if len(part)}

    def set_from(self, state: Any, player: int) -> None:
        self.tensor.fill(0)
        if (match := state.match) is None:
            return
        words, players = [0] * self._words, self._table.num_players
        ENCODINGS[players].encode(match.state, player, REAL_SUITS, words)
        if self._table.partners_show:
            words[-1] = rules.partners_cards(match.state, player)
        self.dict["observation"][:] = self._unpacker.vector(words)
        if self._recalls:
            view = match.view(player)
            self.dict["seat"][player] = self.dict["dealer"][(view.dealer - player) % players] = 1
            if self._has_stock:
                self.dict["turned_up"][view.turned_up] = 1
            for name, actions in (("moved_at", view.moves), ("drawn_at", state.drawn[player])):
                for time, action in enumerate(actions, 1):
                    self.dict[name][action] = time / GAMES[players].LONGEST_HAND

    def string_from(self, state: Any, player: int) -> str:
        if (match := state.match) is None:
            return f"seat {player}, dealing"
        view = match.view(player)
        parts = {
            "turned up": [view.turned_up] if self._has_stock else None,
            "hand": view.hand,
            "partner's hand": view.partner_hand,
            "moves": view.moves,
            "drawn": list(state.drawn[player]) if self._recalls and self._has_stock else None,
        }
        cards = (
            f"{name} {' '.join(texts(actions))}" for name, actions in parts.items() if actions is not None
        )
        return ", ".join([f"seat {player}", f"dealer {view.dealer}", *cards])

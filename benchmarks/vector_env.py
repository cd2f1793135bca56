"""The vector environment against OpenSpiel's hearts, each building an observation and a mask a step."""

import random

import numpy as np
import pyspiel
from learner import random_play
from open_spiel.python.observation import make_observation
from timing import Work, compare


def hearts(fresh_arrays: bool) -> Work:
    """OpenSpiel overwrites one buffer and gives its mask as a list; `fresh_arrays` does as ours does."""
    game, rng = pyspiel.load_game("hearts"), random.Random(0)
    observation = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))

    def one_hand() -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                observation.set_from(state, state.current_player())
                mask = state.legal_actions_mask()
                if fresh_arrays:
                    observation.tensor.copy(), np.array(mask, np.int8)
                moves += 1
            state.apply_action(rng.choice(state.legal_actions()))
        return moves

    return one_hand


if __name__ == "__main__":
    works = {
        "Briscola-v0, 1,024 hands": random_play(1024),
        "hearts, fresh arrays": hearts(fresh_arrays=True),
        "hearts, one buffer and a list": hearts(fresh_arrays=False),
    }
    compare(works, "moves")

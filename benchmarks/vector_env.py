"""The vector environment against OpenSpiel's hearts, each building an observation and a mask a step."""

import random

import pyspiel
from learner import random_play
from open_spiel.python.observation import make_observation
from timing import Work, compare


def hearts() -> Work:
    """At its quickest: it overwrites one buffer, and leaves its mask as a list."""
    game, rng = pyspiel.load_game("hearts"), random.Random(0)
    observation = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))

    def one_hand() -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                observation.set_from(state, state.current_player())
                state.legal_actions_mask()
                moves += 1
            state.apply_action(rng.choice(state.legal_actions()))
        return moves

    return one_hand


if __name__ == "__main__":
    compare({"Briscola-v0, 1,024 hands": random_play(1024), "hearts": hearts()}, "moves")

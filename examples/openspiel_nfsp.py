"""OpenSpiel's NFSP learns by self-play, and its average policy is scored in the arena."""

import argparse

import numpy as np
import pyspiel
import torch
from open_spiel.python import rl_environment
from open_spiel.python.pytorch import nfsp

from briscola_env.agents import evaluate
from briscola_env.envs.openspiel import as_agent

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=80_000)
parser.add_argument("--hands", type=int, default=2000, help="to score it on")
arguments = parser.parse_args()

torch.set_num_threads(1)
game = pyspiel.load_game("python_briscola")
env = rl_environment.Environment(game, chance_event_sampler=rl_environment.ChanceEventSampler(seed=0))
learners = [
    nfsp.NFSP(
        seat,
        game.information_state_tensor_size(),
        game.num_distinct_actions(),
        hidden_layers_sizes=[64],
        reservoir_buffer_capacity=50_000,
        anticipatory_param=0.5,
        optimizer_str="adam",
        rl_learning_rate=0.001,
        sl_learning_rate=0.001,
        learn_every=16,
        replay_buffer_capacity=50_000,
        update_target_network_every=200,
        epsilon_decay_duration=arguments.steps // 8,
        seed=seat,
    )
    for seat in range(2)
]

for _ in range(arguments.steps // 40):
    time_step = env.reset()
    while not time_step.last():
        mover = learners[time_step.observations["current_player"]]
        time_step = env.step([mover.step(time_step).action])
    for learner in learners:
        learner.step(time_step)


class AveragePolicy(pyspiel.Bot):
    def step(self, state):
        env.set_state(state)
        learner = learners[state.current_player()]
        with learner.temp_mode_as(nfsp.MODE.AVERAGE_POLICY):
            return np.argmax(learner.step(env.get_time_step(), is_evaluation=True).probs)


print(evaluate(as_agent(AveragePolicy(), seed=0), against="random", hands=arguments.hands))

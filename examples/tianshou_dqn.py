"""Tianshou: masked DQN against random play.

Use this single-agent environment. Tianshou's multi-agent training is wrong for Briscola's turn
order: see docs/libraries.md.
"""

import argparse

import gymnasium
import numpy as np
import torch
from gymnasium.spaces import Dict
from gymnasium.wrappers import TransformObservation
from tianshou.algorithm.modelfree.dqn import DQN, DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Batch, Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OffPolicyTrainerParams
from tianshou.utils.net.common import Net

from briscola_env import policy_agent
from briscola_env.agents import evaluate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=64_000)
steps = parser.parse_args().steps


def renamed(observation):
    """Tianshou applies a mask only under these keys."""
    return {"obs": observation["observation"], "mask": observation["action_mask"]}


def make_env():
    env = gymnasium.make("Briscola-v0", opponent="random", reward="points")
    return TransformObservation(env, renamed, Dict(renamed(env.observation_space)))


torch.manual_seed(0)
np.random.seed(0)  # noqa: NPY002 (Tianshou explores with the global generator)
envs = DummyVectorEnv([make_env] * 16)
envs.seed(0)
env = make_env()
network = Net(state_shape=env.observation_space["obs"].shape, action_shape=42, hidden_sizes=[128])
policy = DiscreteQLearningPolicy(model=network, action_space=env.action_space, eps_training=0.2)
dqn = DQN(policy=policy, optim=AdamOptimizerFactory(lr=3e-4), gamma=0.9, target_update_freq=100)
dqn.run_training(
    OffPolicyTrainerParams(
        training_collector=Collector(
            dqn, envs, VectorReplayBuffer(50_000, len(envs)), exploration_noise=True
        ),
        max_epochs=1,
        epoch_num_steps=steps,
        collection_step_num_env_steps=320,
        update_step_num_gradient_steps_per_sample=0.05,
        batch_size=128,
        show_progress=False,
    )
)


@torch.no_grad()
def best_actions(observations, masks):
    return policy(Batch(obs=renamed(observations), info={})).act


print(evaluate(policy_agent(best_actions, batched=True), against="random", hands=10_000))

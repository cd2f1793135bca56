"""Stable-Baselines3: MaskablePPO, with every setting at its default, against random play."""

import argparse

from sb3_contrib import MaskablePPO

from briscola_env import policy_agent
from briscola_env.agents import evaluate
from briscola_env.envs.sb3 import BriscolaVecEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=300_000)
steps = parser.parse_args().steps

env = BriscolaVecEnv("Briscola-v0", num_envs=8, opponent="random")
model = MaskablePPO("MultiInputPolicy", env, seed=0).learn(steps)


def policy(observations, masks):
    return model.predict(observations, action_masks=masks, deterministic=True)[0]


print(evaluate(policy_agent(policy, batched=True), against="random", hands=10_000))

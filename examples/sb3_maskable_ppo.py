"""Stable-Baselines3: MaskablePPO, with every setting at its default, against random play."""

import argparse

from sb3_contrib import MaskablePPO

from briscola_env import policy_agent
from briscola_env.agents import evaluate
from briscola_env.envs.sb3 import BriscolaVecEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=300_000)
parser.add_argument("--variant", choices=["classic", "chiamata"], default="classic")
arguments = parser.parse_args()

env_id = "Chiamata-v0" if arguments.variant == "chiamata" else "Briscola-v0"
model = MaskablePPO("MultiInputPolicy", BriscolaVecEnv(env_id, num_envs=8, opponent="random"), seed=0)


def policy(observations, masks):
    return model.predict(observations, action_masks=masks, deterministic=True)[0]


def report(name):
    agent = policy_agent(policy, env_id, batched=True, name=name)
    print(evaluate(agent, against="random", hands=10_000, variant=arguments.variant))


report("untrained")
model.learn(arguments.steps)
report("policy")

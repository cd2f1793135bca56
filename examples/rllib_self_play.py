"""RLlib: multi-agent PPO on the PettingZoo environment, with one policy shared by every seat.

It drives RLlib's runner and learner inside this process and starts no Ray cluster.
"""

import argparse
import os

os.environ["RAY_ENABLE_AUTO_CONNECT"] = "0"  # read on import: no call may start a cluster unasked

import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.multi_agent_env_runner import MultiAgentEnvRunner
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune.registry import register_env
from torch import nn

import briscola_env
from briscola_env.agents import evaluate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=60_000)
steps = parser.parse_args().steps


class MaskedModule(TorchRLModule, ValueFunctionAPI):
    def setup(self):
        size = self.observation_space["observation"].shape[0]
        self.actor = nn.Sequential(nn.Linear(size, 128), nn.Tanh(), nn.Linear(128, 42))
        self.critic = nn.Sequential(nn.Linear(size, 128), nn.Tanh(), nn.Linear(128, 1))

    def _forward(self, batch, **kwargs):
        logits = self.actor(batch[Columns.OBS]["observation"])
        return {Columns.ACTION_DIST_INPUTS: logits.masked_fill(batch[Columns.OBS]["action_mask"] == 0, -1e9)}

    def compute_values(self, batch, embeddings=None):
        return self.critic(batch[Columns.OBS]["observation"]).squeeze(-1)


register_env("briscola", lambda _: PettingZooEnv(briscola_env.env(reward="points", relabel_suits=True)))
config = (
    PPOConfig()
    .environment("briscola", disable_env_checking=True)  # the check plays an action without the mask
    .env_runners(num_env_runners=0, num_envs_per_env_runner=25, batch_mode="complete_episodes")
    .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
    .rl_module(rl_module_spec=RLModuleSpec(module_class=MaskedModule))
    .training(lr=1e-3, gamma=1.0, lambda_=0.7, entropy_coeff=0.01, use_kl_loss=False)
    .debugging(seed=0)
)
runner = MultiAgentEnvRunner(config)
learner = config.build_learner(spaces=runner.get_spaces())

sampled = 0
while sampled < steps:
    runner.module.set_state(learner.module.get_state())
    episodes = runner.sample(num_episodes=50)
    sampled += sum(len(episode) for episode in episodes)
    runner.get_metrics()  # also frees the finished episodes
    learner.update(
        episodes=episodes,
        timesteps={"num_env_steps_sampled_lifetime": sampled},
        num_epochs=3,
        minibatch_size=256,
        shuffle_batch_per_epoch=True,
    )


def policy(observations, masks):
    batch = {Columns.OBS: {key: torch.as_tensor(values) for key, values in observations.items()}}
    return learner.module["shared"].forward_inference(batch)[Columns.ACTION_DIST_INPUTS].argmax(-1)


print(evaluate(briscola_env.policy_agent(policy, batched=True), against="random", hands=10_000))

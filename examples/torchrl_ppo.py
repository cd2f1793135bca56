"""TorchRL: masked PPO against random play, on the native vector environment."""

import argparse

import gymnasium
import torch
from tensordict import TensorDict
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import DTypeCastTransform, ExplorationType, GymWrapper, set_exploration_type
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

from briscola_env import policy_agent
from briscola_env.agents import evaluate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=128_000)
steps = parser.parse_args().steps

torch.manual_seed(0)
# TorchRL resets finished rows itself. It refuses next-step autoreset, and probes same-step without the mask.
games = gymnasium.make_vec("Briscola-v0", 128, autoreset_mode="Disabled", opponent="random", reward="points")
env = GymWrapper(games, categorical_action_encoding=True)
env = env.append_transform(DTypeCastTransform(torch.int8, torch.bool, in_keys=["action_mask"]))
env.set_seed(0)

size = games.single_observation_space["observation"].shape[0]
actor = ProbabilisticActor(
    TensorDictModule(MLP(size, 42, num_cells=[128]), in_keys=["observation"], out_keys=["logits"]),
    in_keys={"logits": "logits", "mask": "action_mask"},
    distribution_class=MaskedCategorical,
    return_log_prob=True,
)
critic = ValueOperator(MLP(size, 1, num_cells=[128]), in_keys=["observation"])
advantage = GAE(gamma=1.0, lmbda=0.7, value_network=critic, average_gae=True)
ppo_loss = ClipPPOLoss(actor, critic)
optimizer = torch.optim.Adam(ppo_loss.parameters(), lr=1e-3)

collector = Collector(
    env, actor, frames_per_batch=2560, total_frames=steps, auto_register_policy_transforms=False
)
for rollout in collector:
    with torch.no_grad():
        samples = advantage(rollout).reshape(-1)
    for _ in range(2):
        for indices in torch.randperm(len(samples)).split(256):
            losses = ppo_loss(samples[indices])
            optimizer.zero_grad()
            (losses["loss_objective"] + losses["loss_critic"] + losses["loss_entropy"]).backward()
            optimizer.step()


@torch.no_grad()
def policy(observations, masks):
    inputs = TensorDict(
        observation=observations["observation"], action_mask=masks == 1, batch_size=len(masks)
    )
    with set_exploration_type(ExplorationType.MODE):
        return actor(inputs)["action"]


print(evaluate(policy_agent(policy, batched=True), against="random", hands=10_000))

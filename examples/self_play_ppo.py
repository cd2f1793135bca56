"""Self-play PPO in plain PyTorch: the learner plays a pool of its own recent copies."""

import argparse
import collections
import copy

import gymnasium
import torch
from torch import nn
from torch.distributions import Categorical

from briscola_env import policy_agent
from briscola_env.agents import evaluate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=512_000)
steps = parser.parse_args().steps

GAMES, TRICKS, GAE_LAMBDA, CLIP, ENTROPY_BONUS = 256, 20, 0.7, 0.2, 0.02

torch.manual_seed(0)
envs = gymnasium.make_vec("Briscola-v0", GAMES, autoreset_mode="SameStep", reward="points")
size = envs.single_observation_space["observation"].shape[0]
actor = nn.Sequential(nn.Linear(size, 128), nn.ReLU(), nn.Linear(128, 42))
critic = nn.Sequential(nn.Linear(size, 128), nn.ReLU(), nn.Linear(128, 1), nn.Flatten(-2))
optimizer = torch.optim.Adam([*actor.parameters(), *critic.parameters()], lr=1e-3)


def distribution(network, vectors, masks):
    return Categorical(logits=network(vectors).masked_fill(masks == 0, -1e9))


def frozen_agent():
    network = copy.deepcopy(actor).requires_grad_(False)

    def policy(observations, masks):
        return distribution(
            network, torch.as_tensor(observations["observation"]), torch.as_tensor(masks)
        ).mode

    return policy_agent(policy, batched=True)


@torch.no_grad()
def play_hands(observations):
    """A hand in every game. Without the exchange each takes TRICKS steps, so all of them end together."""
    trail = []
    for _ in range(TRICKS):
        vectors, masks = (torch.as_tensor(observations[key]) for key in ("observation", "action_mask"))
        choices = distribution(actor, vectors, masks)
        actions = choices.sample()
        observations, rewards, *_ = envs.step(actions.numpy())
        trail.append((vectors, masks, actions, choices.log_prob(actions), torch.as_tensor(rewards).float()))
    vectors, masks, actions, log_probs, rewards = map(torch.stack, zip(*trail, strict=True))

    values, advantages = critic(vectors), torch.zeros_like(rewards)
    next_value = advantage = 0
    for trick in reversed(range(TRICKS)):
        advantage = rewards[trick] + next_value - values[trick] + GAE_LAMBDA * advantage
        advantages[trick], next_value = advantage, values[trick]
    samples = (vectors, masks, actions, log_probs, advantages / advantages.std(), advantages + values)
    return observations, [column.flatten(0, 1) for column in samples]


def learn(vectors, masks, actions, old_log_probs, advantages, returns):
    choices = distribution(actor, vectors, masks)
    ratios = (choices.log_prob(actions) - old_log_probs).exp()
    gain = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
    loss = (critic(vectors) - returns) ** 2 - gain - ENTROPY_BONUS * choices.entropy()
    optimizer.zero_grad()
    loss.mean().backward()
    optimizer.step()


pool = collections.deque([frozen_agent()], maxlen=4)
envs.set_opponent(pool)
observations, _ = envs.reset(seed=0)
for update in range(1, steps // (GAMES * TRICKS) + 1):
    observations, samples = play_hands(observations)
    for _ in range(2):
        for indices in torch.randperm(GAMES * TRICKS).split(512):
            learn(*(column[indices] for column in samples))
    if update % 5 == 0:
        pool.append(frozen_agent())
        envs.set_opponent(pool)

print(evaluate(frozen_agent(), against="random", hands=10_000))

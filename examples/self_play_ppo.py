"""Self-play PPO in plain PyTorch on `GameBatch`. One network plays every seat, and learns from all."""

import argparse

import torch
from torch import nn
from torch.distributions import Categorical

from briscola_env import GameBatch, policy_agent
from briscola_env.agents import evaluate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=4_000_000)
parser.add_argument("--players", type=int, default=2)
arguments = parser.parse_args()

GAMES, MOVES, WIDTH = 512, 40, 128  # without the exchange, every hand is 40 moves long
GAE_LAMBDA, CLIP, ENTROPY_BONUS, LEARNING_RATE = 0.7, 0.2, 0.02, 2e-3


def network(inputs, outputs):
    layers = nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU()
    return nn.Sequential(*layers, nn.Linear(WIDTH, outputs))


torch.manual_seed(0)
torch.set_num_threads(1)
games = GameBatch(GAMES, arguments.players, seed=0, reward="points", autoreset=True)
actor = network(games.observe()["observation"].shape[1], 42)
critic = network(games.state().shape[1], 1)  # only training needs it, so it may see the hidden cards
optimizer = torch.optim.Adam([*actor.parameters(), *critic.parameters()], fused=True)


def policy(observations, masks):
    logits = actor(torch.as_tensor(observations)).masked_fill(torch.as_tensor(masks) == 0, -1e9)
    return Categorical(logits=logits, validate_args=False)


@torch.no_grad()
def play_hands():
    """A whole hand in every game, as one sample for each move."""
    trail = []
    for _ in range(MOVES):
        seen, states, seats = games.observe(), games.state(), games.turn
        choices = policy(seen["observation"], seen["action_mask"])
        actions = choices.sample()
        rewards = games.step(actions.numpy())
        move = seen["observation"], seen["action_mask"], states, actions, choices.log_prob(actions)
        trail.append([torch.as_tensor(part) for part in (*move, seats, rewards[:, 0])])
    *samples, seats, rewards = map(torch.stack, zip(*trail, strict=True))

    # Turns do not alternate. So reckon everything for seat 0's side, and then sign it for the mover.
    signs = 1 - 2 * (seats % 2)
    values, advantages = signs * critic(samples[2]).squeeze(-1), torch.zeros_like(rewards)
    next_value = advantage = 0
    for move in reversed(range(MOVES)):
        advantage = rewards[move] + next_value - values[move] + GAE_LAMBDA * advantage
        advantages[move], next_value = advantage, values[move]
    samples += [signs * advantages / advantages.std(), signs * (advantages + values)]
    return [column.flatten(0, 1) for column in samples]


def learn(observations, masks, states, actions, old_log_probs, advantages, returns):
    choices = policy(observations, masks)
    ratios = (choices.log_prob(actions) - old_log_probs).exp()
    gain = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
    loss = (critic(states).squeeze(-1) - returns) ** 2 - gain - ENTROPY_BONUS * choices.entropy()
    optimizer.zero_grad()
    loss.mean().backward()
    optimizer.step()


rounds = arguments.steps // (GAMES * MOVES)
for done in range(rounds):
    optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - done / rounds)
    samples = play_hands()
    for indices in torch.randperm(GAMES * MOVES).split(1024):
        learn(*(column[indices] for column in samples))

agent = policy_agent(lambda seen, masks: policy(seen["observation"], masks).mode, batched=True)
for opponent in ("random", "heuristic"):
    print(evaluate(agent, against=opponent, hands=10_000, num_players=arguments.players, seed=1))

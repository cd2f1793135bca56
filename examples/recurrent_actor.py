"""An actor that reads the order of play: a GRU over the tricks, beside the observation.

briscola train --players 4 --actor examples.recurrent_actor:RecurrentActor --out runs/recurrent
briscola arena runs/recurrent/policy.safetensors:actor=examples.recurrent_actor:RecurrentActor heuristic \
    --players 4
"""

import torch
from torch import nn

from briscola_env import observation_layout

CARDS, ACTIONS = 40, 42


class RecurrentActor(nn.Module):
    """Without its memory, this is the built-in network."""

    def __init__(self, num_players, width=256, memory=64, features=16):
        super().__init__()
        self.players = num_players
        observed = max(field.stop for field in observation_layout(num_players).values())
        self.card = nn.Embedding(1 + CARDS, features, padding_idx=0)
        self.seat = nn.Embedding(1 + num_players, features, padding_idx=0)
        self.gru = nn.GRU(num_players * features, memory, batch_first=True)
        self.from_observation = nn.Linear(observed, width)
        self.from_memory = nn.Linear(memory, width, bias=False)
        self.hidden = nn.Linear(width, width)
        self.head = nn.Linear(width, ACTIONS)
        with torch.no_grad():  # start with an even policy
            self.head.weight.mul_(0.05)
            self.head.bias.zero_()

    def forward(self, observation, history):
        stream = (self.from_observation(observation) + self.from_memory(self.remember(history))).relu()
        return self.head(stream + self.hidden(stream).relu())

    def remember(self, history):
        """The GRU's state after it has read every trick so far, the one on the table included."""
        rows = torch.arange(len(history), device=history.device)
        is_card = (history[..., 0] >= 0) & (history[..., 0] < CARDS)
        # Close the gaps that exchanges leave, so that the cards fall into tricks.
        cards_first = (~is_card).argsort(dim=1, stable=True)[:, :CARDS]
        moves = ((history + 1) * is_card[..., None])[rows[:, None], cards_first]
        features = self.card(moves[..., 0]) + self.seat(moves[..., 1])
        tricks = features.view(len(history), CARDS // self.players, -1)
        current = is_card.sum(dim=1) // self.players
        states, _ = self.gru(tricks[:, : current.max() + 1])
        return states[rows, current]

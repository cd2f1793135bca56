"""The classes of the stored custom checkpoints. Their names, their weights' names and their sums stay."""

from torch import nn

from briscola_env import observation_layout


class Stored(nn.Module):
    def __init__(self, num_players):
        super().__init__()
        size = max(field.stop for field in observation_layout(num_players).values())
        self.read = nn.Linear(size, 4)
        self.action, self.seat, self.place = nn.Embedding(43, 4), nn.Embedding(5, 4), nn.Embedding(5, 4)
        self.head = nn.Sequential(nn.BatchNorm1d(4), nn.Linear(4, 8), nn.Tanh(), nn.Linear(8, 42))

    def forward(self, observation, history):
        action, seat, place = (history + 1).unbind(-1)
        moves = (self.action(action) * self.seat(seat) * self.place(place)).mean(1)
        return self.head(self.read(observation) + moves)


class StoredChiamata(nn.Module):
    def __init__(self, num_players):
        super().__init__()
        self.read, self.head = nn.LazyLinear(4, bias=False), nn.Linear(4, 116, bias=False)

    def forward(self, observation, history):
        return self.head(self.read(observation).tanh())

"""Telling from an observation how its suits are named: a network knows only the naming that it learnt."""

import functools
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from briscola_env.encoding.variants import observation_layout
from briscola_env.formats.errors import BriscolaError
from briscola_env.game.cards import FIRST_CALL, NUM_CARDS, RANK_POINTS
from briscola_env.train.model import MlpActor

_SUITS, _RANKS = 4, len(RANK_POINTS)
_layout = functools.cache(observation_layout)


class SortingActor(MlpActor):
    """The built-in actor, for observations with their suits named in any way. It answers in the same names.

    Its layers read the observation as `relabel_suits=True` gives it.
    """

    masked = False
    """Whether its checkpoint plays with the rules' mask. The logits lack it, but saving keeps it."""

    def forward(self, observation: Tensor, history: Tensor | None = None) -> Tensor:
        layout = _layout(self.players)
        order = _sorted_suits(observation, layout, self.players)
        fields = [(layout["trump"], 1), (slice(layout["hand"].start, None), _RANKS)]
        if lengths := layout.get("suit_lengths"):
            fields.append((lengths, (lengths.stop - lengths.start) // _SUITS))
        logits = super().forward(_reordered(observation, order, fields))
        calls = [(slice(FIRST_CALL, None), 1)] if logits.shape[-1] > FIRST_CALL else []
        return _reordered(logits, order.argsort(-1), [(slice(NUM_CARDS), _RANKS), *calls])


@dataclass(frozen=True)
class TrainedOn:
    """The observations that a user's actor learnt from. As a hook before its `forward`, it refuses others."""

    players: int
    relabel_suits: bool | str

    def __call__(self, _: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        if not (inputs and self.relabel_suits):  # any naming is one that real suits could have had
            return
        observation, layout = inputs[0], _layout(self.players)
        if self.relabel_suits == "trump":
            wrong = observation[..., layout["trump"]][..., 1:] > 0.5
        else:
            wrong = _sorted_suits(observation, layout, self.players).diff() < 0
        if wrong.any():
            raise BriscolaError(
                f"this actor learnt from observations with relabel_suits={self.relabel_suits!r}, and these "
                "name their suits otherwise: give the environment that option"
            )


def _sorted_suits(observation: Tensor, layout: dict[str, slice], players: int) -> Tensor:
    """The suits in the order of `encoding.suits`, as far as an observation tells it. Ties stay as they are.

    So does an observation off turn, which does not show the suit led.
    """

    def bits(field: str) -> Tensor:
        return (observation[..., layout[field]] > 0.5).long()

    def by_suit(plane: str, weights: list[int]) -> Tensor:
        return (torch.unflatten(bits(plane), -1, (_SUITS, _RANKS)) * trump.new_tensor(weights)).sum(-1)

    trump, sizes, as_a_set = bits("trump"), bits("trick_size"), [1 << rank for rank in range(_RANKS)]
    led = sum(
        sizes[..., size, None] * by_suit(f"table_{players - size}", [1] * _RANKS)
        for size in range(1, players)
    )
    before_the_call = 1 - trump.amax(-1, keepdim=True)
    strength = before_the_call * by_suit("hand", [8 + points for points in RANK_POINTS])
    # With the same cards held, the suit with the higher cards played has the lower ones unseen.
    key = (((trump * 2 + led) * 128 + strength) * 1024 + by_suit("hand", as_a_set)) * 1024
    key = (key - by_suit("unseen", as_a_set)) * bits("on_turn")
    return (torch.arange(_SUITS, device=key.device) - _SUITS * key).argsort(-1)


def _reordered(values: Tensor, order: Tensor, fields: list[tuple[slice, int]]) -> Tensor:
    """Each field is made of groups of the four suits, with so many entries for a suit."""
    reordered = values.clone()
    for field, entries in fields:
        by_suit = torch.unflatten(values[..., field], -1, (-1, _SUITS, entries))
        reordered[..., field] = by_suit.take_along_dim(order[..., None, :, None], -2).flatten(-3)
    return reordered

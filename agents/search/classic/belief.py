"""Worlds that fit a view: the hidden cards, dealt in proportion to how well they explain the moves."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from briscola_env.agents.search.classic.styles import Playing, Styles, Weights, chances_of_action
from briscola_env.agents.search.evaluator import Evaluator
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.compiled import kernel
from briscola_env.engine.shuffle import Streams, random_below, random_share, shuffle
from briscola_env.engine.worlds import complete_world, deal_hands, public_history
from briscola_env.game import read, rules
from briscola_env.game.bits import count
from briscola_env.game.cards import NUM_CARDS

ALL_MOVES = 22  # of one seat: its cards, and both exchanges

# A world is a whole state, and after it:
STYLE = rules.STATE_SIZE  # + seat: its way of `Playing`
NOISE_SEED = STYLE + 4  # for the seats' choices, so that every action meets the same ones
WORLD_SIZE = NOISE_SEED + 1

Explainer = Callable[[Ints, int], Weights]
"""By style and view, the chance that a seat takes an action."""


@dataclass(frozen=True)
class BeliefSettings:
    styles: Styles
    candidates_per_seat: int
    """The deals weighed for each world, for each other seat."""
    rarest_tried: float
    """An earlier hand that is this much less likely than the average one is given the others' mean chance."""
    partners_alike: float
    """The chance that two opponents are the same kind of player."""
    early_moves: Mapping[int, tuple[int, ...]]
    """By table size and trick, how many of each other seat's last moves weigh the worlds. Later, all do."""

    def moves_explained(self, view: Ints) -> int:
        early, tricks = self.early_moves[read.players(view)], read.tricks(view)
        return early[tricks] if tricks < len(early) else ALL_MOVES


def sample_worlds(
    evaluator: Evaluator,
    settings: BeliefSettings,
    view: Ints,
    viewer: int,
    number: int,
    moves: int,
    streams: Streams,
) -> Ints:
    """Worlds that all give `view` to the viewer, in random order.

    They are weighted by the last `moves` of each other seat.
    """
    others = [seat for seat in range(read.players(view)) if seat != viewer]
    explainers = dict.fromkeys(others, partial(chances_of_action, evaluator, settings.styles))
    hands, fits, places = weighed_deals(settings, view, viewer, explainers, number, moves, streams)
    by_style = {
        seat: _prior(settings, fits.get(rules.partner(seat)))[:, None] * fits[seat] for seat in others
    }
    deals = pick_evenly({seat: by_style[seat].sum(axis=0) for seat in others}, places, number, streams)
    hands, places = hands[deals], {seat: places[seat][deals] for seat in others}
    worlds = complete(view, viewer, hands, streams)
    for seat in others:
        _draw_styles(worlds, seat, by_style[seat], places[seat], streams)
    return worlds


def weighed_deals(
    settings: BeliefSettings,
    view: Ints,
    viewer: int,
    explainers: Mapping[int, Explainer],
    worlds: int,
    moves: int,
    streams: Streams,
) -> tuple[Ints, dict[int, Weights], dict[int, Ints]]:
    """Deals of the hands to pick so many worlds from. With them, for each other seat: the `likelihoods`
    of its distinct hands, and each deal's place among those."""
    hands = deal_hands(view, viewer, settings.candidates_per_seat * len(explainers) * worlds, streams)
    history = public_history(view)
    fits, places = {}, {}
    for seat, explain in explainers.items():
        distinct, places[seat] = np.unique(hands[:, seat], return_inverse=True)
        fits[seat] = likelihoods(explain, history, seat, distinct, moves, settings.rarest_tried)
    return hands, fits, places


def pick_evenly(fits: dict[int, Weights], places: dict[int, Ints], number: int, streams: Streams) -> Ints:
    """Deals at even steps along their weights, shuffled."""
    # A seat's moves depend on its own hand and style alone, so the seats' likelihoods multiply.
    running = np.cumsum(math.prod(fits[seat][places[seat]] for seat in fits))
    picks: Ints = running.searchsorted((np.arange(number) + 0.5) / number * running[-1])
    _shuffle(picks, streams)
    return picks


def complete(view: Ints, viewer: int, hands: Ints, streams: Streams) -> Ints:
    """A world for each deal of the hands, with every seat in our own style."""
    worlds = np.zeros((len(hands), WORLD_SIZE), np.int64)
    worlds[:, STYLE:NOISE_SEED] = Playing.OWN
    _complete(view, viewer, hands, worlds, streams)
    return worlds


def _prior(settings: BeliefSettings, partners_fit: Weights | None) -> Weights:
    """The chance of each style for a seat, given the `likelihoods` of its partner if that is an opponent."""
    prior, alike = settings.styles.priors, settings.partners_alike
    if partners_fit is not None:
        partners = prior * partners_fit.mean(axis=1)
        prior = alike * partners / partners.sum() + (1 - alike) * prior
    return prior


def likelihoods(
    explain: Explainer, history: Ints, seat: int, hands: Ints, moves: int, rarest: float
) -> Weights:
    """By style, how well each hand that `seat` may hold now explains its last `moves`.

    Going back a move means taking away the card that it drew, which may be any that is hidden, and
    giving back the card that it played. Few distinct hands are left after that, so all but the
    rarest are tried.
    """
    steps, later = [], history[-1]
    shares: np.ndarray = np.ones(len(hands))
    for move in np.flatnonzero(read.turns(history[:-1]) == seat)[::-1][:moves]:
        action = read.move(history[-1], move)
        earlier = _hands_before(history[move], later, action, hands)
        hands, origins = np.unique(earlier, return_inverse=True)
        shares = np.bincount(origins.ravel(), shares.repeat(earlier.shape[1]))
        tried = shares >= rarest * shares.mean()
        known = explain(views_with(history[move], hands[tried]), action)
        chances = (known @ shares[tried] / shares[tried].sum())[:, None].repeat(len(hands), axis=1)
        chances[:, tried] = known
        steps.append((chances, origins.reshape(earlier.shape)))
        later = history[move]
    likelihood = np.ones((1, len(hands)))  # for every style
    for chances, origins in reversed(steps):
        likelihood = (chances * likelihood)[:, origins.T].mean(axis=1)
    return likelihood


def views_with(public: Ints, hands: Ints) -> Ints:
    """The views of the seat on turn, were it holding each of these hands."""
    views = np.repeat(public[None], len(hands), axis=0)
    rules.set_hands(views, read.turn(public), hands)
    return views


@kernel
def _hands_before(before: Ints, later: Ints, action: int, hands: Ints) -> Ints:
    """For each hand held at `later`, those that the mover at `before` may have held, all as likely."""
    seat = read.turn(before)
    shown = read.shown(later, seat)
    drew = read.tricks(later) > read.tricks(before) and rules.stock_size(before) > 0
    taken = 0  # a card that it is known to have got since
    if action >= NUM_CARDS:
        taken = 1 << read.face_up(before)
    elif drew and read.face_up_holder(later) == seat:
        taken = 1 << read.face_up(later)
    drew_hidden = drew and not taken
    earlier = np.empty((len(hands), count(hands[0] & ~shown) if drew_hidden else 1), np.int64)
    for row in range(len(hands)):
        hand = hands[row]
        hidden = hand & ~shown
        for column in range(earlier.shape[1]):
            got = hidden & -hidden if drew_hidden else taken
            earlier[row, column] = hand & ~got | 1 << rules.card_given(before, action)
            hidden &= hidden - 1
    return earlier


@kernel
def _shuffle(picks: Ints, streams: Streams) -> None:
    shuffle(picks, streams, 0)


@kernel
def _complete(view: Ints, viewer: int, hands: Ints, worlds: Ints, streams: Streams) -> None:
    for row in range(len(worlds)):
        complete_world(view, viewer, hands[row], worlds[row], streams)
        worlds[row, NOISE_SEED] = random_below(streams, 0, 1 << 30)


@kernel
def _draw_styles(worlds: Ints, seat: int, by_style: Weights, hands: Ints, streams: Streams) -> None:
    """Give the seat a style in each world, in proportion to the weights in the column of its hand there."""
    for index in range(len(hands)):
        hand, total = hands[index], 0.0
        for style in range(len(by_style)):
            total += by_style[style, hand]
        style, left = 0, random_share(streams, 0) * total
        while left > by_style[style, hand]:
            left -= by_style[style, hand]
            style += 1
        worlds[index, STYLE + seat] = Playing.OWN + style

"""Worlds that fit a view: the hidden cards, dealt in proportion to how well they explain the moves."""

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.network import Network, action_logits
from briscola_env.game import rules
from briscola_env.game.batch import Ints
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.compiled import jitable, kernel
from briscola_env.game.shuffle import Streams, random_below, shuffle

CANDIDATES_PER_WORLD = 8
# The others are not our network, so its opinion of their moves is softened in two ways.
TEMPERATURE = 2.0
STRAY_MOVE_CHANCE = 0.08

Weights = NDArray[np.float64]


def sample_worlds(actor: Network, view: Ints, number: int, moves: int, streams: Streams) -> Ints:
    """Whole states that all give `view` to the seat on turn, in random order.

    They are weighted by the last `moves` of each other seat.
    """
    hands = _deal_hands(view, CANDIDATES_PER_WORLD * number, streams)
    history = _public_history(view)
    # A seat's moves depend on its own hand alone, so the seats' likelihoods multiply.
    weights = np.ones(len(hands))
    for seat in range(view[rules.PLAYERS]):
        if seat != view[rules.TURN]:
            weights *= likelihoods(actor, history, seat, hands[:, seat], moves)
    return _resample(view, hands, np.cumsum(weights), number, streams)


def likelihoods(actor: Network, history: Ints, seat: int, hands: Ints, moves: int) -> Weights:
    """How well each hand that `seat` may hold now explains its last `moves`.

    Going back a move means taking away the card that it drew, which may be any that is hidden, and
    giving back the card that it played. Few distinct hands are left after that, so all are tried.
    """
    own_moves = np.flatnonzero(history[:-1, rules.TURN] == seat)[::-1][:moves]
    hands, place = np.unique(hands, return_inverse=True)
    steps, later = [], history[-1]
    for move in own_moves:
        action = history[-1, rules.MOVES + move]
        earlier = _hands_before(history[move], later, action, hands)
        hands, origins = np.unique(earlier, return_inverse=True)
        steps.append((_chance_of_action(actor, history[move], hands, action), origins.reshape(earlier.shape)))
        later = history[move]
    likelihood = np.ones(len(hands))
    for chances, origins in reversed(steps):
        likelihood = (chances * likelihood)[origins].mean(axis=1)
    return likelihood[place]


def _chance_of_action(actor: Network, public: Ints, hands: Ints, action: int) -> Weights:
    views = np.repeat(public[None], len(hands), axis=0)
    views[:, rules.HANDS + public[rules.TURN]] = hands
    logits = action_logits(actor, views, np.arange(len(views)))
    odds = np.exp((logits - logits.max(axis=1, keepdims=True)) / TEMPERATURE)
    chances: Weights = odds[:, action] / odds.sum(axis=1)
    return (1 - STRAY_MOVE_CHANCE) * chances + STRAY_MOVE_CHANCE / 3


@kernel
def _public_history(view: Ints) -> Ints:
    """The public part of the state before each move, and last as it is now."""
    history = np.zeros((view[rules.NUM_MOVES] + 1, rules.VIEW_SIZE), np.int64)
    state = np.zeros(rules.STATE_SIZE, np.int64)
    rules.start(state, view[rules.PLAYERS], view[rules.EXCHANGE], 0)
    rules.deal_unseen(state, view[rules.TURNED_UP], view[rules.DEALER])
    for move in range(len(history)):
        rules.copy_view(state, rules.NOBODY, history[move])
        if move < view[rules.NUM_MOVES]:
            rules.play(state, view[rules.MOVES + move])
    return history


@kernel
def _hands_before(before: Ints, later: Ints, action: int, hands: Ints) -> Ints:
    """For each hand held at `later`, those that the mover at `before` may have held, all as likely."""
    seat = before[rules.TURN]
    shown = later[rules.SHOWN + seat]
    drew = later[rules.TRICKS] > before[rules.TRICKS] and rules.stock_size(before) > 0
    taken = 0  # a card that it is known to have got since
    if action >= NUM_CARDS:
        taken = 1 << before[rules.FACE_UP]
    elif drew and later[rules.FACE_UP_HOLDER] == seat:
        taken = 1 << later[rules.FACE_UP]
    drew_hidden = drew and not taken
    earlier = np.empty((len(hands), count(hands[0] & ~shown) if drew_hidden else 1), np.int64)
    for row, hand in enumerate(hands):
        hidden = hand & ~shown
        for column in range(earlier.shape[1]):
            got = hidden & -hidden if drew_hidden else taken
            earlier[row, column] = hand & ~got | 1 << rules.card_given(before, action)
            hidden &= hidden - 1
    return earlier


@jitable
def _list_cards(cards: int, out: Ints) -> None:
    for index in range(count(cards)):
        out[index] = lowest(cards)
        cards &= cards - 1


@kernel
def _deal_hands(view: Ints, number: int, streams: Streams) -> Ints:
    """Every seat's hand, in deals that are all as likely and respect who took which card face up."""
    mover = view[rules.TURN]
    cards = np.empty(count(rules.unseen_cards(view, mover)), np.int64)
    _list_cards(rules.unseen_cards(view, mover), cards)
    hands = np.zeros((number, 4), np.int64)
    for row in range(number):
        dealt = 0
        for seat in range(view[rules.PLAYERS]):
            hand = view[rules.HANDS + seat] if seat == mover else view[rules.SHOWN + seat]
            while count(hand) < rules.hand_size(view, seat):
                pick = dealt + random_below(streams, 0, len(cards) - dealt)
                cards[dealt], cards[pick] = cards[pick], cards[dealt]
                hand |= 1 << cards[dealt]
                dealt += 1
            hands[row, seat] = hand
    return hands


@kernel
def _resample(view: Ints, hands: Ints, running_weight: Weights, number: int, streams: Streams) -> Ints:
    """Pick deals at even steps along their weights, and shuffle a stock for each."""
    worlds = np.zeros((number, rules.STATE_SIZE), np.int64)
    places = np.arange(number)
    shuffle(places, streams, 0)
    deal = 0
    for step in range(number):
        while running_weight[deal] < running_weight[-1] * (step + 0.5) / number:
            deal += 1
        world = worlds[places[step]]
        rules.copy_view(view, view[rules.TURN], world)
        face_down = rules.unseen_cards(view, view[rules.TURN])
        for seat in range(4):
            world[rules.HANDS + seat] = hands[deal, seat]
            face_down &= ~hands[deal, seat]
        stock = world[rules.DECK + NUM_CARDS - count(face_down) : rules.DECK + NUM_CARDS]
        _list_cards(face_down, stock)
        shuffle(stock, streams, 0)
    return worlds

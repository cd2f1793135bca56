"""Worlds that fit a view: the hidden cards, dealt in proportion to how well they explain the moves."""

import numpy as np

from briscola_env.agents.networks.network import Network
from briscola_env.agents.search.styles import OWN_STYLE, PRIORS, Weights, chances_of_action
from briscola_env.engine.batch import Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.shuffle import Streams, random_below, random_share, shuffle
from briscola_env.game import read, rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import NUM_CARDS

# A world is a whole state, and after it:
STYLE = rules.STATE_SIZE  # + seat: an index into `STYLES`
LUCK = STYLE + 4  # a seed for the seats' choices, so that every action meets the same ones
CANDIDATES_PER_SEAT = 6  # the deals weighed for each world, for each other seat
# An earlier hand that is this much less likely than the average one is given the others' mean chance.
RAREST_TRIED = 0.1
PARTNERS_ALIKE = 0.75  # the chance that two opponents are the same kind of player


def sample_worlds(actor: Network, view: Ints, number: int, moves: int, streams: Streams) -> Ints:
    """Worlds that all give `view` to the seat on turn, in random order.

    They are weighted by the last `moves` of each other seat.
    """
    others = [seat for seat in range(read.players(view)) if seat != read.turn(view)]
    hands = _deal_hands(view, CANDIDATES_PER_SEAT * len(others) * number, streams)
    history = _public_history(view)
    fits, places = {}, {}
    for seat in others:
        distinct, places[seat] = np.unique(hands[:, seat], return_inverse=True)
        fits[seat] = likelihoods(actor, history, seat, distinct, moves)
    by_style = {seat: _prior(fits.get(rules.partner(seat)))[:, None] * fits[seat] for seat in others}
    # A seat's moves depend on its own hand and style alone, so the seats' likelihoods multiply.
    weights = np.prod([by_style[seat].sum(axis=0)[places[seat]] for seat in others], axis=0)
    deals = _pick_evenly(np.cumsum(weights), number, streams)
    worlds = _complete(view, hands[deals], streams)
    for seat in others:
        worlds[:, STYLE + seat] = _draw_styles(by_style[seat], places[seat][deals], streams)
    return worlds


def _prior(partners_fit: Weights | None) -> Weights:
    """The chance of each style for a seat, given the `likelihoods` of its partner if that is an opponent."""
    prior: Weights = PRIORS
    if partners_fit is not None:
        partners = PRIORS * partners_fit.mean(axis=1)
        prior = PARTNERS_ALIKE * partners / partners.sum() + (1 - PARTNERS_ALIKE) * PRIORS
    return prior


def likelihoods(actor: Network, history: Ints, seat: int, hands: Ints, moves: int) -> Weights:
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
        tried = shares >= RAREST_TRIED * shares.mean()
        known = chances_of_action(actor, history[move], hands[tried], action)
        chances = (known @ shares[tried] / shares[tried].sum())[:, None].repeat(len(hands), axis=1)
        chances[:, tried] = known
        steps.append((chances, origins.reshape(earlier.shape)))
        later = history[move]
    likelihood = np.ones((len(PRIORS), len(hands)))
    for chances, origins in reversed(steps):
        likelihood = (chances * likelihood)[:, origins.T].mean(axis=1)
    return likelihood


@kernel
def _public_history(view: Ints) -> Ints:
    """The public part of the state before each move, and last as it is now."""
    history = np.zeros((read.num_moves(view) + 1, rules.VIEW_SIZE), np.int64)
    state = np.zeros(rules.STATE_SIZE, np.int64)
    rules.start(state, read.players(view), view[rules.EXCHANGE], 0)
    rules.deal_unseen(state, view[rules.TURNED_UP], read.dealer(view))
    for move in range(len(history)):
        rules.copy_view(state, rules.NOBODY, history[move])
        if move < read.num_moves(view):
            rules.play(state, view[rules.MOVES + move])
    return history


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
    mover = read.turn(view)
    cards = np.empty(count(rules.unseen_cards(view, mover)), np.int64)
    _list_cards(rules.unseen_cards(view, mover), cards)
    hands = np.zeros((number, 4), np.int64)
    for row in range(number):
        dealt = 0
        for seat in range(read.players(view)):
            hand = read.hand(view, seat) if seat == mover else read.shown(view, seat)
            while count(hand) < rules.hand_size(view, seat):
                pick = dealt + random_below(streams, 0, len(cards) - dealt)
                cards[dealt], cards[pick] = cards[pick], cards[dealt]
                hand |= 1 << cards[dealt]
                dealt += 1
            hands[row, seat] = hand
    return hands


@kernel
def _pick_evenly(running_weight: Weights, number: int, streams: Streams) -> Ints:
    """Indices at even steps along the weights, shuffled."""
    picks: Ints = np.searchsorted(running_weight, (np.arange(number) + 0.5) / number * running_weight[-1])
    shuffle(picks, streams, 0)
    return picks


@kernel
def _complete(view: Ints, hands: Ints, streams: Streams) -> Ints:
    """A world for each deal of the hands, with the other unseen cards shuffled into its stock."""
    worlds = np.zeros((len(hands), LUCK + 1), np.int64)
    for row, world in enumerate(worlds):
        rules.copy_view(view, read.turn(view), world)
        face_down = rules.unseen_cards(view, read.turn(view))
        for seat in range(4):
            world[rules.HANDS + seat] = hands[row, seat]
            world[STYLE + seat] = OWN_STYLE
            face_down &= ~hands[row, seat]
        stock = world[rules.DECK + NUM_CARDS - count(face_down) : rules.DECK + NUM_CARDS]
        _list_cards(face_down, stock)
        shuffle(stock, streams, 0)
        world[LUCK] = random_below(streams, 0, 1 << 30)
    return worlds


@kernel
def _draw_styles(by_style: Weights, hands: Ints, streams: Streams) -> Ints:
    """For each of these columns of weights, a row drawn in proportion."""
    styles = np.zeros(len(hands), np.int64)
    for index, hand in enumerate(hands):
        left = random_share(streams, 0) * by_style[:, hand].sum()
        while left > by_style[styles[index], hand]:
            left -= by_style[styles[index], hand]
            styles[index] += 1
    return styles

"""Kernels that deal the cards which a view hides."""

import numpy as np

from briscola_env.encoding.arrays import Ints
from briscola_env.encoding.variants import Encoding
from briscola_env.engine.by_game import game_kernel
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.shuffle import Streams, random_below, random_share, shuffle
from briscola_env.game import rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.variants import Rules


@game_kernel
def deal_worlds(game: Rules, _: Encoding, views: Ints, seats: Ints, states: Ints, streams: Streams) -> None:
    """Fill `states` with as many evenly drawn worlds for each view in turn, each from its own stream."""
    shares, deck = np.empty(NUM_CARDS), np.empty(NUM_CARDS, np.int64)
    worlds, held = len(states) // len(views), np.empty(views[0, rules.PLAYERS], np.int64)
    for row in range(len(states)):
        view, state = views[row // worlds], states[row]
        for card in range(NUM_CARDS):
            shares[card] = random_share(streams, row)
        game.draw_deck(view, seats[row // worlds], shares, state, held, deck)
        game.restart(state)
        game.deal(state, deck, view[rules.DEALER])
        for number in range(view[rules.NUM_MOVES]):
            game.play(state, game.move(view, number))


# A search weighs many deals of the hands, and completes only those that it keeps. Its worlds play on
# as those above do, but have no record: their decks lack the cards already drawn.


@kernel
def deal_hands(view: Ints, viewer: int, number: int, streams: Streams) -> Ints:
    """Every seat's hand, in deals that are all as likely and respect who took which card face up."""
    cards = np.empty(count(rules.hidden_cards(view, viewer)), np.int64)
    list_cards(rules.hidden_cards(view, viewer), cards)
    hands = np.zeros((number, 4), np.int64)
    for row in range(number):
        dealt = 0
        for seat in range(view[rules.PLAYERS]):
            hand = view[rules.HANDS + seat] | view[rules.SHOWN + seat]
            while count(hand) < rules.hand_size(view, seat):
                pick = dealt + random_below(streams, 0, len(cards) - dealt)
                cards[dealt], cards[pick] = cards[pick], cards[dealt]
                hand |= 1 << cards[dealt]
                dealt += 1
            hands[row, seat] = hand
    return hands


@jitable
def complete_world(view: Ints, viewer: int, hands: Ints, world: Ints, streams: Streams) -> None:
    """Fill a state of zeros from a row of `deal_hands`, with the other unseen cards shuffled as its stock."""
    rules.copy_view(view, viewer, world)
    face_down = rules.unseen_cards(view, viewer)
    for seat in range(4):
        world[rules.HANDS + seat] = hands[seat]
        face_down &= ~hands[seat]
    stock = world[rules.DECK + NUM_CARDS - count(face_down) : rules.DECK + NUM_CARDS]
    list_cards(face_down, stock)
    shuffle(stock, streams, 0)


def public_history(view: Ints) -> Ints:
    """The public part of the state before each move, and last as it is now."""
    history = np.zeros((view[rules.NUM_MOVES] + 1, rules.VIEW_SIZE), np.int64)
    known, state = view.tolist(), [0] * rules.STATE_SIZE
    rules.rewind(known, state)
    for number, row in enumerate(history):
        row[: rules.HANDS] = state[: rules.HANDS]
        if number < known[rules.NUM_MOVES]:
            rules.play(state, known[rules.MOVES + number])
    return history


@jitable
def list_cards(cards: int, out: Ints) -> None:
    for index in range(count(cards)):
        out[index] = lowest(cards)
        cards &= cards - 1

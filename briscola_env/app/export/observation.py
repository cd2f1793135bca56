"""`game.encoding` with relabelled suits, inside the graph. A test holds the two equal bit for bit."""

import numpy as np

from briscola_env.app.export.graph import Tensor, concat
from briscola_env.app.export.position import RANK_NUMBERS, RANK_OF, SUIT_OF, Position
from briscola_env.encoding.v1 import STAKE_STEPS, SUMMARY_FIELDS
from briscola_env.encoding.variants import observation_layout
from briscola_env.game.cards import NUM_ACTIONS, NUM_CARDS


def relabelling(position: Position) -> Tensor:
    """A permutation matrix, (real actions, relabelled actions), in the order of `encoding.suit_order`."""
    as_number = SUIT_OF * 2.0 ** RANK_NUMBERS[:, None]
    keys_least_first = (
        position.played @ as_number,
        position.hand @ as_number,
        position.led_card @ SUIT_OF,
        position.turned_up @ SUIT_OF,
    )
    # behind[a, b] says that suit a comes after suit b. Each key overrules those before it, unless it
    # ties. Packing the keys into one number would need more precision than phones' GPUs keep.
    behind = position.hand.graph.constant(np.triu(np.ones((4, 4)), 1))
    for key in keys_least_first:
        column, row = key.reshape(4, 1), key.reshape(1, 4)
        behind = (row > column) + row.equals(column) * behind
    cards = behind.sum().reshape(4) @ SUIT_OF.T * 10 + RANK_NUMBERS
    exchanges = cards.part(0, 2) * 0 + np.arange(NUM_CARDS, NUM_ACTIONS)
    return concat([cards, exchanges]).reshape(NUM_ACTIONS, 1).one_hot(NUM_ACTIONS)


def observation(position: Position, permutation: Tensor) -> Tensor:
    unseen = 1 - (position.played + position.hand + position.face_up + position.swapped > 0)
    summary, planes = _summary(position, unseen), _planes(position, unseen)
    plane_names = list(observation_layout(position.players))[len(SUMMARY_FIELDS) :]
    real = concat([planes[name] for name in plane_names]).reshape(len(plane_names), NUM_CARDS)
    relabelled = real @ permutation.part(0, NUM_CARDS).part(0, NUM_CARDS, axis=1)
    fields = [summary[name] for name, _ in SUMMARY_FIELDS]
    return concat([*fields, relabelled.reshape(len(plane_names) * NUM_CARDS)]).named("observation")


def _summary(position: Position, unseen: Tensor) -> dict[str, Tensor]:
    ours, theirs, stake = position.our_points, position.their_points, position.stake
    four_seats = np.eye(position.players, 4)
    zero = stake * 0
    return {
        "tricks": position.tricks.thermometer(20),
        "trick_size": position.trick_size.one_hot(4),
        "last_leader": position.last_leader @ four_seats,
        "face_up_holder": position.face_up_holder() @ four_seats,
        "swapped_holders": position.swapped_holders @ four_seats,
        "trump": zero.one_hot(4),
        "our_points": (ours * 0.5).thermometer(31),
        "our_points_odd": ours % 2,
        "stake": stake + 1 > STAKE_STEPS,
        "their_points": (theirs * 0.5).thermometer(31),
        "their_points_odd": theirs % 2,
        # A view holds no match score.
        "our_wins": zero.thermometer(3),
        "their_wins": zero.thermometer(3),
        "wins_needed": zero.thermometer(2),
        "unseen_trumps": (unseen * position.trumps).sum().thermometer(9),
        "held_trumps": (position.hand * position.trumps).sum().thermometer(3),
        "held_plain_ranks": (position.hand * (1 - position.trumps)) @ RANK_OF > 0,
        "best_rank": position.best_card @ RANK_OF,
        "best_is_trump": (position.best_card * position.trumps).sum(),
        "best_is_ours": position.best_is_ours,
        "stake_wins": ours + stake > 60,
        "stake_loses": theirs + stake > 60,
        "last_draw": position.tricks.equals(position.drawing_tricks - 1),
        "stock_empty": position.stock_empty,
        "trump_exchange": position.trump_exchange,
        "on_turn": position.on_turn,
    }


def _planes(position: Position, unseen: Tensor) -> dict[str, Tensor]:
    table, last, second_last, third_last = (position.cards_by_seat(tricks_ago) for tricks_ago in range(4))
    planes = {
        "hand": position.hand,
        "takers": position.takers,
        "unseen": unseen,
        "face_up": position.face_up,
        "swapped": position.swapped,
        "own_last_card": last[0],  # the seat on turn has no card on the table
    }
    for seat in range(1, position.players):
        planes[f"table_{seat}"] = table[seat]
        planes[f"last_trick_{seat}"] = last[seat]
        planes[f"earlier_tricks_{seat}"] = second_last[seat] + third_last[seat]
    return planes

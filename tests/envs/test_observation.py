"""Each field holds what docs/observation.md says, worked out from the naive rules."""

import numpy as np
import pytest
from envs.playing import TABLES, documented_layouts, options_id
from naive_rules import NaiveMatch, points, suit, winning_card

import briscola_env
from briscola_env import observation_layout, parse_action


class Onlooker:
    """Follows a naive hand, and notes what everyone at the table has seen."""

    def __init__(self, hand):
        self.hand, self.tricks, self.leaders, self.table, self.taken_face_up = hand, [], [], {}, set()
        self.last_face_up = hand.face_up

    def step(self, action):
        hand = self.hand
        mover, leader = hand.turn, hand.leader
        if action < 40:
            self.table[mover] = action
        else:
            self.taken_face_up.add(hand.face_up)
        hand.step(action)
        if action >= 40:
            self.last_face_up = hand.face_up
            self.taken_face_up.discard(hand.face_up)
        elif not hand.trick:
            self.tricks.append(self.table)
            self.leaders.append(leader)
            self.table = {}


def expected_fields(match, seen, seat):
    """The positions that hold a one, by field. Cards and the trump are in real suits."""
    hand, players, side = seen.hand, match.num_players, seat % 2
    held, ours, theirs = hand.hands[seat], hand.points[side], hand.points[1 - side]
    offsets = {
        card: offset for offset, other in enumerate(hand.seats_from(seat)) for card in hand.hands[other]
    }
    unplayed = {*offsets, *hand.stock, hand.face_up} - {None}
    swapped, face_up = seen.taken_face_up & unplayed, {seen.last_face_up} & unplayed
    unseen = unplayed - swapped - face_up - set(held)
    stake = sum(map(points, hand.trick))
    best = [winning_card(hand.trick, hand.trump)] if hand.trick else []

    def cards_of(other, tricks):
        return [trick[other % players] for trick in tricks if other % players in trick]

    flags = {
        "our_points_odd": ours % 2,
        "their_points_odd": theirs % 2,
        "best_is_trump": any(suit(card) == hand.trump for card in best),
        "best_is_ours": any(other % 2 == side and card in best for other, card in seen.table.items()),
        "stake_wins": ours + stake > 60,
        "stake_loses": theirs + stake > 60,
        "last_draw": len(hand.stock) == players - 1,
        "stock_empty": hand.face_up is None,
        "trump_exchange": match.trump_exchange,
        "on_turn": not hand.over and hand.turn == seat,
    }
    counts = {
        "tricks": len(seen.tricks),
        "our_points": sum(ours >= step for step in range(1, 62, 2)),
        "their_points": sum(theirs >= step for step in range(1, 62, 2)),
        "stake": sum(stake >= step for step in (2, 3, 4, 6, 10, 11, 14, 20)),
        "our_wins": match.hands_won[side] if match.best_of else 0,
        "their_wins": match.hands_won[1 - side] if match.best_of else 0,
        "wins_needed": (match.best_of or 0) // 2,
        "unseen_trumps": sum(suit(card) == hand.trump for card in unseen),
        "held_trumps": sum(suit(card) == hand.trump for card in held),
    }
    fields = {name: range(int(count)) for name, count in (flags | counts).items()} | {
        "trick_size": [len(hand.trick)],
        "last_leader": [(leader - seat) % players for leader in seen.leaders[-1:]],
        "face_up_holder": [offsets[card] for card in face_up if card in offsets],
        "swapped_holders": [offsets[card] for card in swapped],
        "trump": [hand.trump],
        "held_plain_ranks": [card % 10 for card in held if suit(card) != hand.trump],
        "best_rank": [card % 10 for card in best],
        "hand": held,
        "takers": [card for card in held if best and winning_card([*hand.trick, card], hand.trump) == card],
        "unseen": unseen,
        "face_up": face_up,
        "swapped": swapped,
        "own_last_card": cards_of(seat, [*seen.tricks, seen.table])[-1:],
    }
    for offset in range(1, players):
        fields[f"table_{offset}"] = cards_of(seat + offset, [seen.table])
        fields[f"last_trick_{offset}"] = cards_of(seat + offset, seen.tricks[-1:])
        fields[f"earlier_tricks_{offset}"] = cards_of(seat + offset, seen.tricks[-3:-1])
    return {name: set(ones) for name, ones in fields.items()}


def relabelled_suits(hand, seat):
    """The real suit that each relabelled one stands for."""
    played = [card for card in hand.moves if card < 40]

    def key(plain):
        by_rank = (
            sum(1 << c % 10 for c in cards if suit(c) == plain) for cards in (hand.hands[seat], played)
        )
        return [suit(card) for card in hand.trick[:1]] == [plain], *by_rank, plain

    return [hand.trump, *sorted(set(range(4)) - {hand.trump}, key=key, reverse=True)]


def episode(options, seed):
    """The environment and the naive game at every step. Exchanges are always made."""
    env, rng = briscola_env.env(**options), np.random.default_rng(seed)
    env.reset(seed=seed)
    table = [options[key] for key in ("num_players", "trump_exchange", "best_of")]
    match = NaiveMatch(env.view("player_0").dealer, *table)
    while not match.over:
        seen = Onlooker(match.deal(map(parse_action, env.record()["hands"][-1]["deck"])))
        while not seen.hand.over:
            yield env, match, seen
            legal = np.flatnonzero(env.last()[0]["action_mask"])
            action = legal[-1] if legal[-1] >= 40 else rng.choice(legal)
            seen.step(env.real_action(action))
            env.step(action)
    yield env, match, seen


def ones(values):
    assert set(values) <= {0, 1}
    return set(np.flatnonzero(values).tolist())


@pytest.mark.parametrize(("best_of", "relabel_suits"), [(None, False), (1, True), (3, True), (5, False)])
@pytest.mark.parametrize("table", TABLES, ids=options_id)
def test_every_field(table, best_of, relabel_suits):
    layout = observation_layout(table["num_players"])
    for env, match, seen in episode({**table, "best_of": best_of, "relabel_suits": relabel_suits}, seed=1):
        for seat, agent in enumerate(env.possible_agents):
            vector = env.observe(agent)["observation"]
            suits = relabelled_suits(seen.hand, seat) if relabel_suits else range(4)
            fields = {name: ones(vector[place]) for name, place in layout.items()}
            fields["trump"] = {suits[trump] for trump in fields["trump"]}
            for name, place in layout.items():
                if place.stop - place.start == 40:
                    fields[name] = {10 * suits[card // 10] + card % 10 for card in fields[name]}
            assert fields == expected_fields(match, seen, seat)
    assert len(vector) == max(place.stop for place in layout.values())


@pytest.mark.parametrize("relabel_suits", [False, True])
@pytest.mark.parametrize("table", TABLES, ids=options_id)
def test_the_state_is_the_movers_observation_and_the_hidden_cards(table, relabel_suits):
    players = table["num_players"]
    for env, _, seen in episode({**table, "best_of": None, "relabel_suits": relabel_suits}, seed=2):
        hand, state, observation = seen.hand, env.state(), env.last()[0]["observation"]
        assert state in env.state_space
        own, planes, turn = np.split(state, [len(observation), -players])
        suits = relabelled_suits(hand, hand.turn) if relabel_suits else range(4)
        *hidden, depths = planes.reshape(-1, 4, 10)[:, np.argsort(suits)].reshape(-1, 40)
        stock = [] if hand.face_up is None else [*hand.stock, hand.face_up]

        assert np.array_equal(own, observation)
        assert [ones(plane) for plane in hidden] == [
            *(set(hand.hands[other]) for other in hand.seats_from(hand.turn)[1:]),
            *(set(stock[position : position + 1]) for position in range(players)),
        ]
        assert list((depths * 40).round()) == [stock.index(c) + 1 if c in stock else 0 for c in range(40)]
        assert ones(turn) == {hand.turn}


def test_the_docs_place_every_field_rightly():
    assert documented_layouts()[0] == observation_layout(2)

import collections
import json
import re

import numpy as np
import pytest
from naive_chiamata import BIDS, CARDS, NaiveChiamata, random_hand

import briscola_env
from briscola_env import BriscolaError, Game, GameBatch, IllegalActionError, View, action_text, parse_action

OPENING = {
    "variant": "chiamata",
    "dealer": 4,
    "seat": 1,
    "hand": ["2D", "7D", "AD", "4H", "QH", "5C", "3C", "JS"],
    "moves": ["bid K"],
}
CALLED = ["bid K", "pass", "pass", "pass", "pass", "call D"]


def game_after(moves, deck=CARDS, dealer=4):
    game = Game(variant="chiamata", deck=deck, dealer=dealer)
    for move in moves:
        game.play(parse_action(move))
    return game


def test_the_rules_agree_with_the_naive_ones_at_every_move():
    seen = collections.Counter()
    for seed in range(150):
        deck, played = random_hand(seed)
        game, oracle = game_after([], deck, played.dealer), NaiveChiamata(deck, played.dealer)
        for number, move in enumerate([*played.moves, None]):
            assert (game.turn, game.over, list(game.returns)) == (oracle.turn, oracle.over, oracle.returns())
            assert [action_text(action) for action in game.legal_actions] == oracle.legal()
            seat = (seed + number) % 5
            view = game.view(seat)
            assert view.to_dict() == oracle.view(seat)
            assert view.legal_actions == (game.legal_actions if seat == game.turn else ())
            assert list(view.points) == oracle.points()
            knows = oracle.called and (oracle.called in oracle.moves or oracle.partner() == seat)
            assert view.partner == (oracle.partner() if knows else None)
            if move:
                game.play(parse_action(move))
                oracle.play(move)
        assert View.from_dict(oracle.view(0)) == game.view(0)
        seen[max(map(abs, game.returns))] += 1
    assert {0, 2, 4} <= seen.keys()
    assert max(seen) > 8


@pytest.mark.parametrize(
    ("bid", "unit"), [("bid 2", 2), ("bid 2 at 70", 2), ("bid 2 at 71", 4), ("bid 2 at 120", 12)]
)
def test_a_lone_caller_who_takes_everything(bid, unit):
    own = ["2D", "6D", "7D", "JD", "QD", "KD", "3D", "AD"]
    others = iter(card for card in CARDS if card not in own)
    game = game_after([bid, *CALLED[1:]], [own[at // 5] if at % 5 == 0 else next(others) for at in range(40)])
    while not game.over:
        game.play(game.legal_actions[-1 if game.turn == 0 else 0])
    assert game.returns == (4 * unit, -unit, -unit, -unit, -unit)


def test_the_longest_hand_fits_a_view_a_record_and_a_history():
    game = game_after([*BIDS, *["pass"] * 4, "call S"])
    while len(game.view(0).moves) < 113:
        game.play(game.legal_actions[0])
    history = GameBatch.from_views([game.view(game.turn)], relabel_suits=False).history()
    assert history[0, :, 0].tolist() == [*game.view(0).moves, -1]
    game.play(game.legal_actions[0])
    assert game.over
    assert (
        len(View.from_dict(game.view(2).to_dict()).moves)
        == len(list(briscola_env.replay(game.record())))
        == 114
    )


@pytest.mark.parametrize("relabel_suits", [True, False, "trump"])
def test_the_batch_plays_as_the_naive_rules_do(relabel_suits):
    games, rng = (
        GameBatch(40, variant="chiamata", seed=1, relabel_suits=relabel_suits),
        np.random.default_rng(0),
    )
    deals = [record["hands"][0] for record in games.records()]
    oracles, total = [NaiveChiamata(deal["deck"], deal["dealer"]) for deal in deals], 0
    while not games.over.all():
        masks = games.observe()["action_mask"]
        assert (masks == games.action_masks()).all()
        real = np.array([games.real_actions(np.full(40, action)) for action in range(116)]).T
        for oracle, view, mask, meanings in zip(oracles, games.views(), masks, real, strict=True):
            if oracle.over:
                assert view is None
                assert mask.all()
            else:
                assert view.to_dict() == oracle.view(oracle.turn)
                assert [action_text(action) for action in sorted(meanings[mask == 1])] == oracle.legal()
        liking = rng.random(masks.shape) + (np.arange(116) == 42) * rng.normal(size=(40, 1))
        actions = np.where(masks, liking, -9).argmax(axis=1)
        assert (games.named_actions(games.real_actions(actions)) == actions).all()
        for oracle, action in zip(oracles, games.real_actions(actions), strict=True):
            if not oracle.over:
                oracle.play(action_text(action))
        total += games.step(actions)
    assert total.tolist() == [oracle.returns() for oracle in oracles]
    assert [record["hands"][0]["moves"] for record in games.records()] == [oracle.moves for oracle in oracles]


@pytest.mark.parametrize("relabel_suits", [True, False])
def test_deals_that_give_one_view_give_one_observation_whoever_the_partner_is(relabel_suits):
    secret = 0
    for seed in range(60):
        _, oracle = random_hand(seed, moves=seed % 45)
        if not oracle.over:
            view = View.from_dict(oracle.view(oracle.turn))
            worlds = GameBatch.from_views([view], 12, seed=seed, relabel_suits=relabel_suits)
            assert worlds.views() == [view] * 12
            for shown in (*worlds.observe().values(), worlds.history()):
                assert (shown == shown[0]).all()
            secret += view.called_card is not None and view.partner is None
    assert secret > 10


def test_the_observation_says_what_its_layout_names():
    layout = briscola_env.observation_layout(variant="chiamata")
    # Seat 1 holds the called king. It leads nothing; seat 2 offers the caller a carico, and seat 3 overtakes.
    deck = [*("7D", "KD", "AH", "JD", "4S"), *(card for card in CARDS if card not in "7D KD AH JD 4S")]
    game = game_after(
        [*CALLED, "7D", "7H", "AH", "JD"],
        [deck[0], "7H", *deck[2:5], *("KD" if c == "7H" else c for c in deck[5:])],
    )
    vector = GameBatch.from_views([game.view(4)], relabel_suits=False).observe()["observation"][0]
    assert layout == briscola_env.observation_layout(5)
    assert len(vector) == max(place.stop for place in layout.values())
    ones = {name: np.flatnonzero(vector[place]).tolist() for name, place in layout.items()}
    assert ones["hand"] == list(game.view(4).hand)
    expected = {
        "phase": [2],
        "dealer": [0],
        "trick_size": [4],
        "bid_rank": [0, 1, 2],
        "target": [],
        "best_seat": [4],
        "is_caller_1": [0],
        "bids_1": [7],
        "passed_1": [],
        "passed_2": [0],
        "called": [parse_action("KD")],
        "table_3": [parse_action("AH")],
        "to_caller_3": [2],
        "to_caller_4": [8],
        "stake": [0, 1, 2, 3, 4, 5],
    }
    assert {name: ones[name] for name in expected} == expected


@pytest.mark.parametrize("drawn_by", ["Game", "GameBatch"])
def test_worlds_put_the_called_card_evenly_in_every_hand_that_could_hold_it(drawn_by):
    view = View.from_dict(OPENING | {"moves": [*CALLED, "2S"]})
    if drawn_by == "Game":
        records = [Game.from_view(view, seed).record() for seed in range(3100)]
    else:
        records = GameBatch.from_views([view], 3100, seed=0).records()
    holders = collections.Counter(record["hands"][0]["deck"].index("KD") % 5 for record in records)
    for seat, expected in {
        0: 700,
        1: 0,
        2: 800,
        3: 800,
        4: 800,
    }.items():  # the caller has played one of eight
        assert abs(holders[seat] - expected) <= 3.5 * expected**0.5


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        *[("passo", "pass"), (" PASS ", "pass"), ("chiamo il re", "bid K"), ("Chiamo l'asso", "bid A")],
        *[("due a 65", "bid 2 at 65"), ("chiamo il due a 120", "bid 2 at 120"), ("2 at 61", "bid 2")],
        *[("call coppe", "call H"), ("chiamo denari", "call D"), ("call ♠", "call S"), ("bid  q", "bid Q")],
        *[("call the king", "bid K"), ("bid 3", "bid 3"), ("call c", "call C"), ("chiamo il fante", "bid J")],
    ],
)
def test_the_auction_is_read_as_people_say_it(typed, text):
    assert action_text(parse_action(typed)) == text


def test_the_numbering_of_the_auction():
    texts = [action_text(action) for action in range(42, 116)]
    assert texts == ["pass", *BIDS, "call D", "call H", "call C", "call S"]
    assert [parse_action(text) for text in texts] == list(range(42, 116))


@pytest.mark.parametrize(
    "typed", ["bid 2 at 121", "re a 65", "chiamo il re di coppe", "bid", "chiamo la donna"]
)
def test_what_is_no_bid_is_refused(typed):
    with pytest.raises(BriscolaError, match="is not a bid or a call: "):
        parse_action(typed)


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        (["bid K"], "bid 3", "a bid must go beyond the last, which was 'bid K'"),
        (["bid K"], "bid K", "a bid must go beyond the last"),
        ([], "2D", "no card is played until the auction has ended"),
        (["bid K"], "call D", "a suit is called only once the other four have passed"),
        (CALLED[:-1], "pass", "the caller must name a suit"),
        (CALLED, "bid 2", "the auction is over"),
        (CALLED, "x2", "Chiamata has no exchange"),
        (["pass"] * 5, "bid A", "the hand (is|was) over"),
    ],
)
def test_a_move_out_of_place_is_refused_with_its_cause(moves, move, cause):
    game = game_after(moves)
    batch, before = GameBatch.from_views([game.view(0)], relabel_suits=False), game.record()
    with pytest.raises(IllegalActionError, match=cause) as refusal:
        game.play(parse_action(move))
    assert len(str(refusal.value)) < 250
    assert game.record() == before
    with pytest.raises(BriscolaError, match=f"move {len(moves) + 1} .*{cause}"):
        View.from_dict(OPENING | {"moves": [*moves, move]})
    if not game.over:
        with pytest.raises(IllegalActionError, match=cause):
            batch.step([parse_action(move)])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hand": OPENING["hand"][1:]}, "holds 8 cards, but hand has 7"),
        ({"moves": [*CALLED, "AD"]}, "AD has been played"),
        ({"moves": [*CALLED, "AS", "AS"]}, "AS has been played"),
        ({"hand": ["pass"]}, "is a move of the auction, not a card"),
        ({"seat": 5}, "seat must be from 0 to 4"),
        ({"turned_up": "AS"}, "a view of Chiamata has an unknown key 'turned_up'"),
        ({"num_players": 4}, "Chiamata is for 5 players"),
        ({"variant": "chiamatta"}, "did you mean 'chiamata'"),
        ({"moves": ["pass"] * 115}, "at most 114"),
    ],
)
def test_an_impossible_view_is_refused(change, cause):
    with pytest.raises(BriscolaError, match=cause):
        View.from_dict(OPENING | change)


def test_a_view_that_lacks_only_its_variant_is_told_so():
    with pytest.raises(BriscolaError, match='"variant": "chiamata"'):
        View.from_dict({key: value for key, value in OPENING.items() if key != "variant"})


def test_a_view_and_a_record_are_read_whatever_their_case_and_spaces():
    def untidy(data):
        return json.loads(re.sub(r'"([^"]*)"', lambda found: f'" {found[1].upper()} "', json.dumps(data)))

    game = game_after([*CALLED, "2D"])
    assert View.from_dict(untidy(game.view(3).to_dict())) == game.view(3)
    assert list(briscola_env.replay(untidy(game.record()))) == list(briscola_env.replay(game.record()))


def test_the_classic_game_refuses_the_auction():
    game = Game(seed=0)
    with pytest.raises(IllegalActionError, match="only Chiamata has an auction"):
        game.play(parse_action("pass"))
    with pytest.raises(BriscolaError, match="only Chiamata has an auction"):
        View.from_dict(game.view(0).to_dict() | {"moves": ["bid K"]})
    assert "variant" not in json.dumps([game.record(), game.view(0).to_dict()])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"trump_exchange": True}, "no trump_exchange"),
        ({"best_of": 1}, "no best_of"),
        ({"partners_show": True}, "no partners_show"),
        ({"num_players": 2}, "for 5 players, not 2"),
        ({"reward": "points"}, "would tell who the partner is"),
        ({"variant": "classic", "num_players": 5}, "five play the variant chiamata"),
    ],
)
def test_an_option_that_chiamata_lacks_is_refused(options, cause):
    with pytest.raises(BriscolaError, match=cause):
        GameBatch(1, **{"variant": "chiamata"} | options)

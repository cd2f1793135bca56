"""`describe` and `rules_text`, read as text and checked against the naive rules."""

import collections
import itertools
import random
import re

import naive_chiamata
import naive_rules
import pytest
from random_play import TABLES, options_id, positions

from briscola_env import BriscolaError, Game, View, action_text, parse_action, rules_text
from briscola_env.engine.compiled import sources_of
from briscola_env.game.options import Options

CARD = r"\b[A2-7JQK][DHCS]\b"
WHO = r"([Yy]ou|[Ss]eat \d)"
CLASSIC_TABLES = [*TABLES, Options(4, True, partners_show=True)]
EVERY_TABLE = pytest.mark.parametrize(
    "options", [*CLASSIC_TABLES, Options(variant="chiamata")], ids=lambda options: str(options.keywords())
)


def chiamata_positions(seed):
    deck, played = naive_chiamata.random_hand(seed)
    game = Game(variant="chiamata", deck=deck, dealer=played.dealer)
    oracle = naive_chiamata.NaiveChiamata(deck, played.dealer)
    yield game, oracle
    for move in played.moves:
        game.play(parse_action(move))
        oracle.play(move)
        yield game, oracle


def views(options, hands):
    """One seat's view at each point of some hands, on turn or not."""
    rng = random.Random(0)
    for seed in range(hands):
        for game, _ in chiamata_positions(seed) if options.num_players == 5 else positions(options, seed):
            yield game.view(rng.randrange(options.num_players))


def seat_of(who, view):
    return view.seat if who.lower() == "you" else int(who[-1])


def cards_after(start, text):
    found = re.search(f"{start}(.*)", text)
    return found and re.findall(CARD, found[1])


def read_back(text):
    """The view, from its text alone."""
    seat, players = map(int, re.match(r"You are seat (\d) .* for (\d) players", text).groups())
    dealer = re.search(f"{WHO} dealt", text)[1]
    said = re.findall(
        rf"{WHO} (?:played ({CARD})|(passed)|(bid [^.]*)|called \w+ \((.)\)|exchanged (.))", text
    )
    moves = [
        card or bid or ("pass" if passed else f"call {suit}" if suit else f"x{given}")
        for _, card, passed, bid, suit, given in said
    ]
    fields = {"seat": seat, "dealer": seat if dealer == "You" else int(dealer[-1]), "moves": moves}
    fields["hand"] = cards_after("Your cards:", text) or []
    if players == 5:
        return View.from_dict(fields | {"variant": "chiamata"})
    fields |= {"num_players": players, "trump_exchange": "may be exchanged" in text}
    fields |= {"turned_up": cards_after("turned up", text)[0]}
    return View.from_dict(fields | {"partner_hand": cards_after("Your partner's:", text)})


@EVERY_TABLE
def test_a_text_holds_all_of_its_view_so_different_views_have_different_texts(options):
    for view in views(options, 6):
        assert read_back(view.describe()) == view


@EVERY_TABLE
def test_two_deals_with_one_view_give_one_text_and_it_names_no_hidden_card(options):
    other_deals = 0
    for view in views(options, 3):
        one, another = (Game.from_view(view, seed) for seed in range(2))
        other_deals += one.record() != another.record()
        text = view.describe()
        assert one.view(view.seat).describe() == another.view(view.seat).describe() == text
        named = set(map(parse_action, re.findall(CARD, text)))
        assert named & set(view.unseen) <= {getattr(view, "called_card", None)}
    assert other_deals > 50


@EVERY_TABLE
def test_the_moves_offered_are_the_legal_ones(options):
    for view in views(options, 6):
        offered = re.search(r"Your legal moves: (.*)\.$", view.describe())
        moves = re.sub(r" \(.*?\)", "", offered[1]).split(", ") if offered else []
        assert len(moves) <= 14
        last = moves.pop().removeprefix("and so on up to ") if moves and "so on" in moves[-1] else None
        actions = list(map(parse_action, moves))
        actions += range(actions[-1] + 1, parse_action(last) + 1) if last else []
        assert tuple(actions) == view.legal_actions


def tricks_told(view):
    """Each finished trick's (seat, card) pairs, its taker and its points."""
    tricks = re.findall(rf"Trick \d+: (.*)\. {WHO} took it, for (\d+) points", view.describe())
    return [
        (
            [(seat_of(who, view), card) for who, card in re.findall(f"{WHO} played (..)", plays)],
            seat_of(taker, view),
            int(points),
        )
        for plays, taker, points in tricks
    ]


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_the_classic_game_is_told_as_it_went(options):
    for seed in range(5):
        plays, tricks, turn = [], [], None
        for match, oracle in positions(options, seed):
            if oracle.moves and oracle.moves[-1] < 40:
                plays.append((turn, action_text(oracle.moves[-1])))
            if len(plays) == options.num_players:
                points = sum(naive_rules.POINTS.get(card[0], 0) for _, card in plays)
                plays, tricks = [], [*tricks, (plays, oracle.leader, points)]
            turn, view = oracle.turn, match.view(seed % options.num_players)
            text, side = view.describe(), view.seat % 2
            assert tricks_told(view) == tricks
            assert re.search(
                f"taken: {oracle.points[side]} by you.*; {oracle.points[1 - side]} by seat", text
            )
            assert (f"{len(oracle.stock) + 1} cards are left to draw" in text) == bool(oracle.stock)
            for who, cards in re.findall(f"knows that {WHO} holds? (.*)", text):
                assert {*map(parse_action, re.findall(CARD, cards))} <= {*oracle.hands[seat_of(who, view)]}
            if oracle.trick:
                who, card = re.search(f"{WHO} played (..) .*the best card so far", text).groups()
                assert (seat_of(who, view), card) in plays
                assert card == action_text(naive_rules.winning_card(oracle.trick, oracle.trump))
        assert text.endswith({side: "You won it.", 1 - side: "You lost it.", None: "a draw."}[oracle.winner])


def test_chiamata_is_told_as_it_went_and_the_partner_only_to_those_who_know():
    seen = collections.Counter()
    for seed in range(14):
        for number, (game, oracle) in enumerate(chiamata_positions(seed)):
            view = game.view((seed + number) % 5)
            text = view.describe()
            bids = re.findall(rf"{WHO} (bid [^.]*)", text)
            assert [(seat_of(who, view), bid) for who, bid in bids] == oracle.bids
            assert [told[:2] for told in tricks_told(view)] == [
                (trick, oracle.taker(trick)) for trick in oracle.tricks[:-1]
            ]
            if not oracle.trump:
                continue
            caller, partner = oracle.bids[-1][0], oracle.partner()
            assert f"the called card is {oracle.called} " in text
            assert [*map(int, re.findall(r"(\d+) by (?:you|seat)", text))] == oracle.points()
            if oracle.called in oracle.moves:
                role, sides = "played it", re.search("the caller's side is (.*), against (.*)", text).groups()
                callers, others = ({seat_of(who, view) for who in re.findall(WHO, side)} for side in sides)
                assert (callers, others) == ({caller, partner}, {*range(5)} - {caller, partner})
            elif partner == view.seat:
                role = "you play alone" if caller == partner else "you are the caller's partner"
            else:
                role = "Another seat holds it" if caller == view.seat else "you play against the caller"
            assert role in text
            seen[role] += 1
        assert [*map(int, re.findall(r"[+-]\d+", text) or [0] * 5)] == oracle.returns()
    assert len(seen) == 5


def test_a_hand_thrown_in_is_told_so():
    game = Game(variant="chiamata", seed=0)
    for _ in range(5):
        game.play(parse_action("pass"))
    assert "The hand is over. All five passed" in game.view(0).describe()


def test_an_exchange_is_offered_and_then_told_with_both_its_cards():
    fields = {"num_players": 2, "trump_exchange": True, "dealer": 1, "turned_up": "AS"}
    before = View.from_dict(fields | {"seat": 0, "hand": ["7S", "KD", "2H"], "moves": []})
    after = View.from_dict(fields | {"seat": 1, "hand": ["3S", "4D", "5H"], "moves": ["x7", "KD"]})
    assert before.describe().endswith("KD, 2H, 7S, x7 (exchange 7S for the face-up AS).")
    assert after.describe().splitlines()[5:] == [
        "Seat 0 exchanged 7S for the face-up AS.",
        "",
        "Points taken: 0 by you; 0 by seat 0. It takes 61 to win.",
        "34 cards are left to draw, and the last of them is the face-up 7S.",
        "Everyone knows that seat 0 holds AS, taken face up.",
        "",
        "This is trick 1 of 20, played in this order: seat 0, you.",
        "Seat 0 played KD (king of diamonds, 4 points), the best card so far.",
        "Your cards: 4D (4 of diamonds, 0 points), 5H (5 of hearts, 0 points), "
        "3S (3 of spades, trump, 10 points).",
        "It is your turn. Your legal moves: 4D, 5H, 3S.",
    ]


def test_each_table_has_rules_of_its_own_with_just_the_options_that_it_plays():
    told = [rules_text(variant="chiamata")]
    for (players, show), exchange, best_of in itertools.product(
        [(2, False), (4, False), (4, True)], [False, True], [None, 1, 3, 5]
    ):
        told.append(text := rules_text(players, exchange, best_of, partners_show=show))
        said = [words in text for words in ("team", "x7", "wins the match", "see each other's cards")]
        assert said == [players == 4, exchange, best_of is not None, show]
        assert f"{40 // players} tricks" in text
        assert ("win three hands" in text) == (best_of == 5)
    assert len(set(told)) == len(told)
    assert [text for text in told if "auction" in text] == told[:1]
    assert ", ".join(naive_chiamata.BIDS[:10]) in told[0]


@pytest.mark.parametrize(
    ("table", "cause"),
    [({"num_players": 3}, "must be 2 or 4"), ({"variant": "chiamata", "best_of": 3}, "has no best_of")],
)
def test_there_are_no_rules_for_a_table_that_cannot_be_played(table, cause):
    with pytest.raises(BriscolaError, match=cause):
        rules_text(**table)


def test_a_change_of_wording_compiles_no_kernel_again():
    watched = sources_of("briscola_env.agents.bots.heuristics")
    assert "briscola_env.game.view" in watched
    assert not [name for name in watched if "english" in name]

import itertools
import json
import operator
import random

import numpy as np
import pytest
from table_fixtures import PlainCoach, deck_from, drawn_deck, play_hand, seeded_deck, step, table_with

from briscola_env import View, replay
from briscola_env.agents import load
from briscola_env.agents.registry import level_path
from briscola_env.agents.search.analysis import Analysis
from briscola_env.app import advice
from briscola_env.app.coach import chiamata
from briscola_env.app.coach.coach import Coach
from briscola_env.app.coach.review import given_away_in, review_hand
from briscola_env.app.coach.sentences import whole_percent
from briscola_env.game.cards import parse_action
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal, to_record


class Judge(PlainCoach):
    """Its analyses are a function's."""

    def __init__(self, analyse):
        self.analyse = analyse


def reviewed(table, analyse, seat=0):
    return review_hand(table.options, table.match.deals[0], seat, Coach(Judge(analyse)))


def coach_who_finds(loss, margin):
    def analyse(view):
        best = view.legal_actions[-1]
        chances = {action: 0.9 if action == best else 0.9 - loss(view) for action in view.legal_actions}
        return Analysis(best, chances, dict.fromkeys(chances, margin))

    return analyse


@pytest.mark.parametrize(
    ("loss", "margin", "mistakes"), [(0.1, 0.05, 19), (0.1, 0.11, 0), (0.01, 0, 0), (-0.1, 0, 0)]
)
def test_only_a_loss_beyond_the_noise_is_a_mistake(loss, margin, mistakes):
    review = reviewed(play_hand(table_with()), coach_who_finds(lambda _: loss, margin))
    assert (len(review.verdicts), len(review.mistakes)) == (20, mistakes)


def test_a_move_made_for_the_player_is_no_mistake_and_no_swing_of_theirs():
    table, coach = (
        play_hand(table_with()),
        Coach(Judge(coach_who_finds(lambda view: len(view.moves) % 3 * 0.3, 0))),
    )
    options, deal = table.options, table.match.deals[0]
    whole = review_hand(options, deal, 0, coach)
    review = review_hand(options, deal, 0, coach, not_own=range(4, 10))
    assert review.verdicts == [verdict for verdict in whole.verdicts if verdict.trick not in (3, 4, 5)]
    assert any(swing.trick in (3, 4, 5) for swing in whole.swings)
    assert not any(swing.trick in (3, 4, 5) for swing in review.swings)
    absent = review_hand(options, deal, 0, coach, not_own=range(40))
    assert (absent.verdicts, absent.swings, absent.given_away) == ([], [], 0)
    assert (
        given_away_in(options, deal, 0, coach, not_own=range(40))
        == 0
        < given_away_in(options, deal, 0, coach)
    )


def test_the_costliest_mistake_comes_first():
    review = reviewed(play_hand(table_with()), coach_who_finds(lambda view: len(view.moves) // 2 * 0.03, 0))
    assert [mistake.trick for mistake in review.mistakes] == list(range(19, 1, -1))


@pytest.mark.parametrize("players", [2, 4])
def test_each_verdict_points_at_the_open_scene_of_its_move(players):
    review = reviewed(play_hand(table_with(players=players)), PlainCoach().analyse, seat=1)
    assert len(review.scenes) == 1 + 40 + 40 // players
    assert all(card for scene in review.scenes for hand in scene.hands for card in hand)
    for verdict in review.verdicts:
        assert list(verdict.chances) == review.scenes[verdict.scene].hands[1]
        assert review.scenes[verdict.scene + 1].trick[-1].card == verdict.played


def test_the_result_is_the_reviewed_seats():
    table = play_hand(table_with())
    won = table.match.wins
    assert tuple(reviewed(table, PlainCoach().analyse, seat).result for seat in (0, 1)) == won
    assert reviewed(play_hand(table_with(drawn_deck())), PlainCoach().analyse).result == 0.5


@pytest.fixture(scope="module")
def coach():
    return Coach(load("expert-v1:16", 0))


def test_experts_verdict_does_not_depend_on_hidden_cards(coach):
    deck = seeded_deck(3)
    other = [*deck[:1], deck[39], *deck[2:7], *reversed(deck[7:39]), deck[1]]
    first, second = (review_hand(Options(2), Deal(1, cards, deck[:1]), 0, coach) for cards in (deck, other))
    assert first.scenes != second.scenes
    assert first.verdicts == second.verdicts


def test_experts_reason_does_not_depend_on_hidden_cards(coach):
    """The person leads a plain ace, which the opponent can trump in one deal only."""
    decks = deck_from("AD KH 2H 4D 4C 5D 7S"), deck_from("AD 3S 2H KS 4C AH 7S")
    first, second = (review_hand(Options(2), Deal(1, deck, deck[:1]), 0, coach) for deck in decks)
    assert first.mistakes == second.mistakes
    assert first.mistakes[0].reason.kind == "risks_points"


def test_a_hint_gives_a_reason_against_a_move_that_would_be_a_mistake(coach):
    hint = coach.hint(View(2, False, 0, 0, "7S", ["2S", "4H", "5C"], ["AD"]))
    assert (hint["move"], hint["reason"].kind, hint["reason"].facts["won"]) == ("2S", "takes_points", 11)
    assert coach.hint(View(2, False, 0, 0, "7S", ["2H", "4H", "5H"], ["KD"]))["reason"] is None


def test_the_quick_figure_is_the_reviews(coach):
    table = play_hand(table_with(seeded_deck(5)))
    hand = table.options, table.match.deals[0], 0, coach
    assert review_hand(*hand).given_away == given_away_in(*hand) > 0


@pytest.mark.parametrize("players", [2, 4])
def test_a_swing_tells_good_news_only_with_a_rise_and_shows_its_scene(players):
    """Whatever the graph does: this judge's chances are random."""
    chance, kinds = random.Random(0), set()
    good = {"you_draw_trump", "we_take", "we_draw_last", "offers", "covers", "is_ahead", "beatable"}
    either = {"you_draw", "you_draw_and_know", "plays", "last_draw_open"}

    def analyse(view):
        chances = {action: chance.random() for action in view.legal_actions}
        return Analysis(max(chances, key=chances.get), chances, dict.fromkeys(chances, 0.3))

    judge = Judge(analyse)
    judge.outlook = lambda views, _: np.full(len(views), chance.random())
    for seed in range(6):
        table = play_hand(table_with(seeded_deck(seed), players=players))
        review = review_hand(table.options, table.match.deals[0], 0, Coach(judge))
        graph = [
            verdict.chances[move] for verdict in review.verdicts for move in (verdict.best, verdict.played)
        ]
        steps = list(itertools.pairwise([*graph, review.result]))
        large = [
            place for place, step in enumerate(steps) if abs(operator.sub(*map(whole_percent, step))) >= 10
        ]
        places = [2 * swing.verdict + (swing.cause != "you") for swing in review.swings]
        # Once the stock is gone, nothing need happen between two of the player's moves.
        assert {place for place in large if place % 2 == 0 or place < 14} <= set(places) <= set(large)
        for swing, place in zip(review.swings, places, strict=True):
            kind, facts, scene = swing.event.kind, swing.event.facts, review.scenes[swing.scene]
            kinds.add(kind)
            assert (swing.before, swing.after) == steps[place]
            is_ours = facts.get("seat") == 2
            is_good = not is_ours if kind in ("spends", "must_lead", "loses_to") else kind in good
            is_good |= kind == "takes" and is_ours
            assert kind in either or (swing.after > swing.before) == is_good
            assert facts.get("seat") in {"partner": [2], "opponent": [1, 3]}.get(swing.cause, [None])
            assert facts["card"] in (*scene.hands[0], *(play.card for play in scene.trick))
    assert kinds >= {"you_miss", "you_draw_trump", "we_take"}


@pytest.mark.parametrize(
    ("players", "deck", "moves", "cause", "sentence"),
    [
        (2, "2H 4D 4H 5D 5H 6D 7S AS 2C", "2H 4D 4H", "draw", "You draw a briscola, {AS}."),
        (
            2,
            "AH 2S 4H 5D 5H 6D 7S 4C 2C",
            "AH 2S 5D 4H",
            "opponent",
            "{1} takes the trick with {2S}: 11 points.",
        ),
        (
            2,
            "2H 4H 2S AD 3D 6D 7S 4C 2C",
            "2H 4H AD 3D",
            "you",
            "You play {3D}, where Expert would play {2S}.",
        ),
        (
            4,
            "AH 4H 3H 6H 2D 4D 5D 6D 2C 4C 5C 6C 7S 7C 7D 7H 5H",
            "AH 4H 3H 6H 2D",
            "opponent",
            "{3} plays {6H}, and your side takes the trick: 21 points.",
        ),
        (
            4,
            "2H AS 3S 6H 2D 4D 5D 6D 2C 4C 5C 6C 7S 7C 7D 7H 5H",
            "2H AS 3S 6H 4D 5D 6D 2D",
            "partner",
            "{2} plays {3S}, and the opponents take the trick: 21 points.",
        ),
    ],
)
def test_a_swing_is_put_down_to_what_caused_it(coach, players, deck, moves, cause, sentence):
    """In each opening, one card matters: the ace of trumps drawn, or a carico lost or saved."""
    deal = Deal(players - 1, deck_from(deck), [parse_action(move) for move in moves.split()])
    swing = max(
        review_hand(Options(players), deal, 0, coach).swings, key=lambda one: abs(one.after - one.before)
    )
    assert (swing.cause, swing.event.text["en"]) == (cause, sentence)


def test_a_sure_win_that_is_thrown_away_is_a_rise_and_then_a_swing_of_its_own():
    def analyse(view):
        best = 1 if len(view.moves) == 2 else 0
        chances = dict.fromkeys(view.legal_actions, 0) | {view.legal_actions[-1]: best}
        return Analysis(view.legal_actions[-1], chances, dict.fromkeys(chances, 0.0))

    deal = Deal(1, deck_from("2H 4D 4H 5D 5H 6D 7S AS 2C"), list(map(parse_action, ["2H", "4D", "4H"])))
    rise, fall = review_hand(Options(2), deal, 0, Coach(Judge(analyse))).swings
    assert (rise.before, rise.after, fall.before, fall.after, fall.cause) == (0, 1, 1, 0, "you")


def test_in_chiamata_the_card_that_loses_the_hand_heads_the_costly_moves():
    moves = (
        "bid K,pass,pass,bid Q,pass,bid J,bid 6,pass,call H,3C,5S,JD,7H,JH,2S,2D,QS,7D,5C,QC,5H,4D,JC,AD,"
        "2C,6S,3D,AC,KS,4H,7C,5D,6C,3S,AS,4C,6H"
    )
    seen = {
        "variant": "chiamata",
        "dealer": 1,
        "seat": 0,
        "hand": ["KD", "3H", "AH"],
        "moves": moves.split(","),
    }
    world = Match.from_view(View.from_dict(seen), 0)
    world.play(parse_action("AH"))
    earlier = [len(own.moves) for own, _ in replay(world.record()) if own.seat == 0][:-1]
    searching = Coach(load(f"{level_path('expert', 5)}:64", 0))
    review = chiamata.review_hand(world.options, world.deals[0], 0, searching, earlier)
    assert [(mistake.played, mistake.best) for mistake in review.mistakes] == [("AH", "KD")]
    assert [review.scenes[scene].turn for scene in review.stood_in] == [0] * len(earlier) != []


@pytest.fixture
def record_file(tmp_path, monkeypatch):
    """One finished hand, and the beginning of a second."""
    monkeypatch.setattr(advice, "load_coach", PlainCoach)
    table = play_hand(table_with())
    step(table)
    step(table)
    path = tmp_path / "game.json"
    path.write_text(json.dumps(to_record(table.options, table.match.deals)))
    return path


def test_the_command_prints_the_graph_the_mistakes_and_the_replay(run_briscola, record_file):
    output, error = run_briscola("review", record_file, "--replay", "--deck", "italian")
    assert error is None
    assert "Hand 2: unfinished" in output
    assert output.count("Expert would play") == 20
    assert "mistake: -50%" in output
    assert "Opponent plays" in output
    assert "asso di spade" in output
    assert "saves it" in " ".join(output.split())
    assert "Where the hand turned" in output
    assert "Hand 1" not in run_briscola("review", record_file, "--hand", 2)[0]


def test_the_command_speaks_italian(run_briscola, record_file):
    output, error = run_briscola("review", record_file, "--replay", "--deck=italian", "--language=it")
    assert error is None
    for words in (
        "Mano 1",
        "l’Esperto giocherebbe il ",
        "briscola",
        "L’avversario gioca l’asso",
    ):
        assert words in " ".join(output.split())
    assert not {"you", "play", "the", "Trick", "points"} & set(output.split())


def test_the_command_speaks_spanish(run_briscola, record_file):
    output, error = run_briscola("review", record_file, "--replay", "--deck=spanish", "--language=es")
    assert error is None
    for words in ("Triunfo: ", "el Experto jugaría el ", "El rival juega el as de ", "la sota de oros"):
        assert words in " ".join(output.split())
    assert not {"you", "play", "the", "Trick", "points", "briscola"} & set(output.split())


def test_the_command_names_an_exchange_in_words(run_briscola, record_file):
    deal = Deal(1, deck_from("AH KH 2S 4D 7S 5D AS"), [parse_action("x2"), parse_action("AH")])
    record_file.write_text(json.dumps(to_record(Options(2, trump_exchange=True), [deal])))
    output, _ = run_briscola("review", record_file)
    assert "you swapped the 2 (30%); Expert would swap the 7 (80%)." in output
    assert "x2" not in output


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--seat=2", "--seat must be from 0 to 1"), ("--hand=3", "--hand must be from 1 to 2")],
)
def test_the_command_names_a_bad_option(run_briscola, record_file, option, cause):
    assert cause in run_briscola("review", record_file, option)[1]

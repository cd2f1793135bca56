import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from table_fixtures import PlainCoach, deck_from, drawn_deck, play_hand, seeded_deck, step, table_with

from briscola_env import View
from briscola_env.agents.search.expert import Analysis
from briscola_env.app import advice
from briscola_env.app.coach.coach import Coach
from briscola_env.app.coach.review import given_away_in, review_hand
from briscola_env.game.cards import parse_action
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
    return Coach(advice.load_coach())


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
    assert (hint["move"], hint["reason"].kind, hint["reason"].facts["won"]) == ("2S", "leaves_points", 11)
    assert coach.hint(View(2, False, 0, 0, "7S", ["2H", "4H", "5H"], ["KD"]))["reason"] is None


@pytest.mark.parametrize("players", [2, 4])
def test_experts_review_explains_every_swing_and_adds_up(coach, players):
    table = play_hand(table_with(seeded_deck(5), players=players))
    deal = table.match.deals[0]
    review = review_hand(table.options, deal, 0, coach)
    graph = [*(verdict.chances[verdict.played] for verdict in review.verdicts), review.result]
    steps = {index: abs(after - before) for index, (before, after) in enumerate(pairwise(graph))}
    explained = {swing.verdict for swing in review.swings}
    assert len(explained) >= 2
    assert {index for index, step in steps.items() if step >= 0.1} <= explained
    assert all(steps[index] > 0.09 for index in explained)
    for swing in review.swings:
        scene, card = review.scenes[swing.scene], swing.event.facts["card"]
        if swing.cause in ("you", "draw"):
            assert card in scene.hands[0]
        else:
            assert (scene.trick[-1].seat, scene.trick[-1].card) == (swing.event.facts["seat"], card)
            assert (swing.cause == "partner") == (scene.trick[-1].seat == 2)
    balance = review.balance
    assert 0.5 + balance.you + balance.partner + balance.opponents + balance.cards == pytest.approx(graph[-1])
    assert -balance.you == review.given_away == given_away_in(table.options, deal, 0, coach) > 0


@pytest.mark.parametrize(
    ("players", "deck", "moves", "cause", "sentence"),
    [
        (2, "2H 4D 4H 5D 5H 6D 7S AS 2C", "2H 4D 4H", "draw", "You draw {AS}."),
        (2, "AH 2S 4H 5D 5H 6D 7S 4C 2C", "AH 2S 5D 4H", "opponent", "{1} takes {AH} with {2S}: 11 points."),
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
            "{3} plays {6H} under {AH}: the trick goes to your side, with 21 points.",
        ),
        (
            4,
            "2H AS 3S 6H 2D 4D 5D 6D 2C 4C 5C 6C 7S 7C 7D 7H 5H",
            "2H AS 3S 6H 4D 5D 6D 2D",
            "partner",
            "{2} plays {3S} under {AS}.",
        ),
    ],
)
def test_a_swing_is_put_down_to_what_caused_it(coach, players, deck, moves, cause, sentence):
    """In each opening, one card matters: the ace of trumps drawn, or a carico lost or saved."""
    deal = Deal(players - 1, deck_from(deck), [parse_action(move) for move in moves.split()])
    (swing,) = review_hand(Options(players), deal, 0, coach).swings
    assert (swing.cause, swing.event.text["en"]) == (cause, sentence)


def test_a_fall_that_is_mostly_a_mistakes_cost_is_the_players():
    """The graph falls by 20 points at the second move, of which that move cost 12."""

    def analyse(view):
        worse, best = (0.6, 0.6) if not view.moves else (0.4, 0.52)
        chances = dict.fromkeys(view.legal_actions, worse) | {view.legal_actions[-1]: best}
        return Analysis(view.legal_actions[-1], chances, dict.fromkeys(chances, 0.0))

    judge = Judge(analyse)
    # By this outlook the opponent's card cost far more, and the draw gave most of it back.
    judge.outlook = lambda views, _: np.full(len(views), 0.1 if len(views) > 1 else 0.5)
    review = review_hand(Options(2), play_hand(table_with()).match.deals[0], 0, Coach(judge))
    assert (review.swings[0].verdict, review.swings[0].cause) == (0, "you")


def test_the_balance_counts_each_seats_mistakes_for_its_side():
    table = play_hand(table_with(players=4))
    costs = {0: 0.02, 1: 0.03, 2: 0.05, 3: 0.07}
    first_trick = coach_who_finds(lambda view: costs[view.seat] * (len(view.moves) < 4), 0)
    review = reviewed(table, first_trick)
    balance = review.balance
    assert (balance.you, balance.partner, balance.opponents) == pytest.approx((-0.02, -0.05, 0.1))
    assert balance.cards == pytest.approx(review.result - 0.53)
    assert balance.play_share == (0.06 if review.result else 0.05)
    cards = "your way" if review.result else "against you"
    assert balance.line.text["en"].endswith(f"cards: the play was about even, and the cards went {cards}.")
    unfinished = replace(table.match.deals[0], moves=table.match.deals[0].moves[:9])
    assert review_hand(table.options, unfinished, 0, Coach(Judge(first_trick))).balance is None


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
    assert "% play and " in output
    assert "saves it" in " ".join(output.split())
    assert "Where the hand turned" in output
    assert "Hand 1" not in run_briscola("review", record_file, "--hand", 2)[0]


def test_the_command_speaks_italian(run_briscola, record_file):
    output, error = run_briscola("review", record_file, "--replay", "--deck=italian", "--language=it")
    assert error is None
    for words in (
        "Mano 1",
        "di gioco (",
        "l’Esperto giocherebbe il ",
        "briscola",
        "L’avversario gioca l’asso",
    ):
        assert words in " ".join(output.split())
    assert not {"you", "play", "the", "Trick", "points"} & set(output.split())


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

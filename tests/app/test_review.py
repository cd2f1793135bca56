import json

import pytest
from table_fixtures import PlainCoach, drawn_deck, play_hand, seeded_deck, step, table_with

from briscola_env.agents.search.expert import Analysis
from briscola_env.app import advice
from briscola_env.app.coach.review import review_hand
from briscola_env.game.match import Deal
from briscola_env.game.record import to_record


def reviewed(table, analyse, seat=0):
    return review_hand(table.options, table.match.deals[0], seat, analyse)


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


def test_experts_verdict_does_not_depend_on_hidden_cards():
    deck = seeded_deck(3)
    other = [*deck[:1], deck[39], *deck[2:7], *reversed(deck[7:39]), deck[1]]
    options, coach = table_with().options, advice.load_coach()
    first, second = (
        review_hand(options, Deal(1, cards, deck[:1]), 0, coach.analyse) for cards in (deck, other)
    )
    assert first.scenes != second.scenes
    assert first.verdicts == second.verdicts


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
    assert "Hand 1" not in run_briscola("review", record_file, "--hand", 2)[0]


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--seat=2", "--seat must be from 0 to 1"), ("--hand=3", "--hand must be from 1 to 2")],
)
def test_the_command_names_a_bad_option(run_briscola, record_file, option, cause):
    assert cause in run_briscola("review", record_file, option)[1]

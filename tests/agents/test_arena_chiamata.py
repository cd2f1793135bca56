"""Chiamata in the arena."""

import json

import numpy as np
import pytest
from typer.testing import CliRunner

from briscola_env import BriscolaError, Game, parse_action
from briscola_env.agents import compare, cross_play, evaluate, load, pool, records_to_arrays, round_robin
from briscola_env.agents.registry import level_path
from briscola_env.app.cli import app

CHIAMATA = {"variant": "chiamata"}


def output(command):
    arguments = ["arena", *command.split(), "--variant", "chiamata"]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_the_score_and_the_roles_are_those_of_the_records(tmp_path):
    result = evaluate("heuristic", "greedy", hands=400, records=(path := tmp_path / "games"), **CHIAMATA)
    points, roles = [], []
    for number, record in enumerate(map(json.loads, path.read_text().splitlines())):
        (hand,), seat = record["hands"], number % 5
        assert record["seats"] == ["heuristic" if other == seat else "greedy" for other in range(5)]
        game, role = Game(deck=hand["deck"], dealer=hand["dealer"], **CHIAMATA), "thrown in"
        for move in hand["moves"]:
            caller = game.turn
            game.play(parse_action(move))
            if move.startswith("call"):
                view = game.view(seat)
                role = (
                    "caller" if seat == caller else "partner" if view.called_card in view.hand else "defender"
                )
        points.append(game.returns[seat])
        roles.append(role)
    points, roles = np.array(points), np.array(roles)
    assert result.scores == pytest.approx(points.reshape(-1, 5).mean(axis=1))
    assert result.score == pytest.approx(points.mean())
    assert result.thrown_in == result.draws == sum(roles == "thrown in") > 0
    for name in ("caller", "partner", "defender"):
        assert result.roles[name] == (
            sum(roles == name),
            np.mean(roles == name),
            points[roles == name].mean(),
        )
    arrays = records_to_arrays(path, player="heuristic")
    assert (arrays["returns"] == points[arrays["games"]]).all()
    assert (arrays["deals"] == arrays["games"] // 5).all()


def test_an_agent_among_four_of_itself_scores_nothing_and_a_plain_act_plays_alike():
    class Plain:
        act = load("heuristic").act

    assert not evaluate(Plain(), "heuristic", hands=20, **CHIAMATA).scores.any()


def test_results_are_in_game_points():
    result = evaluate("heuristic", "greedy", hands=100, **CHIAMATA)
    data, text = (output(f"heuristic greedy --hands 100 {flag}") for flag in ("--json", ""))
    assert (json.loads(data), text) == (result.to_dict(), f"{result}\n")
    assert (result.mean_lead, "mean_lead" in data, json.loads(data)["variant"]) == (None, False, "chiamata")
    assert json.loads(data)["roles"]["caller"]["score"] == result.roles["caller"].score
    low, high = result.interval
    assert f"{result.score:+.3f} game points a hand (95% interval {low:+.3f} to {high:+.3f})" in text


def test_compare_and_pool():
    gap = compare("random", "heuristic", "greedy", hands=500, **CHIAMATA)
    assert gap.interval[0] < gap.difference < gap.interval[1] < 0
    assert f"{gap.difference:+.3f} game points" in str(gap)
    pooled = pool(["random", "greedy"], hands=500, **CHIAMATA)
    assert pooled.interval[0] < pooled.score < 0
    assert f"{pooled.score:+.3f} game points" in output("random greedy --pool --hands 500")


def test_a_round_robin_seats_each_among_four_of_each_other():
    names = ["random", "heuristic", "greedy"]
    played = round_robin(names, hands=500, **CHIAMATA)
    scores = {(result.agent, result.opponent): result.score for result in played.results}
    assert len(scores) == 6
    seated = [[(name == agent) - (name == others) for name in names] for agent, others in scores]
    fitted = np.linalg.lstsq(np.array(seated), list(scores.values()), rcond=None)[0]
    assert [played.ratings[name] for name in names] == pytest.approx(fitted)
    assert list(played.ratings) == ["heuristic", "greedy", "random"]
    _, first, _, last, *_ = output("random heuristic greedy --hands 500").splitlines()
    assert f"{scores['heuristic', 'random']:+.3f} ±" in first
    assert f"{scores['random', 'heuristic']:+.3f} ±" in last


@pytest.mark.parametrize(
    ("play", "message"),
    [
        (lambda **table: evaluate("greedy", hands=12, **table), "a multiple of 5"),
        (lambda **table: evaluate("greedy", best_of=3, **table), "no best_of"),
        (lambda **table: pool(["greedy", level_path("easy", 2)], **table), "2 players.*Chiamata"),
        (lambda **table: cross_play(["greedy", "random"], **table), "Chiamata takes no partner"),
    ],
)
def test_what_has_no_meaning_is_refused_before_any_hand(play, message, tmp_path):
    with pytest.raises(BriscolaError, match=message):
        play(records=tmp_path / "games", **CHIAMATA)
    assert not list(tmp_path.iterdir())

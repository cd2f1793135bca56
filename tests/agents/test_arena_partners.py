"""Pools of partners in the arena, and partners who show their cards."""

import json

import numpy as np
import pytest
from typer.testing import CliRunner

from briscola_env import BriscolaError, replay
from briscola_env.agents import compare, cross_play, evaluate, load
from briscola_env.app.cli import app

FOUR = {"num_players": 4}


def output(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False).stdout


def test_one_partner_is_drawn_for_each_deal_and_scored_apart(tmp_path):
    table = {"hands": 1200, **FOUR}
    result = evaluate("greedy", partner={"heuristic": 3, "easy": 1}, records=tmp_path / "games", **table)
    records = [json.loads(line) for line in (tmp_path / "games").read_text().splitlines()]
    drawn = np.array([record["seats"][2 + number % 2] for number, record in enumerate(records)])
    assert (drawn[::2] == drawn[1::2]).all()
    assert np.mean(drawn == "easy") == pytest.approx(0.25, abs=0.05)
    for name, own in result.by_partner.items():
        alone = evaluate("greedy", partner=name, **table)
        assert (own.scores == alone.scores[drawn[::2] == name]).all()
        assert (own.hands, own.versions, own.partial) == (sum(drawn == name), alone.versions, False)
        assert f"with {name}, in {own.hands} hands: {own.score:.1%}" in str(result)
    assert result.score * 1200 == pytest.approx(
        sum(own.score * own.hands for own in result.by_partner.values())
    )
    assert list(json.loads(json.dumps(result.to_dict()))["by_partner"]) == ["heuristic", "easy"]


def test_the_draws_depend_on_the_seed_alone():
    class Plain:
        act = load("greedy").act

    first, second = compare("greedy", Plain(), partner=["greedy", "easy", "greedy"], hands=40, **FOUR).results
    for name in ("greedy", "easy"):
        assert (first.by_partner[name].scores == second.by_partner[name].scores).all()
    assert first.hands == first.by_partner["greedy"].hands + first.by_partner["easy"].hands


def test_a_pool_of_one_is_that_partner():
    listed, bare = (evaluate("greedy", partner=partner, hands=20, **FOUR) for partner in (["easy"], "easy"))
    assert listed == bare == listed.by_partner["easy"]
    assert "by_partner" not in listed.to_dict()


def test_cross_play_takes_another_list_of_partners():
    agents, partners = ["greedy", "heuristic"], ["random", "easy", "greedy"]
    scores = cross_play(agents, partners=partners, hands=20).to_dict()["cross_play"]
    assert scores == {
        agent: {partner: evaluate(agent, partner=partner, hands=20, **FOUR).score for partner in partners}
        for agent in agents
    }
    header, row, *_ = output(
        "arena greedy --cross-play --partner random --partner easy --hands 20"
    ).splitlines()
    assert header.split() == ["with", "random", "with", "easy"]
    assert row.split()[4] == f"{100 * scores['greedy']['easy']:.1f}"


def test_the_command_takes_a_pool():
    result = evaluate("greedy", "random", partner=["easy", "random"], partners_show=True, hands=20, **FOUR)
    command = "arena greedy random --players 4 --partner easy --partner random --partners-show --hands 20"
    assert json.loads(output(f"{command} --json")) == result.to_dict()
    assert result.to_dict()["partners_show"] is True


def test_partners_show_their_last_cards_only_with_the_option(tmp_path):
    class Watcher:
        def act(self, view):
            seen.append(view)
            return view.hand[0]

    for show in (False, True):
        path, seen = tmp_path / f"{show}", []
        evaluate(Watcher(), "standard", partners_show=show, hands=2, records=path, **FOUR)
        assert sum(view.partner_hand is not None for view in seen) == 12 * show
        replayed = [view for line in path.read_text().splitlines() for view, _ in replay(json.loads(line))]
        assert all(view in replayed for view in seen)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"partner": [], **FOUR}, "the pool of partners is empty"),
        ({"partner": {}, **FOUR}, "is empty"),
        *(
            ({"partner": {"easy": 1, "greedy": w}, **FOUR}, "weight of greedy")
            for w in (0, -1, np.nan, 10**400, "1")
        ),
        ({"partner": ["easy", "gredy"], **FOUR}, "did you mean 'greedy'"),
        ({"partner": ["easy", None], **FOUR}, "an agent must be"),
        ({"partner": ["easy", "Self"], **FOUR}, 'only the trainer takes "self"'),
        ({"partner": ["easy"]}, "four players, not one for 2 players"),
        ({"partner": "easy", "variant": "chiamata"}, "Chiamata takes no partner"),
        ({"partners_show": True}, "four players"),
        ({"on_illegal": "forfiet"}, "did you mean 'forfeit'"),
    ],
)
def test_bad_options_are_named_before_anything_is_written(options, message, tmp_path):
    with pytest.raises(BriscolaError, match=message):
        evaluate("greedy", records=tmp_path / "games", **options)
    assert not list(tmp_path.iterdir())

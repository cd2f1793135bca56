"""JavaScript's `analyse`, against Python's critic and against what then happens."""

import numpy as np
import pytest
from in_javascript import in_node
from random_play import TABLES, movers_views, options_id

from briscola_env import Game, GameBatch, action_text
from briscola_env.agents import load
from briscola_env.agents.registry import level_path
from briscola_env.agents.search.evaluator import NetworkEvaluator
from briscola_env.game.match import Match
from briscola_env.game.options import Options


def analyses(level, views, **options):
    body = """
        const agent = await loadAgent(given.path, given.options);
        return given.views.map(agent.analyse);"""
    path = str(level_path(level, views[0].num_players, 2))
    return in_node(body, {"path": path, "options": options, "views": [view.to_dict() for view in views]})


def by_pythons_critic(level, view, worlds):
    """Each move's chance, in a position where no move decides the hand or leaves a forced one."""
    critic = NetworkEvaluator(load(str(level_path(level, view.num_players, 2))).checkpoint(view.num_players))
    deals, chances = [Match.from_view(view, seed) for seed in range(worlds)], {}
    for action in view.legal_actions:
        after = [deal.copy() for deal in deals]
        for deal in after:
            deal.play(action)
        states = np.array([deal.state for deal in after])
        values = critic.values(states, np.arange(worlds), np.full(worlds, view.seat))
        chances[action_text(action)] = (1 + values.mean()) / 2
    return chances


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_the_chances_are_the_critics_over_pythons_worlds(options):
    views = [view for view in movers_views(options, 3) if max(view.points) < 30]
    views = views[::13] + [view for view in views if view.legal_actions[-1] >= 40][:1]
    for view, analysis in zip(views, analyses("standard", views, worlds=300), strict=True):
        chances = by_pythons_critic("standard", view, 300)
        capped = {move: min(chance, chances[analysis["move"]]) for move, chance in chances.items()}
        assert analysis["chances"] == pytest.approx(capped, abs=0.025)


@pytest.mark.parametrize("level", ["easy", "expert"])
@pytest.mark.parametrize("players", [2, 4])
def test_the_move_is_the_networks_and_has_the_top_figure(level, players):
    views = movers_views(Options(players, True), 2)
    found, moves = analyses(level, views, worlds=4), load(f"{level}:temperature=0").act_many(views)
    assert [analysis["action"] for analysis in found] == moves
    for analysis in found:
        assert analysis["move"] == action_text(analysis["action"])
        assert analysis["chances"][analysis["move"]] == max(analysis["chances"].values())
        assert analysis["margins"][analysis["move"]] == 0
    assert sum(len(set(analysis["chances"].values())) > 1 for analysis in found) > len(found) / 4


def test_a_margin_holds_the_difference_that_many_worlds_give():
    views = [view for view in movers_views(Options(2), 2) if max(view.points) < 40][::2]
    inside = [
        abs(few["chances"][few["move"]] - few["chances"][move] - (many["chances"][few["move"]] - chance))
        <= few["margins"][move]
        for few, many in zip(
            analyses("standard", views), analyses("standard", views, worlds=150), strict=True
        )
        for move, chance in many["chances"].items()
        if move != few["move"]
    ]
    assert np.mean(inside) > 0.85


def test_the_two_player_ending_is_exact():
    def result(game, action, seat):
        game = game.copy()
        game.play(action)
        if game.over:
            return (1 + game.returns[seat]) / 2
        return (max if game.turn == seat else min)(result(game, then, seat) for then in game.legal_actions)

    views = [view for view in movers_views(Options(2), 40) if view.stock_size == 0]
    found = [analysis["chances"] for analysis in analyses("expert", views, worlds=1)]
    for view, chances in zip(views, found, strict=True):
        game = Game.from_view(view)
        assert chances == {action_text(move): result(game, move, view.seat) for move in view.legal_actions}
    assert sum(len(set(chances.values())) > 1 for chances in found) > 5


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_seventy_percent_means_about_seventy_percent(players):
    network = load(str(level_path("expert", players, 2)))
    games = GameBatch(2200, num_players=players, relabel_suits=False, seed=1)
    views, moves, rows = [], [], []
    for number in range(40):
        actions = games.actions_of(network)
        if 8 <= number < 30:
            asked = list(range(number - 8, 2200, 22))
            views, moves, rows = views + games.take(asked).views(), [*moves, *actions[asked]], rows + asked
        returns = games.step(actions)
    answers = zip(analyses("expert", views, worlds=8), moves, strict=True)
    forecasts = np.array([analysis["chances"][action_text(move)] for analysis, move in answers])
    results = (1 + returns[rows, [view.seat for view in views]]) / 2
    for low in (0, 0.2, 0.4, 0.6, 0.8):
        band = (low <= forecasts) & (forecasts <= low + 0.2)
        assert band.sum() > 80
        assert results[band].mean() == pytest.approx(forecasts[band].mean(), abs=0.1)


def test_an_analysis_follows_from_the_view_and_the_seed_and_changes_no_move():
    body = """
        const load = (seed) => loadAgent("checkpoints/easy-2p.safetensors", { temperature: 9, seed });
        const [plain, asked, other] = await Promise.all([1, 1, 2].map(load));
        const view = new Game({ seed: 0, dealer: 1 }).view(0);
        const answers = [asked, asked, other].map((agent) => agent.analyse(view));
        const draws = (agent) => Array.from({ length: 20 }, () => agent.act(view).move);
        return [answers, [plain, asked].map(draws)];"""
    (first, again, other), (plain, asked) = in_node(body, None)
    assert first == again != other
    assert plain == asked

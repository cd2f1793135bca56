"""Odd moves: how they are counted, and how few the levels make."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from random_play import TABLES, movers_views, options_id

from briscola_env import Game
from briscola_env.agents import load
from briscola_env.agents.manners import KINDS, NEVER_RIGHT, odd_actions
from briscola_env.engine.asking import as_rows
from briscola_env.game.options import Options

manners = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "manners.py")["manners"]
POINTS = (0, 0, 0, 0, 0, 2, 3, 4, 10, 11)
MOST_IN_100_HANDS = {"easy": (1, 2, 20, 4, 2), "standard": (1, 2, 10, 1, 1), "expert:0": (1, 2, 10, 6, 2)}


def odd_by_trying(view):
    """For each kind, the cards that are such, found by playing each."""
    if max(view.points) > 60:
        return [set()] * len(KINDS)
    last, plain = len(view.trick) == view.num_players - 1, {c for c in view.hand if c // 10 != view.trump}
    carichi, trumps = {c for c in view.hand if POINTS[c % 10] >= 10}, set(view.hand) - plain
    is_empty = not any(POINTS[c % 10] for c in view.trick)
    has_blank = any(POINTS[c % 10] == 0 for c in plain)
    wasted = trumps & carichi if is_empty and has_blank and view.stock_size > view.num_players else set()
    if not last:
        return [set(), set(), wasted, set(), set()]
    after = {}
    for card in view.hand:
        game = Game.from_view(view)
        game.play(card)
        after[card] = game.view(view.seat).points
    wins, loses = ({card for card in after if after[card][side] > 60} for side in (0, 1))
    given = {card for card in carichi if after[card][1] > view.points[1]}
    strength = [(c // 10 == view.trump, c // 10 == view.trick[0] // 10, c) for c in view.trick]
    is_partners = strength.index(max(strength)) == 1
    return [
        loses if loses != set(view.hand) else set(),
        set(view.hand) - wins if wins else set(),
        wasted,
        given if plain - carichi else set(),
        trumps - wins if is_partners and plain else set(),
    ]


def with_an_odd_card(options, hands, kinds):
    views = movers_views(options, hands)
    odd = odd_actions(as_rows(views))[:, :kinds].any(axis=1)
    return [view for view, flags in zip(views, odd, strict=True) if flags.any()], odd[odd.any(axis=1)]


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_the_odd_cards_are_those_found_by_trying_each(options):
    views = movers_views(options, 40)
    flags = odd_actions(as_rows(views))
    for view, by_kind in zip(views, flags, strict=True):
        assert [set(np.flatnonzero(cards)) for cards in by_kind] == odd_by_trying(view)
    assert flags.any(axis=(0, 2)).sum() == len(KINDS) - (options.num_players == 2)


@pytest.mark.parametrize("options", TABLES, ids=options_id)
@pytest.mark.parametrize("spec", MOST_IN_100_HANDS)
def test_each_level_makes_few_odd_moves(spec, options):
    _, rates = manners(spec, options.num_players, 2000, trump_exchange=options.trump_exchange)
    assert all(rate <= most for rate, most in zip(rates.values(), MOST_IN_100_HANDS[spec], strict=True))


def test_the_count_finds_the_first_versions_habits():
    assert manners("standard-v1", 2, 500)[1]["wastes a top trump"] > 30
    assert manners("expert-v1:0", 2, 500)[1]["spurns the win"] > 15


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_expert_never_concedes_or_spurns_the_win_yet_values_those_cards(options):
    views, odd = with_an_odd_card(options, 150, NEVER_RIGHT)
    expert = load("expert:1", seed=0)
    assert len(views) > 100
    assert not odd[np.arange(len(views)), expert.act_many(views)].any()
    for view, analysis in zip(views[:10], expert.analyse_many(views[:10]), strict=True):
        assert set(analysis.chances) == set(view.legal_actions)


@pytest.mark.parametrize("players", [2, 4])
def test_elsewhere_experts_network_is_the_first_versions(players):
    rows = as_rows(movers_views(Options(players, True), 60))
    odd = odd_actions(rows).any(axis=2)
    first, second = (load(f"expert-v{version}:0").at_table(players) for version in (1, 2))
    differ = first.act_rows(rows) != second.act_rows(rows)
    assert differ[odd[:, :NEVER_RIGHT].any(axis=1)].any()
    assert differ[~odd[:, :3].any(axis=1)].mean() < 0.01  # where every card wins, or every one loses

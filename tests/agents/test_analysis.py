"""The one analysis, in both games, and the one mask."""

import json
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from briscola_env import Game, View, action_text, parse_action
from briscola_env.agents import Analysis, load, never_right
from briscola_env.agents.networks.checkpoint import load_checkpoint, save_checkpoint
from briscola_env.agents.registry import checkpoint_of, level_path
from briscola_env.app.coach.coach import SMALLEST_MISTAKE
from briscola_env.engine.asking import as_rows
from briscola_env.game.options import Options

TABLES = [Options(2, True), Options(4, partners_show=True), Options(variant="chiamata")]
tables = pytest.mark.parametrize("options", TABLES, ids=lambda options: f"{options.num_players} players")


def positions(options, seed, player="heuristic"):
    game, agent = Game(**options.keywords(), seed=seed), load(player, seed)
    while not game.over:
        yield game
        game.play(agent.act(game.view(game.turn)))
    yield game


def chiamata_view(dealer, seat, hand, moves):
    view = {"dealer": dealer, "seat": seat, "hand": hand.split(), "moves": moves.split(", ") if moves else []}
    return View.from_dict({"variant": "chiamata", **view})


@tables
@pytest.mark.parametrize("spec", ["expert:4", "expert-v1:4", "a checkpoint"])
def test_no_action_has_a_higher_value_than_the_one_played(spec, options):
    agent = load(f"{level_path('standard', options.num_players)}:4" if spec == "a checkpoint" else spec, 0)
    for game in positions(options, 1):
        if not game.over:
            analysis = agent.analyse(view := game.view(game.turn))
            assert type(analysis) is Analysis
            assert tuple(analysis.values) == tuple(analysis.margins) == view.legal_actions
            assert analysis.action == agent.act(view)
            assert analysis.values[analysis.action] == max(analysis.values.values())


@tables
def test_a_seat_off_turn_gets_beliefs_and_no_move(options):
    expert = load("expert:4", 0)
    for number, game in enumerate(positions(options, 2)):
        view = game.view(((game.turn or 0) + 1 + number % (options.num_players - 1)) % options.num_players)
        analysis = expert.analyse(view)
        assert (analysis.action, analysis.values, analysis.margins) == (None, {}, {})
        assert tuple(analysis.holders) == view.unseen
        held = np.reshape(list(analysis.holders.values()), (-1, view.num_players)).sum(axis=0)
        hidden = [len(set(game.view(seat).hand) & set(view.unseen)) for seat in range(view.num_players)]
        assert held == pytest.approx(hidden)
        assert (analysis.partner_chances is None) == (getattr(view, "called_card", None) is None)
        assert json.loads(json.dumps(analysis.to_dict()))["move"] is None


def test_only_chances_of_winning_are_called_chances():
    classic, chiamata = (
        load("expert:2", 0).analyse(Game(**options.keywords(), seed=0, dealer=0).view(1))
        for options in TABLES[::2]
    )
    assert classic.chances == classic.values
    assert classic.to_dict()["chances"] == classic.to_dict()["values"]
    assert not hasattr(chiamata, "chances")
    assert chiamata.to_dict().keys() == {"action", "move", "values"}


def test_an_ordinary_opening_on_a_strong_hand_is_worth_more_than_passing():
    values = load("expert", 0).analyse(Game(variant="chiamata", seed=1, dealer=4).view(0)).to_dict()["values"]
    assert values["bid A"] > 1.2
    assert values["pass"] < 0.1


def test_a_hopeless_target_is_valued_as_lost():
    values = load("expert", 0).analyse(chiamata_view(4, 0, "KD 3D JH QH KH 5C 6C 7C", "")).values
    assert -13 < values[parse_action("bid 2 at 101")] < -8


def test_expert_plays_the_card_that_wins_when_played_out():
    view = chiamata_view(
        1,
        0,
        "KD 3H AH",
        "bid K, pass, pass, bid Q, pass, bid J, bid 6, pass, call H, 3C, 5S, JD, 7H, JH, 2S, 2D, QS, 7D, "
        "5C, QC, 5H, 4D, JC, AD, 2C, 6S, 3D, AC, KS, 4H, 7C, 5D, 6C, 3S, AS, 4C, 6H",
    )
    found, ace = load("expert", 0).analyse(view), parse_action("AH")
    assert action_text(found.action) == "KD"
    cost = found.values[found.action] - found.values[ace]
    assert cost > max(SMALLEST_MISTAKE[found.unit], found.margins[ace])


def test_expert_does_not_discard_the_points_that_the_defenders_need():
    raises = ", ".join(f"bid 2 at {target}" for target in (62, 63, 64, 65, 66, 67, 68, 70, 71))
    view = chiamata_view(
        3,
        3,
        "KD 3D AD AS",
        f"pass, bid A, bid K, bid Q, bid J, pass, bid 2, pass, {raises}, pass, call D, 6D, QS, QC, 7H, "
        "5H, 2H, JH, KH, AC, 5D, JS, 3H, KS, 5C, 4D, 2D, 3S, JD, AH, 3C, 6H, 7S, 4H, 5S",
    )
    assert load("expert", 0).act(view) // 10 == view.trump


@pytest.mark.parametrize("players", [2, 5])
def test_the_figures_come_true(players):
    """A small sample of benchmarks/figures.py, with a wider noise for its many comparisons."""
    figures = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "figures.py")
    found, below_the_top = figures["moves"](load("expert:8", 0), players, 500)
    assert below_the_top == 0
    assert len(found["a card, a mistake's cost"]) > 20
    for name, pairs in found.items():
        (stated, followed), noise = pairs.mean(axis=0), 1.5 * figures["half_width"](pairs)
        if name.endswith("value"):
            assert abs(stated - followed) < noise + (0.05 if players == 5 else 0.02), name
        elif len(pairs) > 20:
            assert followed + noise > 0.75 * stated, name
    slope, _ = np.polyfit(*found["a card, its value"].T, 1)
    assert 0.8 < slope < 1.2


def wrong_by_trying(view):
    """In Chiamata, the cards that concede or spurn the win, found by playing each."""

    def winner(seen):
        callers = sum(seen.points[seat] for seat in {view.caller, view.partner})
        if callers < view.target and sum(seen.points) - callers <= 120 - view.target:
            return None
        return "ours" if (callers >= view.target) == (view.seat in (view.caller, view.partner)) else "theirs"

    if len(view.trick) < 4 or view.partner is None or winner(view):
        return set()
    after = {
        card: winner(replace(view, hand=sorted(set(view.hand) - {card}), moves=(*view.moves, card)))
        for card in view.hand
    }
    best = next(result for result in ("ours", None, "theirs") if result in after.values())
    return {card for card in after if after[card] != best}


@pytest.fixture(scope="module")
def last_to_a_trick():
    games = (game for seed in range(60) for game in positions(TABLES[2], seed, "random"))
    return [view for game in games if not game.over and len((view := game.view(game.turn)).trick) == 4]


def test_chiamatas_mask_is_what_trying_each_card_finds(last_to_a_trick):
    logits = np.zeros((len(last_to_a_trick), 116), np.float32)
    never_right.rule_out(as_rows(last_to_a_trick), logits)
    assert [set(np.flatnonzero(row)) for row in logits] == list(map(wrong_by_trying, last_to_a_trick))
    assert logits.any(axis=1).sum() > 10


def test_a_checkpoint_keeps_its_mask(last_to_a_trick, tmp_path):
    plain = checkpoint_of("easy-v1", 5)
    save_checkpoint(replace(plain, masked=True), path := tmp_path / "masked.safetensors")
    assert load_checkpoint(path).masked and not plain.masked

    def wrong_moves(spec):
        moves = load(spec, 0).act_many(last_to_a_trick)
        return [
            action_text(move)
            for view, move in zip(last_to_a_trick, moves, strict=True)
            if move in wrong_by_trying(view)
        ]

    assert wrong_moves("easy-v1:temperature=100")
    assert wrong_moves(path) == wrong_moves(f"{path}:temperature=100") == wrong_moves(f"{path}:1") == []

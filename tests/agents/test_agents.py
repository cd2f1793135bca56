"""What every built-in agent promises."""

import random

import numpy as np
import pytest
from random_play import TABLES, movers_views, options_id, positions

from briscola_env import BriscolaError, View
from briscola_env.agents import load
from briscola_env.agents.base import choose
from briscola_env.engine.batch import Batch
from briscola_env.engine.shuffle import new_streams
from briscola_env.game import rules
from briscola_env.game.bits import members
from briscola_env.game.options import Options
from briscola_env.game.view import view_of

SPECS = ["random", "greedy", "heuristic", "easy", "standard", "expert:0", "expert:2"]


def reshuffle_hidden(state, rng):
    """Deal again, in place, every card that the seat on turn cannot see."""
    mover = state[rules.TURN]
    cards = list(members(int(rules.unseen_cards(state, mover))))
    rng.shuffle(cards)
    for seat in range(state[rules.PLAYERS]):
        if seat != mover:
            hand = int(state[rules.SHOWN + seat])
            while hand.bit_count() < rules.hand_size(state, seat):
                hand |= 1 << cards.pop()
            state[rules.HANDS + seat] = hand
    state[rules.DECK + 40 - len(cards) : rules.DECK + 40] = cards


@pytest.mark.parametrize("options", TABLES, ids=options_id)
@pytest.mark.parametrize("spec", SPECS)
def test_choices_are_legal_and_the_same_singly_in_a_list_and_as_arrays(spec, options):
    batch, rows = Batch(options, new_streams(1, 3)), np.arange(3)
    single, listed, arrayed = (load(spec, seed=5) for _ in range(3))
    while len(rows):
        views = [View.from_dict(view_of(s, s[rules.TURN]).to_dict()) for s in batch.states[rows].tolist()]
        actions = choose(arrayed, spec, batch.views(rows))
        assert [single.act(view) for view in views] == listed.act_many(views) == actions.tolist()
        batch.step(rows, actions)  # which refuses an illegal one
        rows = batch.in_play(rows)


@pytest.mark.parametrize("options", TABLES, ids=options_id)
@pytest.mark.parametrize("spec", SPECS)
def test_hidden_cards_change_no_choice(spec, options):
    rng, changed = random.Random(0), 0
    batch, other, rows = Batch(options, new_streams(2, 2)), Batch(options, new_streams(2, 2)), np.arange(2)
    agent, twin = load(spec, seed=1), load(spec, seed=1)
    while len(rows):
        other.states[:] = batch.states
        for row in rows:
            reshuffle_hidden(other.states[row], rng)
        changed += (other.states != batch.states).any()
        assert (other.views(rows) == batch.views(rows)).all()
        actions = choose(agent, spec, batch.views(rows))
        assert (choose(twin, spec, other.views(rows)) == actions).all()
        batch.step(rows, actions)
        rows = batch.in_play(rows)
    assert changed > 25


@pytest.mark.parametrize("spec", SPECS)
def test_one_list_may_mix_table_sizes(spec):
    views = [view for options in TABLES for view in movers_views(options, 1)[::9]]
    random.Random(0).shuffle(views)
    actions = load(spec, seed=0).act_many(views)
    assert all(type(a) is int and a in view.legal_actions for a, view in zip(actions, views, strict=True))
    assert load(spec).act_many([]) == []


@pytest.mark.parametrize("spec", SPECS)
def test_only_the_seat_on_turn_has_a_move(spec):
    agent, hand = load(spec), positions(Options(4), 0)
    match, _ = next(hand)
    with pytest.raises(BriscolaError, match="not on turn"):
        agent.act(match.view((match.turn + 1) % 4))
    with pytest.raises(TypeError, match="takes a View"):
        agent.act(match.view(match.turn).to_dict())
    *_, (match, _) = hand
    with pytest.raises(BriscolaError, match="the hand is over"):
        agent.act(match.view(match.turn))

"""Between a batch's actions and real ones, and asking an agent about some of its rows."""

import numpy as np
import pytest

from briscola_env import BriscolaError, GameBatch

TABLES = {"2p": {"trump_exchange": True}, "4p": {"num_players": 4}, "chiamata": {"variant": "chiamata"}}
SIZE = 12


class Highest:
    """It keeps the views that it is asked about."""

    def __init__(self):
        self.asked = []

    def act(self, view):
        self.asked.append(view)
        return view.legal_actions[-1]


@pytest.mark.parametrize("relabel_suits", [True, "trump", False])
@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_a_real_action_is_the_one_that_a_step_plays_and_its_name_leads_back(table, relabel_suits):
    games = GameBatch(SIZE, **table, seed=0, relabel_suits=relabel_suits)
    rng, renamed = np.random.default_rng(0), 0
    for _ in range(30):
        masks = games.action_masks()
        actions = (rng.random(masks.shape) * masks).argmax(1)
        real = games.real_actions(actions)
        assert games.named_actions(real).tolist() == actions.tolist()
        games.step(actions)
        assert [view.moves[-1] for view in games.views()] == real.tolist()
        renamed += (real != actions).sum()
    assert bool(renamed) == bool(relabel_suits)


@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_every_action_has_one_name_legal_or_not(table):
    games = GameBatch(SIZE, **table, seed=1)
    every = list(range(games.action_masks().shape[1]))
    real = np.array([games.real_actions([action] * SIZE) for action in every])
    assert np.sort(real, axis=0).T.tolist() == [every] * SIZE
    assert np.array([games.named_actions(row) for row in real]).T.tolist() == [every] * SIZE


@pytest.mark.parametrize("method", [GameBatch.real_actions, GameBatch.named_actions])
@pytest.mark.parametrize(
    ("actions", "cause"),
    [([0, 42], "row 1: .* 0 to 41, not 42"), ([-1, 0], "row 0"), ([0], "shape"), ([0.0, 1.0], "integers")],
)
def test_what_is_not_an_action_for_each_row_is_refused(method, actions, cause):
    with pytest.raises(BriscolaError, match=cause):
        method(GameBatch(2, seed=0), actions)


@pytest.mark.parametrize("rows", [[7, 2, 7], np.arange(SIZE) % 3 == 0, []], ids=["numbers", "bools", "none"])
@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_an_agent_is_asked_about_the_given_rows_alone(table, rows):
    games, agent = GameBatch(SIZE, **table, seed=2), Highest()
    for _ in range(7):
        games.step(games.actions_of(Highest()))
    numbers = np.arange(SIZE)[rows]
    assert games.actions_of(agent, rows=rows).tolist() == games.actions_of(Highest())[numbers].tolist()
    assert agent.asked == [games.views()[row] for row in numbers]


def test_a_finished_row_gets_0_and_no_question():
    games, agent = GameBatch(3, seed=3), Highest()
    while not games.over.all():
        games.step(games.actions_of(Highest()))
    games.reset([1])
    assert games.actions_of(agent, rows=[2, 1]).tolist() == [0, games.actions_of(Highest())[1]]
    assert agent.asked == [games.views()[1]]


@pytest.mark.parametrize(("rows", "cause"), [([3], "no row 3"), ([-1], "no row -1"), ([True], "shape")])
def test_a_row_that_is_not_there_is_refused_before_any_question(rows, cause):
    agent = Highest()
    with pytest.raises(BriscolaError, match=cause):
        GameBatch(3, seed=0).actions_of(agent, rows=rows)
    assert agent.asked == []

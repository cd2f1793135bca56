import pytest
from random_play import TABLES, movers_views, options_id

from briscola_env import View, action_text
from briscola_env.agents.bots.rules_of_thumb import TEMPERAMENTS, RuleOfThumbAgent


@pytest.mark.parametrize("temperament", TEMPERAMENTS)
@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_every_move_is_legal(options, temperament):
    views = movers_views(options, 5)
    for view, action in zip(views, RuleOfThumbAgent(temperament).act_many(views), strict=True):
        assert action in view.legal_actions


@pytest.mark.parametrize(
    ("players", "trick", "hand", "cautious_moderate_eager"),
    [
        pytest.param(2, "", "AH 4C 2S", "4C 4C 4C", id="leads its cheapest card"),
        pytest.param(2, "4H", "AH JH 2S", "AH AH AH", id="takes high in the suit led"),
        pytest.param(2, "3D", "5C KS 2S", "2S 2S 2S", id="trumps a rich trick low"),
        pytest.param(2, "KD", "5C 6C 2S", "5C 2S 2S", id="trumps a king unless cautious"),
        pytest.param(2, "JD", "5C 6C 2S", "5C 5C 2S", id="trumps a jack if eager"),
        pytest.param(4, "2D KD 4C", "AH 5C 2S", "AH AH AH", id="loads a trick that is safe"),
        pytest.param(4, "4S 4C", "AH 5C 2S", "5C AH AH", id="loads its partner's trump unless cautious"),
        pytest.param(4, "KD 4C", "AH 5C 2S", "5C 5C AH", id="loads an open trick if eager"),
    ],
)
def test_the_rules_of_thumb(players, trick, hand, cautious_moderate_eager):
    moves = trick.split()
    view = View(players, False, players - 1, len(moves), "7S", hand.split(), moves)
    played = [action_text(RuleOfThumbAgent(temperament).act(view)) for temperament in TEMPERAMENTS]
    assert played == cautious_moderate_eager.split()

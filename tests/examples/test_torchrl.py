import pytest

import briscola_env

pytest.importorskip("torchrl")

from torchrl.envs import PettingZooWrapper


@pytest.mark.parametrize("players", [2, 4])
def test_torchrl_plays_a_hand_of_the_pettingzoo_environment(players):
    env = PettingZooWrapper(briscola_env.env(players), use_mask=True, categorical_actions=True, seed=0)
    assert len(env.rollout(100)) == 40


def test_torchrl_plays_a_hand_of_chiamata():
    aec = briscola_env.env(variant="chiamata")
    steps = PettingZooWrapper(aec, use_mask=True, categorical_actions=True, seed=0).rollout(200)
    assert len(steps) == len(aec.record()["hands"][0]["moves"]) > 45

import gymnasium
import numpy as np
import pytest
from envs.playing import Spy, any_legal, assert_same

from briscola_env import BriscolaError, policy_agent

pytest.importorskip("sb3_contrib")

from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecMonitor

from briscola_env.envs.sb3 import BriscolaVecEnv


def assert_play_alike(ours, theirs):
    ours.seed(3)
    theirs.seed(3)
    assert_same(ours.reset(), theirs.reset())
    rng = np.random.default_rng(0)
    for _ in range(45):
        assert_same(get_action_masks(ours), get_action_masks(theirs))
        actions = any_legal(get_action_masks(ours), rng)
        own, other = ours.step(actions), theirs.step(actions)
        for info in other[3]:
            info.pop("episode", None)  # from the Monitor that make_vec_env adds
        assert_same([own[0], own[1].tolist(), *own[2:]], [other[0], other[1].tolist(), *other[2:]])
        assert own[1].dtype == np.float32
    assert_same(ours.reset_infos, list(theirs.reset_infos))


@pytest.mark.parametrize(
    ("env_id", "options"),
    [
        ("Briscola-v0", {"num_players": 4, "partners_show": True, "partner": ["random", "greedy"]}),
        ("BriscolaSlots-v0", {"trump_exchange": True, "reward": "points"}),
        ("Chiamata-v0", {}),
    ],
)
def test_the_vec_env_plays_as_sb3s_own_does(env_id, options):
    ours = BriscolaVecEnv(env_id, 4, **options)
    assert is_masking_supported(ours)
    assert_play_alike(ours, DummyVecEnv([lambda: gymnasium.make(env_id, **options)] * 4))


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_it_works_in_sb3s_worker_processes(start_method):
    workers = make_vec_env(
        "briscola_env:Briscola-v0",
        2,
        vec_env_cls=SubprocVecEnv,
        vec_env_kwargs={"start_method": start_method},
    )
    try:
        assert_play_alike(BriscolaVecEnv("Briscola-v0", 2), workers)
    finally:
        workers.close()


def test_a_lambda_reaches_sb3s_worker_processes_as_the_opponent():
    workers = make_vec_env("briscola_env:Briscola-v0", 1, vec_env_cls=SubprocVecEnv)
    ours, last_card = BriscolaVecEnv("Briscola-v0", 1), policy_agent(lambda _, mask: mask.nonzero()[0][-1])
    try:
        for env in (workers, ours):
            env.env_method("set_opponent", last_card)
        assert_play_alike(ours, workers)
    finally:
        workers.close()


def test_set_attr_changes_the_opponent_and_refuses_what_is_fixed():
    env, spy = BriscolaVecEnv("Briscola-v0", 4), Spy()
    env.set_attr("opponent", [spy])
    env.reset()
    env.step(env.actions_of(Spy()))
    assert spy.views
    assert env.get_attr("opponent") == [[spy]] * 4
    with pytest.raises(BriscolaError, match="reward is fixed"):
        env.set_attr("reward", "points")


def test_videos_get_a_pace_that_can_be_followed():
    assert BriscolaVecEnv("Briscola-v0", 2, render_mode="rgb_array").metadata["render_fps"] == 2


@pytest.mark.filterwarnings("error")
def test_slots_pass_sb3s_check():
    check_env(gymnasium.make("BriscolaSlots-v0", render_mode="rgb_array"), skip_render_check=False)


@pytest.mark.parametrize("algorithm", [PPO, DQN])
def test_learners_with_no_mask_run_on_slots(algorithm):
    options = {"n_steps": 32, "n_epochs": 1} if algorithm is PPO else {"buffer_size": 1000}
    model = algorithm("MlpPolicy", VecMonitor(BriscolaVecEnv("BriscolaSlots-v0", 8)), **options).learn(256)
    assert [episode["l"] for episode in model.ep_info_buffer] == [20] * 8


def test_options_pools_and_pictures_reach_the_games():
    env, spy = BriscolaVecEnv("Briscola-v0", 4, render_mode="rgb_array"), Spy()
    env.env_method("set_opponent", spy)
    env.set_options({"seat": 1, "dealer": 1})
    env.reset()
    assert spy.batches == [4]
    assert env.render().shape == (2 * 192, 2 * 576, 3)
    with pytest.raises(BriscolaError, match="takes no indices"):
        env.env_method("set_opponent", spy, indices=0)
    env.set_options([{"seat": 0}, {}, {}, {}])
    with pytest.raises(BriscolaError, match="one dict"):
        env.reset()

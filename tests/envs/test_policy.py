import gymnasium
import numpy as np
import pytest
from envs.playing import ENV_IDS, TABLES, chaotic, options_id

from briscola_env import BriscolaError, IllegalActionError, policy_agent
from briscola_env.agents import evaluate


def chaotic_batch(observations, masks):
    vectors = observations["observation"] if isinstance(observations, dict) else observations
    return np.array([chaotic(vector, mask) for vector, mask in zip(vectors, masks, strict=True)])


@pytest.mark.parametrize("env_id", ENV_IDS)
@pytest.mark.parametrize("training", [{}, {"relabel_suits": False}, {"best_of": 5}], ids=str)
@pytest.mark.parametrize("table", TABLES, ids=options_id)
def test_an_agent_plays_what_its_policy_plays_in_the_environment(env_id, training, table):
    env, agent = gymnasium.make(env_id, **table, **training), policy_agent(chaotic, env_id, **training)
    for seed in range(3):
        observation, _ = env.reset(seed=seed)
        for _ in range(40 // table["num_players"]):
            action = chaotic(observation, env.action_masks())
            assert agent.act(env.view()) == env.real_action(action)
            observation, *_ = env.step(action)


@pytest.mark.parametrize("env_id", ENV_IDS)
def test_batched_or_not_it_scores_the_same_in_the_arena(env_id):
    agents = policy_agent(chaotic, env_id), policy_agent(chaotic_batch, env_id, batched=True)
    single, batched = (evaluate(agent, "greedy", hands=40, trump_exchange=True) for agent in agents)
    assert single == batched


def test_a_slots_agent_exchanges_without_asking_its_policy():
    env = gymnasium.make("Briscola-v0", trump_exchange=True)
    env.reset(options={"deck": range(40), "dealer": 1, "seat": 0})
    assert policy_agent(lambda *_: pytest.fail("asked"), "BriscolaSlots-v0").act(env.view()) == 41


def test_an_illegal_answer_names_the_agent_and_shows_the_view():
    with pytest.raises(IllegalActionError, match=r"agent 'mine': action 41 is illegal.*\"hand\""):
        evaluate(policy_agent(lambda *_: 41, name="mine"), "random", hands=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"policy": lambda *_: 1.0}, "agent 'policy': an action must be an integer"),
        ({"policy": lambda *_: 0, "batched": True}, "agent 'policy': actions must have the shape"),
        ({"policy": "model.zip"}, "policy must be a function"),
        ({"policy": chaotic, "env_id": "BriscolaSlots"}, "did you mean 'BriscolaSlots-v0'"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(BriscolaError, match=message):
        evaluate(policy_agent(**arguments), "random", hands=2)

"""What a release gives, through its public interface alone.

`samples/release-1.json` holds its results under the first release, and is never written again. The agents
had only their bare names then.
"""

import hashlib
import itertools
import json
import random

import gymnasium
import numpy as np

import briscola_env
from briscola_env.agents import evaluate, load

RESULT_KEYS = (
    *("agent", "opponent", "partner", "num_players", "trump_exchange", "best_of", "seed", "hands"),
    *("wins", "draws", "losses", "score", "interval", "mean_lead"),
)


def combinations(**choices):
    return [dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values())]


def name_of(options):
    return ",".join(f"{key}={value}" for key, value in options.items())


TABLES = combinations(num_players=[2, 4], trump_exchange=[False, True])
OPTIONS = [
    table | others
    for table in TABLES
    for others in combinations(best_of=[None, 3], reward=["win", "points"], relabel_suits=[False, True])
]


def plain(value):
    """JSON data that keeps an array's type and shape."""
    if isinstance(value, np.ndarray):
        content = list(value) if value.dtype == object else hashlib.sha256(value.tobytes()).hexdigest()
        return [str(value.dtype), value.shape, content]
    return value.to_dict() if isinstance(value, briscola_env.View) else value.item()


def digest(events):
    text = json.dumps(released_keys(list(events)), default=plain, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def released_keys(value):
    """An info may gain keys. These are the ones that it has gained."""
    if isinstance(value, dict) and "agent" not in value:  # a result's versions always had a partner
        return {
            key: released_keys(entry) for key, entry in value.items() if key not in ("partner", "_partner")
        }
    return [released_keys(entry) for entry in value] if isinstance(value, list | tuple) else value


def pick(mask, rng):
    """Often the last legal action, so that exchanges are made."""
    legal = np.flatnonzero(mask).tolist()
    return legal[-1] if rng.random() < 0.4 else legal[int(rng.random() * len(legal))]


def aec_events(options, **rendering):
    env, rng = briscola_env.env(**options, **rendering), random.Random(0)
    for reset in ({"seed": 3}, {}, {"options": {"deck": list(range(40)), "dealer": 1}}):
        env.reset(**reset)
        for agent in env.agent_iter():
            observation, *rest = env.last()
            yield agent, rest, env.state(), env.view(agent), env.render()
            yield [env.observe(other) for other in env.possible_agents]
            env.step(None if rest[1] else pick(observation["action_mask"], rng))
        yield env.record()


def single_events(env_id, options, **rendering):
    env, rng = gymnasium.make(env_id, **options, **rendering), random.Random(0)
    for reset in ({"seed": 3}, {}, {"options": {"deck": list(range(40)), "dealer": 1, "seat": 0}}, {}):
        yield env.reset(**reset)
        terminated = False
        while not terminated:
            action = pick(env.action_masks(), rng)
            yield env.view(), env.render(), env.real_action(action)
            yield (outcome := env.step(action))
            terminated = outcome[2]


def vector_events(env_id, options, mode):
    envs, rng = gymnasium.make_vec(env_id, 5, autoreset_mode=mode, **options), random.Random(0)
    yield envs.reset(seed=3)
    for _ in range(70):
        yield (outcome := envs.step([pick(mask, rng) for mask in envs.action_masks()]))
        if mode == "Disabled" and outcome[2].any():
            yield envs.reset(options={"reset_mask": outcome[2]})


def seated(options):
    """With pools of the bots, whose moves no processor's rounding changes."""
    partner = {"partner": ["random-v1", "heuristic-v1"]} if options["num_players"] == 4 else {}
    return options | {"opponent": {"random-v1": 2, "greedy-v1": 1, "heuristic-v1": 1}, **partner}


def aec():
    cases = {name_of(options): aec_events(options, render_mode="ansi") for options in OPTIONS}
    for options in combinations(num_players=[2, 4], render_hidden=[False, True], render_seat=[None, 1]):
        cases[name_of(options)] = aec_events(options, render_mode="rgb_array")
    return {name: digest(events) for name, events in cases.items()}


def single(env_id):
    cases = {name_of(each): single_events(env_id, seated(each), render_mode="ansi") for each in OPTIONS}
    for options in combinations(num_players=[2, 4], render_hidden=[False, True], seat=[1]):
        cases[name_of(options)] = single_events(env_id, options, render_mode="rgb_array")
    return {name: digest(events) for name, events in cases.items()}


def vector(env_id):
    return {
        f"{name_of(options)},{mode}": digest(vector_events(env_id, seated(options), mode))
        for options in OPTIONS
        for mode in ("NextStep", "SameStep", "Disabled")
    }


def arena():
    results = {}
    for table, best_of in itertools.product(TABLES, (None, 3)):
        for agent, against in (("random", "greedy"), ("heuristic", "random"), ("random", "random")):
            partner = "random-v1" if table["num_players"] == 4 else None
            options = table | {"best_of": best_of, "partner": partner}
            result = evaluate(f"{agent}-v1", f"{against}-v1", hands=1200, seed=5, **options).to_dict()
            results[f"{agent},{against},{name_of(options)}"] = [result[key] for key in RESULT_KEYS]
    return json.loads(json.dumps(results).replace("-v1", ""))  # The sample has the bare names.


def fixed_views(table, hands):
    env, rng, views = briscola_env.env(**table), random.Random(1), []
    for seed in range(hands):
        env.reset(seed=seed)
        while not env.terminations[env.agent_selection]:
            views.append(env.view(env.agent_selection))
            env.step(pick(env.last()[0]["action_mask"], rng))
    return views


def first_version(spec):
    name, colon, options = spec.partition(":")
    return f"{name}-v1{colon}{options}"


def moves(spec):
    agent = load(first_version(spec), seed=0)
    return {
        name_of(table): " ".join(
            map(briscola_env.action_text, agent.act_many(fixed_views(table, 3 if spec == "expert" else 10)))
        )
        for table in TABLES
    }


def chances():
    """Expert's analyses, which show a change in its worlds that its moves would hide."""
    expert = load(first_version("expert"), seed=0)
    return {
        name_of(table): [
            [round(chance, 4) for chance in expert.analyse(view).chances.values()]
            for view in fixed_views(table, 1)[1::4]
        ]
        for table in TABLES
    }


ENV_IDS = ("Briscola-v0", "BriscolaSlots-v0")
EXACT = {
    "pettingzoo": aec,
    **{f"single {env_id}": lambda env_id=env_id: single(env_id) for env_id in ENV_IDS},
    **{f"vector {env_id}": lambda env_id=env_id: vector(env_id) for env_id in ENV_IDS},
    "arena": arena,
    **{bot: lambda bot=bot: moves(bot) for bot in ("random", "greedy", "heuristic")},
}
LEVELS = ("easy", "standard", "expert:0", "expert")

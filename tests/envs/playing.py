"""Ways to play the environments, shared by their tests."""

import itertools
import pickle
import re
import zlib
from pathlib import Path

import numpy as np

import briscola_env
from briscola_env.agents import Agent

ENV_IDS = ["Briscola-v0", "BriscolaSlots-v0"]
TABLES = [{"num_players": n, "trump_exchange": exchange} for n in (2, 4) for exchange in (False, True)]
EPISODES = [
    {**table, "best_of": best_of, "reward": reward}
    for table, best_of, reward in itertools.product(TABLES, (None, 3), ("win", "points"))
]


def options_id(options):
    return "-".join(str(value) for value in options.values())


def any_legal(masks, rng):
    """A random legal action for one mask, or for each row of many."""
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


def chaotic(observation, mask):
    """A legal action that depends on every entry of the observation."""
    vector = observation["observation"] if isinstance(observation, dict) else observation
    legal = np.flatnonzero(mask)
    return legal[zlib.crc32(vector.tobytes()) % len(legal)]


def chiamata_after(moves, deck=range(40), dealer=4, **options):
    """The PettingZoo environment, after these real moves."""
    env = briscola_env.env(variant="chiamata", **options)
    env.reset(options={"deck": deck, "dealer": dealer})
    for move in moves:
        play_real(env, move)
    return env


def play_real(env, move):
    legal, real = np.flatnonzero(env.last()[0]["action_mask"]), briscola_env.parse_action(move)
    env.step(next(action for action in legal if env.real_action(action) == real))


def documented_layouts():
    """The classic game's fields and Chiamata's, as docs/observation.md places them."""
    text = (Path(__file__).parents[2] / "docs" / "observation.md").read_text(encoding="utf-8")
    rows = [
        re.findall(r"^\| `(\w+)` \| (\d+):(\d+) \|", part, re.MULTILINE)
        for part in text.split("\n## Chiamata")
    ]
    return [{name: slice(int(start), int(stop)) for name, start, stop in part} for part in rows]


def play_aec(env, rng, steps=10_000):
    """Play at random, and return what `last` gave at each step."""
    seen = []
    for agent in env.agent_iter(steps):
        observation, reward, terminated, _, info = env.last()
        seen.append((agent, observation, reward, terminated, info))
        env.step(None if terminated else any_legal(observation["action_mask"], rng))
    return seen


def play_single(env, rng, **reset):
    """Play an episode at random, and return all that the environment said."""
    seen = [env.reset(**reset)]
    while len(seen) == 1 or not seen[-1][2]:
        seen.append(env.step(any_legal(env.action_masks(), rng)))
    return seen


def on_read_only_buffers(original):
    """A copy by pickle's protocol 5, as Ray makes it."""
    buffers = []
    data = pickle.dumps(original, 5, buffer_callback=buffers.append)
    assert buffers
    return pickle.loads(data, buffers=[bytes(buffer.raw()) for buffer in buffers])


def assert_same(ours, theirs):
    """Equal through dicts, lists and arrays of objects, with arrays of the same dtype."""
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        ours, theirs = [ours[key] for key in theirs], list(theirs.values())
    if isinstance(theirs, list | tuple) or getattr(theirs, "dtype", None) == np.dtype(object):
        for own, other in zip(ours, theirs, strict=True):
            assert_same(own, other)
    elif isinstance(theirs, np.ndarray):
        assert ours.dtype == theirs.dtype
        assert np.array_equal(ours, theirs)
    else:
        assert ours == theirs


class Spy(Agent):
    """Plays its first legal action, and keeps the views that it was shown."""

    def __init__(self):
        self.views, self.batches = [], []

    def act(self, view):
        self.views.append(view)
        return view.legal_actions[0]

    def act_many(self, views):
        self.batches.append(len(views))
        return super().act_many(views)

"""Noticing that a user's agent changes as it plays."""

import contextlib
import hashlib
import random
import sys
from collections import deque
from typing import Any

import cloudpickle
import numpy as np

from briscola_env.agents.base import Agent, ArrayAgent, defines, unwrapped

_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
_PLAIN_DATA = (int, float, str, tuple, list, set, frozenset, dict, deque, np.ndarray)


def possible_memory(agent: Agent) -> dict[str, bytes]:
    """Digests of the attributes in which an agent with no `new_hand` might be remembering a hand."""
    if isinstance(agent, ArrayAgent) or defines(agent, "new_hand"):
        return {}
    return _digests(
        {key: value for key, value in _attributes(agent).items() if isinstance(value, _PLAIN_DATA)}
    )


def whole_state(agent: Agent) -> dict[str, bytes]:
    """Digests of its attributes, and of the random generators outside it that it is likely to draw from."""
    kind = type(unwrapped(agent))
    around = {**getattr(sys.modules.get(kind.__module__), "__dict__", {}), **vars(kind)}
    state: dict[str, Any] = {key: value for key, value in around.items() if isinstance(value, _GENERATORS)}
    state["Python's global generator"] = random.getstate()
    state["NumPy's global generator"] = np.random.get_state()  # noqa: NPY002
    if torch := sys.modules.get("torch"):
        state["PyTorch's global generator"] = torch.get_rng_state().numpy()
    return _digests(state | _attributes(agent))


def changes(before: dict[str, bytes], after: dict[str, bytes]) -> list[str]:
    return sorted({key for key, _ in before.items() ^ after.items()})


def _attributes(agent: Agent) -> dict[str, Any]:
    own = unwrapped(agent)
    slots = {key: getattr(own, key, None) for key in getattr(own, "__slots__", ())}
    return {**slots, **getattr(own, "__dict__", {})}


def _digests(values: dict[str, Any]) -> dict[str, bytes]:
    digests = {}
    for key, value in values.items():
        with contextlib.suppress(Exception):  # what cannot be pickled, such as a lock, goes unwatched
            digests[key] = hashlib.sha256(cloudpickle.dumps(value)).digest()
    return digests

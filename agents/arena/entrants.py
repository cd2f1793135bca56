"""Who takes part in the arena: under which name, and in which processes."""

import itertools
import os
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from briscola_env.agents.base import Agent, traits
from briscola_env.agents.registry import Spec, check_table_size, load, name_of, read_now
from briscola_env.agents.specs import Recipe, parse_spec
from briscola_env.formats.errors import BriscolaError


class Entrant(NamedTuple):
    name: str
    make: Callable[[int], Agent]
    """The agent, from a seed. An object is its own, whatever the seed."""
    from_factory: bool
    portable: bool
    """Whether another process can play it just as this one would."""


def entrant(spec: Spec | Entrant, players: int | None = None) -> Entrant:
    if isinstance(spec, Entrant):
        return spec
    if _is_named(spec):
        portable = "__main__:" not in name_of(spec)  # which a worker cannot import
    else:  # only a built-in agent or a search is known to depend on nothing else in this process
        own = traits(spec if players is None else check_table_size(load(spec), players))
        portable = bool(own.pinned or own.views_together) and not own.draws
    return Entrant(name_of(spec), partial(load, read_now(spec)), is_factory(spec), portable)


def is_factory(spec: Spec) -> bool:
    recipe = parse_spec(spec) if isinstance(spec, str) else spec
    return isinstance(recipe, Recipe) and recipe.kind == "factory"


def named_apart(lineups: Sequence[Sequence[Spec | Entrant]], players: int) -> list[list[Entrant]]:
    """The entrants of each duel. Different agents of one name become "name", "name#2" and so on."""
    by_role = [spec for role in zip(*lineups, strict=True) for spec in role]
    specs = {_identity(spec): spec for spec in sorted(by_role, key=_is_named, reverse=True)}
    entrants = {identity: entrant(spec, players) for identity, spec in specs.items()}
    wanted, given = {each.name for each in entrants.values()}, set()
    for identity, each in entrants.items():
        if each.name in given:
            numbered = (f"{each.name}#{number}" for number in itertools.count(2))
            entrants[identity] = each._replace(name=next(name for name in numbered if name not in wanted))
        wanted.add(entrants[identity].name)
        given.add(each.name)
    return [[entrants[_identity(spec)] for spec in lineup] for lineup in lineups]


def refuse_repeats(specs: Sequence[Spec], place: str) -> None:
    identities = [_identity(spec) for spec in specs]
    for spec, identity in zip(specs, identities, strict=True):
        if identities.count(identity) > 1:
            raise BriscolaError(f"{name_of(spec)} is in {place} twice")


def _is_named(spec: object) -> bool:
    return isinstance(spec, str | os.PathLike | Recipe)


def _identity(spec: Spec | Entrant) -> Hashable:
    """Equal for two mentions of one agent. A suite's opponent may be an older version than its name means."""
    if isinstance(spec, Entrant) or not _is_named(spec):
        return id(spec)
    recipe = parse_spec(spec) if isinstance(spec, str) else spec
    return name_of(spec), getattr(recipe, "version", None)

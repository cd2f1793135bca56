"""What a command asks for, checked against its inputs and its folder before anything is written."""

import pickle
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import cloudpickle

from briscola_env.agents.networks.checkpoint import (
    Checkpoint,
    CustomCheckpoint,
    read_checkpoint,
    shape_of,
    wrong_table,
)
from briscola_env.agents.networks.custom import ActorClass, class_name
from briscola_env.agents.pools import SELF
from briscola_env.agents.registry import check_table_size, checkpoint_of, load, name_of
from briscola_env.agents.specs import Recipe, parse_spec
from briscola_env.agents.versions import newest_version
from briscola_env.formats.errors import BriscolaError
from briscola_env.game.variants import variant_for
from briscola_env.train.config import Config, fine_tuning, with_defaults
from briscola_env.train.folder import POLICY
from briscola_env.train.pools import LEAGUE, POOLS, Objects, is_object, shares
from briscola_env.train.run import SavedRun, load_run
from briscola_env.train.sources import Source

_MAY_CHANGE_ON_RESUME = ("decisions", "precision", "device", "processes", "threads")
_TABLE = ("players", "variant")
_UNNAMED = "functools:partial"  # stored runs may have this in place of the class that it built


@dataclass(frozen=True)
class Plan:
    """All that a process needs in order to take part, so that only the main one reads files."""

    config: Config
    actor: ActorClass | None = None
    origin: SavedRun | Checkpoint | CustomCheckpoint | None = None
    members: dict[str, Source] = field(default_factory=dict)
    """The members of the pools, by name."""
    hashes: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of the files that the settings name: by "init", "opponent", "partner_0" and so on."""
    inputs: tuple[Path, ...] = ()
    versions: dict[str, int] = field(default_factory=dict)
    """Of the pools' members with a bare built-in name."""


def plan_new(settings: dict[str, Any], actor: ActorClass | None, objects: Objects | None = None) -> Plan:
    settings = _with_actor(settings, actor)
    if settings.get("league_share") and any(map(settings.get, POOLS)):
        raise BriscolaError(
            'an opponent or a partner has its own pool: leave out league_share, and put "league" in that pool'
        )
    if not settings.get("init"):
        return _planned(with_defaults(settings), actor, objects)
    spec, recipe = settings["init"], parse_spec(settings["init"])
    if recipe.effort or recipe.temperature is not None:
        raise BriscolaError(
            f"init takes a network's weights alone: leave the effort or temperature out of {spec}"
        )
    table = {key: settings[key] for key in _TABLE if key in settings}
    wanted = with_defaults(table).players if table else None
    origin = read_checkpoint(recipe.path) if recipe.kind == "checkpoint" else checkpoint_of(spec, wanted)

    variant = variant_for(origin.num_players)
    if wanted and ("players" in settings or settings["variant"] != variant) and wanted != origin.num_players:
        raise wrong_table(spec, origin.num_players, wanted)

    shape = shape_of(origin.critic)
    inherited: dict[str, Any] = {
        "variant": variant,
        "players": origin.num_players,
        "actor": recipe.actor or "",
    }
    if isinstance(origin, CustomCheckpoint):
        inherited["relabel_suits"] = origin.actor.relabel_suits
    else:
        shape = {key: max(size, shape.get(key, 0)) for key, size in shape_of(origin.actor).items()}
    inherited |= shape
    config = with_defaults(fine_tuning(variant) | inherited | settings)

    if isinstance(origin, CustomCheckpoint) and not config.actor:
        raise BriscolaError(f"{spec} has an actor of its own class: add --actor {origin.actor.class_name}")
    if isinstance(origin, Checkpoint) and config.actor:
        raise BriscolaError(
            f"{spec} is the built-in network, whose weights do not fit the actor {config.actor}"
        )
    _check_one_actor(recipe.actor, config.actor)
    if recipe.renamed_from:
        if not isinstance(origin, CustomCheckpoint):
            raise BriscolaError(f"{spec} is the built-in network, which has no class to rename")
        origin = origin.renamed(recipe.renamed_from, config.actor)
    for key, size in shape.items():
        if getattr(config, key) < size:
            raise BriscolaError(f"{spec} has {key} {size}: a network can grow, but not shrink")
    return _planned(config, actor, objects, origin)


def plan_resumed(
    folder: Path, settings: dict[str, Any], actor: ActorClass | None, objects: Objects | None = None
) -> Plan:
    saved, settings = load_run(folder), _with_actor(settings, actor)
    for key, value in settings.items():
        before = getattr(saved.config, key)
        same_actor = key == "actor" and (_same_class(value, before) or before == _UNNAMED)
        if value != before and key not in _MAY_CHANGE_ON_RESUME and not same_actor:
            remedy = "" if key in _TABLE else f": start a new run with --init {folder / POLICY}"
            raise BriscolaError(
                f"the run in {folder} has {key} = {before!r}, which cannot change on --resume{remedy}"
            )
    # A pool keeps its order, on which the draws depend.
    changes = {key: value for key, value in settings.items() if key not in POOLS}
    config, made = replace(saved.config, **changes), saved.progress.decisions
    if config.decisions != saved.config.decisions and config.decisions < made:
        raise BriscolaError(
            f"the run in {folder} has made {made:,} decisions, so it cannot end at {config.decisions:,}: "
            "--decisions is the whole run's length"
        )
    plan = _planned(config, actor, objects, saved)
    for key, (pool, name) in _members(config).items():
        if plan.hashes.get(key) != saved.progress.hashes.get(key, plan.hashes.get(key)):
            raise BriscolaError(
                f"the {pool} {name_of(name)} is not the file that the run in {folder} began with: "
                f"put that back, or start a new run with --init {folder / POLICY}"
            )
    return plan


def _with_actor(settings: dict[str, Any], actor: ActorClass | None) -> dict[str, Any]:
    if actor is None:
        return settings
    _check_one_actor(settings.get("actor"), class_name(actor))
    return settings | {"actor": class_name(actor)}


def _check_one_actor(named: str | None, taken: str) -> None:
    if named and named != _UNNAMED and not _same_class(named, taken):
        raise BriscolaError(f"two actors are given, {named} and {taken}: leave one out")


def _same_class(name: str, other: str) -> bool:
    """Its module may have moved."""
    return name.partition(":")[2] == other.partition(":")[2]


def _planned(
    config: Config,
    actor: ActorClass | None,
    objects: Objects | None,
    origin: SavedRun | Checkpoint | CustomCheckpoint | None = None,
) -> Plan:
    if config.relabel_suits is not True and not config.actor:
        raise BriscolaError("only an actor of your own can change relabel_suits: add --actor")
    _check_storable(config)
    names = {key: name for key, (_, name) in _members(config).items()}
    members = {name: _member(name, config, objects or {}) for name in dict.fromkeys(names.values())}
    versions = {}
    for name, member in members.items():
        if isinstance(recipe := member.spec, Recipe) and recipe.kind == "built-in" and recipe.version is None:
            if isinstance(origin, SavedRun):  # the name may have moved on since
                versions[name] = origin.progress.versions.get(name, 1)
            else:
                versions[name] = newest_version(variant_for(config.players), recipe.source)
            members[name] = Source(replace(recipe, version=versions[name]))
    sources = {key: members[name] for key, name in names.items()}
    if config.init and not isinstance(origin, SavedRun):
        init = parse_spec(config.init)
        sources["init"] = Source.of_file(init, init.path) if init.kind == "checkpoint" else Source(init)
    hashes = {key: source.sha256 for key, source in sources.items() if source.path}
    inputs = tuple(source.path for source in sources.values() if source.path)
    return Plan(config, actor or config.actor or None, origin, members, hashes, inputs, versions)


def _check_storable(config: Config) -> None:
    """A file's name may hold bytes that are no text, or a character that TOML has no place for."""
    for line in config.to_toml().split("\n"):
        try:
            tomllib.loads(line.encode().decode())
        except ValueError:
            raise BriscolaError(
                f"a run cannot store the setting {line}, which is not plain text: rename the file"
            ) from None


def _members(config: Config) -> dict[str, tuple[str, str]]:
    """The pool and the name of each, by its key among the hashes."""
    return {
        pool if isinstance(getattr(config, pool), str) else f"{pool}_{place}": (pool, name)
        for pool in POOLS
        for place, name in enumerate(shares(getattr(config, pool)))
        if name not in (SELF, LEAGUE)
    }


def _member(name: str, config: Config, objects: Objects) -> Source:
    if is_object(name) and name not in objects:
        raise BriscolaError(
            f"{name_of(name)} stands for an object, which no run can store: give it to train()"
        )
    source = Source(objects[name]) if name in objects else Source.read(name)
    check_table_size(load(source.spec), config.players)
    if name in objects and config.processes > 1:
        try:
            cloudpickle.dumps(objects[name])
        except (TypeError, pickle.PicklingError) as error:
            raise BriscolaError(
                f"{name} cannot be copied to other processes ({error}): name it as package.module:factory"
            ) from None
    return source

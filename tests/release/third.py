"""What the third release added, through its public interface alone: Chiamata, shown cards and version 2.

Run under that release, this file wrote `samples/release-3.json`, the `RECORDS`, `RUNS` and `EXPORTED`. They
are never written again. Agents go by their pinned names, and an analysis's figures may become truer.
"""

import contextlib
import json
import random
from importlib import resources

import torch
from release.actor import Stored, StoredChiamata
from release.behaviour import (
    RESULT_KEYS,
    TABLES,
    aec_events,
    combinations,
    digest,
    name_of,
    single_events,
    vector_events,
)
from release.second import NAMINGS, SAMPLES, TINY, figures, played_out, stepped, write_run

from briscola_env import Game, GameBatch, action_text, observation_layout
from briscola_env.agents import compare, cross_play, evaluate, load, records_to_arrays, round_robin
from briscola_env.train import load_actor, save_checkpoint

SHIPPED = resources.files("briscola_env.checkpoints")
BOTS = ("heuristic-v1", "greedy-v1", "random-v1")
CHIAMATA = {"variant": "chiamata", "num_players": 5}
SHOWN = {"num_players": 4, "partners_show": True}
NEW_TABLES = [CHIAMATA, SHOWN, SHOWN | {"trump_exchange": True, "best_of": 3}]
CLASSIC = [TABLES[1], TABLES[2], SHOWN]

RECORDS = {
    "arena-records-5p.jsonl": CHIAMATA | {"hands": 10},
    "arena-records-shown.jsonl": SHOWN | {"hands": 4, "partner": ["random-v1", "greedy-v1"]},
}
ARRAYS = ("observations", "masks", "history", "actions", "returns", "games", "seats", "deals", "hidden")
# A bare name in a pool keeps the version that it had then. The partner's file lies among the samples.
RUNS = {
    "run-v3": {
        "players": 4,
        "opponent": {"self": 3, "easy": 1},
        "partner": ["run-v2-league/policy.safetensors", "greedy-v1"],
    },
    "run-v3-chiamata": {"variant": "chiamata", "opponent": {"self": 3, "easy": 1}},
}
EXPORTED = {
    "real-suits-v2.safetensors": lambda: (Stored(2), {"relabel_suits": False}),
    "own-chiamata-v2.safetensors": lambda: (StoredChiamata(5), CHIAMATA | {"relabel_suits": "trump"}),
    "no-critic-v2.safetensors": lambda: (load_actor(SAMPLES / "run-v3/policy.safetensors"), {}),
}
"""Checkpoints of format 2, none with a critic."""

# Each with its tables, and the number of hands at each. In Chiamata, a path's effort means the newest search.
AGENTS = {
    "easy-v2": (CLASSIC, 10),
    "standard-v2": (CLASSIC, 10),
    "standard-v2:temperature=0.5": (CLASSIC, 3),
    "expert-v2:0": (CLASSIC, 10),
    "expert-v2": (CLASSIC, 6),
    "expert-v2:4": (CLASSIC, 6),
    "expert-v2:strength=0.25": (CLASSIC, 3),
    "expert-v2:strength=0.9": (CLASSIC, 3),
    "expert-v1:16": ([SHOWN], 6),
    "easy-v1": ([CHIAMATA], 20),
    "standard-v1": ([CHIAMATA], 20),
    "standard-v1:temperature=0.5": ([CHIAMATA], 5),
    "expert-v1": ([CHIAMATA], 20),
    "expert-v1:0": ([CHIAMATA], 5),
    "expert-v1:strength=0.25": ([CHIAMATA], 5),
    "{shipped}/standard-v2-2p.safetensors:64": ([TABLES[1]], 4),
    "{samples}/run-v3/policy.safetensors": ([TABLES[3]], 3),
    "{samples}/run-v3-chiamata/policy.safetensors": ([CHIAMATA], 3),
    "{samples}/no-critic-v2.safetensors:8": ([TABLES[2]], 2),
    "{samples}/real-suits-v2.safetensors:actor=release.actor:Stored": ([TABLES[1]], 3),
    "{samples}/real-suits-v2.safetensors:actor=release.actor:Stored,effort=4": ([TABLES[1]], 1),
    "{samples}/own-chiamata-v2.safetensors:actor=release.actor:StoredChiamata": ([CHIAMATA], 3),
}


def bots_views(table, hands):
    """Of hands among the bots, whose auctions end where people's do."""
    bots, rng, views = [load(bot, seed=0) for bot in BOTS], random.Random(1), []
    for seed in range(hands):
        game = Game(**table, seed=seed)
        while not game.over:
            views.append(game.view(game.turn))
            game.play(rng.choices(bots, (6, 1, 1))[0].act(views[-1]))
    return views


def moves_at(spec, tables, hands):
    agent = load(spec, seed=0)
    actions = [action for table in tables for action in agent.act_many(bots_views(table, hands))]
    return " ".join(action_text(action).replace(" ", "_") for action in actions)


def moves(spec):
    return moves_at(spec.format(shipped=SHIPPED, samples=SAMPLES), *AGENTS[spec])


def game_events(table):
    rng, seats = random.Random(0), table["num_players"]
    for start in ({"seed": 3}, {"seed": 4}, {"seed": 5, "deck": range(40), "dealer": 0}):
        yield from played_out(Game(**table, **start), seats, rng)
    for seed, view in enumerate(bots_views(table | {"best_of": None}, 1)[::6]):
        if table == CHIAMATA or view.partner_hand is not None:
            yield from played_out(Game.from_view(view, seed=seed), seats, rng)


def view_events():
    for view in bots_views(CHIAMATA, 10):
        yield view, view.bid, view.passed, view.points, view.caller, view.partner
        yield view.trump, view.called_card, view.target, view.trick, view.unseen


def batch_events(options):
    games, rng = GameBatch(4, seed=3, **options), random.Random(0)
    yield from stepped(games, 9, rng)
    games.reset([1])
    yield from stepped(games.take([2, 0, 1, 2]), 70, rng)


def batches():
    others = [{"relabel_suits": naming, "autoreset": naming is False} for naming in NAMINGS]
    cases = {name_of(table | each): batch_events(table | each) for table in NEW_TABLES for each in others}
    worlds = GameBatch.from_views(bots_views(CHIAMATA, 1)[::9], worlds=2, seed=3)
    cases["worlds"] = stepped(worlds, 60, random.Random(0))
    return {name: digest(events) for name, events in cases.items()}


def environments():
    cases = {}
    for table in NEW_TABLES:
        env_id = "Chiamata-v0" if table == CHIAMATA else "Briscola-v0"
        layout = observation_layout(table["num_players"], partners_show=table != CHIAMATA)
        cases[f"layout,{name_of(table)}"] = [{name: [at.start, at.stop] for name, at in layout.items()}]
        for options in (table | each for each in combinations(relabel_suits=NAMINGS)):
            seated = options | {"opponent": dict(zip(BOTS, (2, 1, 1), strict=True))}
            cases[f"pettingzoo,{name_of(options)}"] = aec_events(options, render_mode=None)
            cases[f"single,{name_of(options)}"] = single_events(env_id, seated)
            for mode in ("NextStep", "SameStep", "Disabled"):
                cases[f"vector,{mode},{name_of(options)}"] = vector_events(env_id, seated, mode)
    return {name: digest(events) for name, events in cases.items()}


def duel(result):
    exact = [getattr(result, key) for key in RESULT_KEYS if key not in ("score", "interval")]
    roles = [[name, role.hands, figures(role.score or 0)] for name, role in result.roles.items()]
    partners = [duel(each) for each in result.by_partner.values()]
    scores = figures(result.score, *result.interval, *result.scores)
    return digest([exact, scores, roles, result.thrown_in, partners])


def arena():
    answers = {}
    for table in (CHIAMATA, SHOWN | {"partner": {"random-v1": 1, "greedy-v1": 3}}):
        for agent, against in zip(BOTS, BOTS[1:] + BOTS[:1], strict=True):
            result = evaluate(agent, against, hands=2600, seed=5, **table)
            answers[f"{agent},{against},{name_of(table)}"] = duel(result)
    gap = compare(*BOTS, hands=200, **CHIAMATA)
    answers["compare"] = figures(gap.difference, *gap.interval)
    answers["cross_play"] = [duel(result) for result in cross_play(BOTS[:2], BOTS[2], hands=100).results]
    for table in (CHIAMATA, TABLES[0]):
        field = round_robin(BOTS, hands=200, **table)
        answers[f"round_robin,{name_of(table)}"] = {
            name: [round(figure, 4) for figure in (rating, *field.rating_intervals[name])]
            for name, rating in field.ratings.items()
        }
    return answers


def write_records(path):
    evaluate("heuristic-v1", "greedy-v1", seed=5, records=path, **RECORDS[path.name])


def arrays():
    def released(made):
        return {key: made[key] for key in ARRAYS}

    return {
        f"{name},{name_of(each)}": digest([released(records_to_arrays(SAMPLES / name, hidden=True, **each))])
        for name in RECORDS
        for each in combinations(player=[None, "greedy-v1"], relabel_suits=NAMINGS)
    }


def write_stored():
    for name in RECORDS:
        write_records(SAMPLES / name)
    for name, settings in RUNS.items():
        with contextlib.chdir(SAMPLES):
            write_run(name, TINY | {"decisions": 3000} | settings)
    torch.manual_seed(0)
    for name, make in EXPORTED.items():
        module, options = make()
        save_checkpoint(module, SAMPLES / name, **options)


EXACT = {
    "new games": lambda: {name_of(table): digest(game_events(table)) for table in NEW_TABLES},
    "Chiamata's views": lambda: digest(view_events()),
    "new batches": batches,
    "new environments": environments,
    "new bots": lambda: {bot: digest([moves_at(bot, [CHIAMATA, SHOWN], 30)]) for bot in BOTS},
    "new arena": arena,
    "new arrays": arrays,
}

if __name__ == "__main__":
    write_stored()
    parts = {name: measure() for name, measure in EXACT.items()}
    parts["moves"] = {spec: moves(spec) for spec in AGENTS}
    with (SAMPLES / "release-3.json").open("x") as file:
        print(json.dumps(parts, indent=1), file=file)

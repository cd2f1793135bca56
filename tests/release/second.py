"""What the second release added, through its public interface alone.

Run under that release, this file wrote `samples/release-2.json`, the `RECORDS` and the `RUNS`. They are never
written again.
"""

import json
import random
import shutil
import tempfile
from pathlib import Path

import numpy as np
from release.behaviour import RESULT_KEYS, TABLES, combinations, digest, fixed_views, name_of, pick

from briscola_env import Game, GameBatch, action_text, replay
from briscola_env.agents import compare, evaluate, load, pool, records_to_arrays
from briscola_env.train import train

SAMPLES = Path(__file__).parents[1] / "samples"
MATCHES = [table | {"best_of": best_of} for table in TABLES for best_of in (None, 3)]
NAMINGS = (True, "trump", False)

RECORDS = {
    "arena-records-2p.jsonl": {"hands": 4, "trump_exchange": True},
    "arena-records-4p.jsonl": {"hands": 2, "num_players": 4, "best_of": 3, "partner": "random-v1"},
}
TINY = {"width": 8, "depth": 2, "hands_per_round": 16, "minibatches": 2, "precision": "float32"}
RUNS = {
    "run-v2-league": TINY | {"decisions": 3000, "players": 4, "league_share": 0.5},
    # That release stored a league's share beside an opponent, and ignored it.
    "run-v2-opponent": TINY
    | {"decisions": 3000, "actor": "release.actor:Stored", "opponent": "greedy-v1", "league_share": 0.5},
}
CHECKPOINTS = {
    "run-v2/policy.safetensors:actor=training:Small": 2,
    "run-v2-opponent/policy.safetensors:actor=release.actor:Stored": 2,
    "run-v2-league/policy.safetensors": 4,
}


def played_out(game, seats, rng):
    while not game.over:
        yield game.turn, game.legal_actions, list(game.returns), [game.view(seat) for seat in range(seats)]
        game.play(game.legal_actions[pick(np.ones(len(game.legal_actions)), rng)])
    yield game.turn, game.legal_actions, list(game.returns), game.record(), list(replay(game.record()))


def game_events(options):
    rng, seats = random.Random(0), options["num_players"]
    for start in (
        {"seed": 3},
        {"seed": np.random.default_rng(4)},
        {"seed": 5, "deck": range(40), "dealer": 0},
    ):
        game = Game(**options, **start)
        for _ in range(9):
            game.play(game.legal_actions[-1])
        yield game.record()
        for each in (game.copy(), game):
            yield from played_out(each, seats, rng)


def world_events(table):
    for seed, view in enumerate(fixed_views(table, 1)[::5]):
        yield from played_out(Game.from_view(view, seed=seed), table["num_players"], random.Random(0))


def stepped(games, steps, rng):
    for step in range(steps):
        seen = games.observe(dtype=("float32", "uint8")[step % 2])
        yield seen, games.turn, games.action_masks(), games.history(), games.state()
        if step % 10 == 0:
            yield games.views(), games.actions_of(load("greedy-v1"))
        yield games.step([pick(mask, rng) for mask in seen["action_mask"]]), games.over
    yield len(games), games.records()


def batch_events(options):
    games, rng = GameBatch(3, seed=3, **options), random.Random(0)
    yield from stepped(games, 7, rng)
    games.reset([1])
    yield from stepped(games, 7, rng)
    copies = games.take([2, 0, 2])
    yield from stepped(copies, 130 if options["best_of"] else 45, rng)
    copies.reset(np.array([True, False, True]))
    yield from stepped(copies, 2, rng)
    games.reset()
    yield from stepped(games, 2, rng)


def batch_world_events(table, options):
    worlds = GameBatch.from_views(fixed_views(table, 1)[::13], worlds=2, seed=3, **options)
    yield from stepped(worlds, 45, random.Random(0))


def batches():
    # Every table meets every naming, and both values of each other option.
    others = [
        {"relabel_suits": True, "reward": "win", "autoreset": False},
        {"relabel_suits": "trump", "reward": "points", "autoreset": False},
        {"relabel_suits": False, "reward": "win", "autoreset": True},
        {"relabel_suits": True, "reward": "points", "autoreset": True},
    ]
    cases = {name_of(match | each): batch_events(match | each) for match in MATCHES for each in others}
    cases |= {f"worlds,{name_of(t | each)}": batch_world_events(t, each) for t in TABLES for each in others}
    return {name: digest(events) for name, events in cases.items()}


def figures(*numbers):
    return [round(float(number), 9) for number in numbers]


def duels(results):
    return [
        digest([[result.to_dict()[key] for key in (*RESULT_KEYS, "versions", "partial")], result.scores])
        for result in results
    ]


def comparisons():
    answers = {}
    for table in (TABLES[0], MATCHES[-1] | {"partner": "random-v1"}):
        gap = compare("heuristic-v1", "random-v1", against="greedy-v1", hands=200, seed=5, **table)
        answers[f"compare,{name_of(table)}"] = figures(gap.difference, *gap.interval) + duels(gap.results)
        mean = pool(["random-v1", "greedy-v1", "heuristic-v1"], against="greedy-v1", hands=200, **table)
        answers[f"pool,{name_of(table)}"] = figures(mean.score, *mean.interval) + duels(mean.results)
    return answers


def write_records(path):
    evaluate("heuristic-v1", "greedy-v1", seed=5, records=path, **RECORDS[path.name])


def arrays():
    def released(made):
        return {key: made[key] for key in ("observations", "masks", "actions", "returns", "games", "seats")}

    return {
        f"{name},{name_of(options)}": digest([released(records_to_arrays(SAMPLES / name, **options))])
        for name in RECORDS
        for options in combinations(player=[None, "greedy-v1"], relabel_suits=NAMINGS)
    }


def checkpoint_moves(spec):
    views = fixed_views({"num_players": CHECKPOINTS[spec], "trump_exchange": True}, 5)
    return " ".join(map(action_text, load(f"{SAMPLES}/{spec}").act_many(views)))


def write_run(name, settings):
    with tempfile.TemporaryDirectory() as folder:
        train(settings, out=folder)
        shutil.copytree(folder, SAMPLES / name, ignore=shutil.ignore_patterns("tensorboard", ".lock"))


def write_stored():
    for name in RECORDS:
        write_records(SAMPLES / name)
    for name, settings in RUNS.items():
        write_run(name, settings)


EXACT = {
    "Game": lambda: {name_of(options): digest(game_events(options)) for options in MATCHES},
    "Game.from_view": lambda: {name_of(table): digest(world_events(table)) for table in TABLES},
    "GameBatch": batches,
    "compare and pool": comparisons,
    "records_to_arrays": arrays,
}

if __name__ == "__main__":
    write_stored()
    parts = {name: measure() for name, measure in EXACT.items()}
    parts["checkpoints"] = {spec: checkpoint_moves(spec) for spec in CHECKPOINTS}
    with (SAMPLES / "release-2.json").open("x") as file:
        print(json.dumps(parts, indent=1), file=file)

"""JavaScript's agents, in Node and in Chromium, against what Python makes of the same views."""

import json
import random
import re
import runpy
from dataclasses import replace

import numpy as np
import pytest
import safetensors
import safetensors.numpy
from in_javascript import CHECKOUT, JS, in_node

from briscola_env import Game, View, action_text, parse_action
from briscola_env.agents import load
from briscola_env.agents.networks.checkpoint import load_checkpoint, save_checkpoint
from briscola_env.agents.never_right import RULED_OUT
from briscola_env.agents.registry import level_path
from briscola_env.engine.asking import as_rows

PUBLISHED = json.loads((JS / "vectors.json").read_text())
VIEW = PUBLISHED["answered"][2]["view"]
write_vectors = runpy.run_path(JS / "write_vectors.py")["vectors"]


def softmax(logits, temperature, actions=42):
    weights = np.zeros(actions)
    for move, logit in logits.items():
        weights[parse_action(move)] = np.exp((logit - max(logits.values())) / temperature)
    return weights / weights.sum()


def position(view):
    def text(action):
        return None if action is None else action_text(action)

    both = {
        "turn": view.turn,
        "legalMoves": list(map(action_text, view.legal_actions)),
        "trick": list(map(action_text, view.trick)),
        "points": list(view.points),
    }
    if view.variant == "classic":
        return both | {"faceUp": text(view.face_up), "stockSize": view.stock_size}
    auction = {"passed": list(view.passed), "bid": text(view.bid), "caller": view.caller}
    contract = {"target": view.target, "multiplier": 1 + (view.target - 61) // 10}
    return both | auction | contract | {"calledCard": text(view.called_card), "partner": view.partner}


def check(results, vectors):
    for result, case in zip(results["answered"], vectors["answered"], strict=True):
        view = View.from_dict(case["view"])
        assert result["position"] == position(view)
        for level, expected in case["levels"].items():
            answer = result["levels"][level]
            assert answer["move"] == action_text(answer["action"]) == expected["move"]
            chances = softmax(expected["logits"], 1, 42 if view.variant == "classic" else 116)
            assert abs(answer["probabilities"] - chances).max() < 1e-4
    assert results["refused"] == [case["error"] for case in vectors["refused"]]


def test_node_makes_pythons_moves_and_refuses_in_its_words():
    classic = write_vectors(hands=4, seed=1)
    chiamata = classic.pop("chiamata")
    kinds = ["under the stock", "no such exchange", "is off", "lacks"]
    of_five = ["no exchange", "beyond the last", "has been called", "must name", "until the", "only once"]
    games = ((classic, PUBLISHED, kinds), (chiamata, PUBLISHED["chiamata"], of_five))
    for vectors, published, own_kinds in games:
        for cases in ("answered", "refused"):
            vectors[cases] += published[cases]
        faults = " ".join(case["error"] for case in vectors["refused"])
        for kind in ("been played", "not on turn", *own_kinds):
            assert kind in faults
        check(in_node("return answers(given)", vectors), vectors)


def test_a_browser_makes_pythons_moves(page):
    page.goto("/js/")
    script = """async () => {
        const { answers } = await import("/tests/js/answers.js");
        const vectors = await (await fetch("vectors.json")).json();
        return JSON.stringify([await answers(vectors), await answers(vectors.chiamata)]);
    }"""
    classic, chiamata = json.loads(page.evaluate(script))
    check(classic, PUBLISHED)
    check(chiamata, PUBLISHED["chiamata"])


def test_the_published_vectors_are_what_python_writes():
    fresh = write_vectors()
    for written, published in ((fresh, PUBLISHED), (fresh["chiamata"], PUBLISHED["chiamata"])):
        assert written["refused"] == published["refused"]
        for now, then in zip(written["answered"], published["answered"], strict=True):
            assert {**now, "levels": list(now["levels"])} == {**then, "levels": list(then["levels"])}
            for level, answer in now["levels"].items():
                assert answer["move"] == then["levels"][level]["move"]
                assert answer["logits"] == pytest.approx(then["levels"][level]["logits"], abs=1e-3)


def test_the_vectors_cover_every_shipped_level():
    cases = [*PUBLISHED["answered"], *PUBLISHED["chiamata"]["answered"]]
    covered = {f"{stem}-{case['view'].get('num_players', 5)}p" for case in cases for stem in case["levels"]}
    files = (CHECKOUT / "checkpoints").glob("*.safetensors")
    assert covered == {path.stem for path in files if path.name.startswith(("easy", "standard", "expert"))}


def test_the_vectors_of_version_1_still_hold_and_are_all_in_todays():
    first = json.loads((CHECKOUT / "tests/samples/vectors-v1.json").read_text())
    check(in_node("return answers(given)", first), first)
    assert first["refused"] == PUBLISHED["refused"][::20]
    for then, now in zip(first["answered"], PUBLISHED["answered"][::20], strict=True):
        assert then | {"levels": None} == now | {"levels": None}
        for level, answer in then["levels"].items():
            assert now["levels"][level]["logits"] == pytest.approx(answer["logits"], abs=1e-3)


def test_a_checkpoint_that_asks_for_the_mask_plays_behind_it(tmp_path):
    path = tmp_path / "masked.safetensors"
    save_checkpoint(replace(load_checkpoint(level_path("easy", 5)), masked=True), path)
    rng, views = random.Random(0), []
    for seed in range(150):
        game = Game(variant="chiamata", seed=seed)
        for move in (rng.choice(["bid 3", "bid 7", "bid 2 at 75"]), *["pass"] * 4):
            game.play(parse_action(move))
        while not game.over:
            views += [view] if len((view := game.view(game.turn)).trick) == 4 else []
            game.play(rng.choice(game.legal_actions))
    logits = load(str(path)).logits(as_rows(views))
    assert (logits == RULED_OUT).any(axis=1).sum() > 50
    body = """const agent = await chiamata.loadAgent(given.path);
        return given.views.map((view) => agent.act(view).probabilities);"""
    found = in_node(body, {"path": str(path), "views": [view.to_dict() for view in views]})
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    assert abs(found - weights / weights.sum(axis=1, keepdims=True)).max() < 1e-4
    assert ((np.array(found) == 0) == (logits <= RULED_OUT)).all()


def test_a_temperature_draws_from_the_softmax_by_its_seed():
    body = """
        const draws = async (seed) => {
          const agent = await loadAgent("checkpoints/easy-2p.safetensors", { temperature: 3, seed });
          return Array.from({ length: 2000 }, () => agent.act(given));
        };
        const runs = await Promise.all([1, 1, 2, undefined, undefined].map(draws));
        return [runs[0][0].probabilities, ...runs.map((run) => run.map(({ action }) => action))];"""
    probabilities, first, again, other, unseeded, unseeded_too = in_node(body, VIEW)
    expected = softmax(PUBLISHED["answered"][2]["levels"]["easy"]["logits"], 3)
    assert probabilities == pytest.approx(expected, abs=1e-4)
    assert np.bincount(first, minlength=42) / 2000 == pytest.approx(expected, abs=0.04)
    assert first == again != other
    assert unseeded != unseeded_too


def test_cards_may_be_numbers_or_in_any_case_and_bytes_of_any_kind():
    numbers = VIEW | {key: list(map(parse_action, VIEW[key])) for key in ("hand", "moves")}
    untidy = VIEW | {"hand": [f" {card.lower()}" for card in reversed(VIEW["hand"])], "variant": "classic"}
    body = """
        const file = readFileSync("checkpoints/easy-2p.safetensors");
        const { runInNewContext } = await import("node:vm");
        const foreign = runInNewContext("new Uint8Array(file).buffer", { file });
        const sources = [new Uint8Array(file).buffer, new Uint8Array([0, ...file]).subarray(1), foreign];
        const agents = await Promise.all(sources.map((bytes) => loadAgent(bytes)));
        return agents.map((agent, index) => agent.act(given[index]).action);"""
    assert in_node(body, [numbers, untidy, VIEW]) == [load("easy-v1").act(View.from_dict(VIEW))] * 3


def test_malformed_views_and_options_are_refused_by_name():
    cases = [
        (None, {}, "the view must be an object"),
        ({"seat": 0}, {}, "the view lacks num_players"),
        (VIEW | {"deck": []}, {}, "unknown key 'deck'"),
        (Game(variant="chiamata").view(0).to_dict(), {}, "view is for .*Chiamata"),
        (VIEW | {"num_players": 3}, {}, "must be 2 or 4, not 3"),
        (VIEW | {"trump_exchange": 0}, {}, "true or false"),
        (VIEW | {"seat": "0"}, {}, "seat must be an integer"),
        (VIEW | {"hand": "AS"}, {}, "hand must be a list"),
        (VIEW | {"hand": ["7B"]}, {}, "hand: '7B' is not a card.*French"),
        (VIEW | {"hand": [None]}, {}, "hand: an action's number must be an integer"),
        (VIEW | {"turned_up": "x2"}, {}, "an exchange, not a card"),
        (VIEW | {"moves": [0] * 43}, {}, "at most 42"),
        (PUBLISHED["answered"][-1]["view"], {}, "trained for 2 players, not 4"),
        (VIEW, {"temperature": -1}, "temperature must be"),
        (VIEW, {"seed": 0.5}, "seed must be an integer"),
        (VIEW, {"worlds": 0}, "worlds must be from 1 to"),
        (VIEW, {"temprature": 1}, "unknown key 'temprature'"),
    ]
    body = """return Promise.all(given.map(([view, options]) =>
        refusal(async () => (await loadAgent("checkpoints/easy-2p.safetensors", options)).act(view))));"""
    for message, (_, _, cause) in zip(in_node(body, cases), cases, strict=True):
        assert re.search(cause, message)


def test_a_checkpoint_without_a_critic_acts_but_does_not_analyse(tmp_path):
    with safetensors.safe_open(level_path("easy", 2), "numpy") as file:
        metadata = file.metadata()
    tensors = safetensors.numpy.load_file(level_path("easy", 2))
    actor = {name: tensor for name, tensor in tensors.items() if name.startswith("actor")}
    architecture = json.dumps(json.loads(metadata["architecture"]) | {"critic": None})
    safetensors.numpy.save_file(actor, tmp_path / "actor", metadata | {"architecture": architecture})
    body = """const agent = await loadAgent(given.path);
        return [agent.act(given.view).action, await refusal(() => agent.analyse(given.view))];"""
    action, message = in_node(body, {"path": str(tmp_path / "actor"), "view": VIEW})
    assert action == load("easy-v1").act(View.from_dict(VIEW))
    assert "has no critic" in message


def test_a_damaged_or_newer_checkpoint_is_refused_by_its_cause(tmp_path):
    whole = level_path("easy", 2).read_bytes()
    tensors = safetensors.numpy.load(whole)
    metadata = safetensors.safe_open(level_path("easy", 2), "numpy").metadata()

    def saved(arrays=tensors, **changes):
        return safetensors.numpy.save(arrays, metadata | changes)

    files = [
        (b"", "not a safetensors file"),
        (b"<!doctype html><title>Not found</title>", "a web page, not a safetensors file"),
        (
            saved(variant="chiamata", table_sizes="[5]", format_version="2"),
            "checkpoint is for Briscola Chiamata",
        ),
        (whole[:100], "truncated"),
        (whole[:-10], "truncated: 10 bytes are missing"),
        (whole + b"more", "does not describe its data"),
        (safetensors.numpy.save(tensors), "not a Briscola checkpoint"),
        (saved(format_version="99"), "format_version 99, newer than"),
        (saved(encoding_version="2"), "encoding_version 2, newer than"),
        (saved(format_version="one"), "its format_version is 'one'"),
        (saved(architecture='{"kind": "transformer"}'), "architecture is 'transformer'"),
        (saved(architecture="{"), "names no architecture"),
        (saved(table_sizes="[3]"), "table sizes are '[3]'"),
        (saved(table_sizes="[4]"), "does not have the shape"),
        (saved({name: tensors[name] for name in tensors.keys() - {"actor.1.bias"}}), "lacks actor.1.bias"),
        (saved(tensors | {"actor.2.bias": np.full(42, np.inf, np.float16)}), "not finite"),
        (saved(tensors | {"actor.2.bias": np.zeros(42, np.int16)}), "has the type 'I16'"),
    ]
    for number, (data, _) in enumerate(files):
        (tmp_path / str(number)).write_bytes(data)
    paths = [str(tmp_path / str(number)) for number in range(len(files) + 1)]
    messages = in_node("return Promise.all(given.map((path) => refusal(() => loadAgent(path))))", paths)
    for message, cause in zip(messages, [*(cause for _, cause in files), "cannot read"], strict=True):
        assert cause in message
    assert all(path in message for path, message in zip(paths, messages, strict=True))

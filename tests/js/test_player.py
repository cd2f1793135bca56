"""js/briscola.js, in Node and in Chromium, against what Python makes of the same views."""

import functools
import json
import os
import re
import runpy
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
import safetensors
import safetensors.numpy
from playwright.sync_api import expect, sync_playwright

from briscola_env import View, action_text, parse_action
from briscola_env.agents import load
from briscola_env.agents.registry import level_path

CHECKOUT = Path(__file__).parents[2]
JS = CHECKOUT / "js"
PUBLISHED = json.loads((JS / "vectors.json").read_text())
VIEW = PUBLISHED["answered"][2]["view"]
write_vectors = runpy.run_path(JS / "write_vectors.py")["vectors"]


def program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no {names[0]} on PATH")


def run(name, *arguments, **options):
    command = [program(name), *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def in_node(body, given):
    """What the body of an async function returns. It sees `given`, the player and answers.js."""
    script = f"""
        import {{ json }} from "node:stream/consumers";
        import {{ readFileSync }} from "node:fs";
        import {{ loadAgent }} from "./js/briscola.js";
        import {{ answers, refusal }} from "./tests/js/answers.js";
        const given = await json(process.stdin);
        console.log(JSON.stringify(await (async () => {{ {body} }})()));"""
    return json.loads(run("node", "--input-type=module", "-e", script, input=json.dumps(given), cwd=CHECKOUT))


def softmax(logits, temperature):
    weights = np.zeros(42)
    for move, logit in logits.items():
        weights[parse_action(move)] = np.exp((logit - max(logits.values())) / temperature)
    return weights / weights.sum()


def check(results, vectors):
    for result, case in zip(results["answered"], vectors["answered"], strict=True):
        view = View.from_dict(case["view"])
        assert result["position"] == {
            "turn": view.turn,
            "legalMoves": list(map(action_text, view.legal_actions)),
            "trick": list(map(action_text, view.trick)),
            "faceUp": None if view.face_up is None else action_text(view.face_up),
            "stockSize": view.stock_size,
            "points": list(view.points),
        }
        for level, expected in case["levels"].items():
            answer = result["levels"][level]
            assert answer["move"] == action_text(answer["action"]) == expected["move"]
            assert abs(answer["probabilities"] - softmax(expected["logits"], 1)).max() < 1e-4
    assert results["refused"] == [case["error"] for case in vectors["refused"]]


def test_node_makes_pythons_moves_and_refuses_in_its_words():
    vectors = write_vectors(hands=4, seed=1)
    for cases in ("answered", "refused"):
        vectors[cases] += PUBLISHED[cases]
    faults = " ".join(case["error"] for case in vectors["refused"])
    for kind in ("been played", "under the stock", "no such exchange", "is off", "lacks", "not on turn"):
        assert kind in faults
    check(in_node("return answers(given)", vectors), vectors)


def test_the_published_vectors_are_what_python_writes():
    fresh = write_vectors()
    assert fresh["refused"] == PUBLISHED["refused"]
    for now, then in zip(fresh["answered"], PUBLISHED["answered"], strict=True):
        assert {**now, "levels": None} == {**then, "levels": None}
        for level, answer in now["levels"].items():
            assert answer["move"] == then["levels"][level]["move"]
            assert answer["logits"] == pytest.approx(then["levels"][level]["logits"], abs=1e-3)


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
    untidy = VIEW | {"hand": [f" {card.lower()}" for card in reversed(VIEW["hand"])]}
    body = """
        const file = readFileSync("checkpoints/easy-2p.safetensors");
        const sources = [new Uint8Array(file).buffer, new Uint8Array([0, ...file]).subarray(1)];
        const agents = await Promise.all(sources.map((bytes) => loadAgent(bytes)));
        return agents.map((agent, index) => agent.act(given[index]).action);"""
    assert in_node(body, [numbers, untidy]) == [load("easy").act(View.from_dict(VIEW))] * 2


def test_malformed_views_and_options_are_refused_by_name():
    cases = [
        (None, {}, "the view must be an object"),
        ({"seat": 0}, {}, "the view lacks num_players"),
        (VIEW | {"deck": []}, {}, "unknown key 'deck'"),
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
        (VIEW, {"temprature": 1}, "unknown key 'temprature'"),
    ]
    body = """return Promise.all(given.map(([view, options]) =>
        refusal(async () => (await loadAgent("checkpoints/easy-2p.safetensors", options)).act(view))));"""
    for message, (_, _, cause) in zip(in_node(body, cases), cases, strict=True):
        assert re.search(cause, message)


def test_a_damaged_or_newer_checkpoint_is_refused_by_its_cause(tmp_path):
    whole = level_path("easy", 2).read_bytes()
    tensors = safetensors.numpy.load(whole)
    metadata = safetensors.safe_open(level_path("easy", 2), "numpy").metadata()

    def saved(arrays=tensors, **changes):
        return safetensors.numpy.save(arrays, metadata | changes)

    files = [
        (b"", "not a safetensors file"),
        (b"<!doctype html><title>Not found</title>", "not a safetensors file"),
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


def test_the_player_is_small_and_imports_nothing():
    assert (JS / "briscola.js").stat().st_size < 25_000
    assert not re.search(r"^import |\bimport\(|\brequire\(", (JS / "briscola.js").read_text("utf-8"), re.M)


@pytest.fixture(scope="module")
def game_folder(tmp_path_factory):
    """Someone's game, in which the packed package is installed."""
    source, game = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("game")
    for name in ("js", "checkpoints"):
        shutil.copytree(CHECKOUT / name, source / name, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copy(CHECKOUT / "LICENSE", source)
    run("npm", "pack", "--pack-destination", game, cwd=source / "js")
    (game / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", "--no-fund", *game.glob("*.tgz"), cwd=game)
    return game


@pytest.mark.parametrize("page", ["js/README.md", "docs/opponent.md"])
def test_the_packed_package_plays_the_documented_example_in_another_folder(game_folder, page):
    example = re.search(r"```js\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.S)[1]
    (game_folder / "game.js").write_text(example)
    view = View(2, False, 1, 0, "7S", ["AH", "3C", "2S"], ["KD", "2D"])
    assert run("node", "game.js", cwd=game_folder).split()[0] == action_text(load("standard").act(view))
    assert len(list(game_folder.glob("node_modules/briscola-env/levels/*.safetensors"))) == 6


def test_the_declarations_type_a_game(game_folder):
    compiler = JS / "node_modules" / "typescript" / "bin" / "tsc"
    if not compiler.exists() and os.environ.get("CI") != "true":
        pytest.skip("needs `npm install` in js/")
    (game_folder / "game.ts").write_text(f"""
        import {{ ACTIONS, BriscolaError, checkView, loadAgent, type View }} from "briscola-env";
        const view: View = {json.dumps(VIEW)};
        const agent = await loadAgent(new URL("file:///a"), {{ temperature: 1, seed: 2 }});
        const text: string = ACTIONS[agent.act(view).action] + checkView(view).legalMoves[0];
        const error: Error = new BriscolaError(text);
        // @ts-expect-error: a view has more to it
        agent.act({{ seat: 0 }});""")
    options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"]
    run("node", compiler, *options, "game.ts", cwd=game_folder)


@pytest.fixture(scope="module")
def page():
    """A page of Chromium, with the checkout's files at its base URL."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=CHECKOUT)
    path = program("chromium", "chromium-browser")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser.new_page(base_url=f"http://127.0.0.1:{server.server_port}")
        browser.close()
        server.shutdown()


def test_a_browser_makes_pythons_moves(page):
    page.goto("/js/")
    script = """async () => {
        const { answers } = await import("/tests/js/answers.js");
        return JSON.stringify(await answers(await (await fetch("vectors.json")).json()));
    }"""
    check(json.loads(page.evaluate(script)), PUBLISHED)


def test_the_example_page_plays_a_whole_hand(page):
    page.add_init_script("{ const wait = setTimeout; window.setTimeout = (then) => wait(then, 0); }")
    page.goto("/examples/browser/")
    for _ in range(20):
        page.locator("#mine button:enabled").first.dispatch_event("click")
    expect(page.locator("#status")).to_have_text(re.compile("You win|You lose|A draw"), timeout=30_000)
    assert sum(map(int, re.findall(r"\d+", page.inner_text("#points")))) == 120

"""The packed package in someone's game: in Node, under Vite, and under TypeScript."""

import json
import os
import re
import shutil

import pytest
from in_javascript import CHECKOUT, JS, run, served

from briscola_env import replay
from briscola_env.agents import load


@pytest.fixture(scope="module")
def game_folder(tmp_path_factory):
    source, game = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("game")
    for name in ("js", "checkpoints"):
        shutil.copytree(CHECKOUT / name, source / name, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copy(CHECKOUT / "LICENSE", source)
    run("npm", "pack", "--pack-destination", game, cwd=source / "js")
    (game / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", "--no-fund", *game.glob("*.tgz"), cwd=game)
    return game


def tool(name):
    path = JS / "node_modules" / ".bin" / name
    if not path.exists() and os.environ.get("CI") != "true":
        pytest.skip("needs `npm install` in js/")
    return path


def example_in(page):
    return re.search(r"```js\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.S)[1]


def check_played_by(spec, printed):
    moves = list(replay(json.loads(printed)))
    agent = load(spec)
    assert [agent.act(view) for view, _ in moves] == [action for _, action in moves]
    assert len(moves) == 40


def test_the_player_is_small_and_imports_nothing():
    assert (JS / "briscola.js").stat().st_size < 40_000
    assert not re.search(r"^import |\bimport\(|\brequire\(", (JS / "briscola.js").read_text("utf-8"), re.M)


def test_the_package_has_its_levels_and_shows_its_manifest(game_folder):
    assert len(list(game_folder.glob("node_modules/briscola-env/levels/*.safetensors"))) == 12
    assert run("node", "-p", "require('briscola-env/package.json').name", cwd=game_folder) == "briscola-env\n"


def test_the_readmes_example_plays_in_node(game_folder):
    (game_folder / "game.js").write_text(example_in("js/README.md"))
    check_played_by("standard", run("node", "game.js", cwd=game_folder))


def test_the_manuals_example_is_built_by_vite_and_plays_in_chromium(game_folder, page):
    (game_folder / "main.js").write_text(example_in("docs/opponent.md"))
    (game_folder / "index.html").write_text('<!doctype html><script type="module" src="main.js"></script>')
    run("node", tool("vite"), "build", cwd=game_folder)
    with (
        served(game_folder / "dist") as address,
        page.expect_console_message(lambda message: "briscola-record" in message.text) as printed,
    ):
        page.goto(address)
    check_played_by("expert:0", printed.value.text)


def test_the_declarations_type_a_game(game_folder):
    (game_folder / "game.ts").write_text("""
        import { ACTIONS, BriscolaError, Game, checkView, dial, loadAgent, type View } from "briscola-env";
        const game = new Game({ numPlayers: 4, trumpExchange: true, bestOf: 3, partnersShow: true, seed: 1 });
        const agent = await loadAgent(new URL("file:///a"), { temperature: 1, seed: 2, worlds: 8 });
        while (!game.over) game.play(agent.act(game.view(game.turn)).move)?.winner.toFixed();
        const view: View = Game.fromRecord(game.record()).view(0);
        const between = dial([agent, agent], 0.5, { seed: 3 });
        const chance: number = between.analyse(view).chances[game.legalMoves[0]] + game.returns[0];
        const text: string = ACTIONS[agent.act(view).action] + checkView(view).legalMoves[0];
        const error: Error = new BriscolaError(text);
        // @ts-expect-error: a view has more to it
        agent.act({ seat: 0 });""")
    options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"]
    run("node", tool("tsc"), *options, "game.ts", cwd=game_folder)

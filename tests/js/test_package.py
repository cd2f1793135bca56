"""The packed package in someone's game: in Node, under Vite, and under TypeScript."""

import json
import os
import re
import shutil
from xml.etree import ElementTree

import pytest
from in_javascript import CHECKOUT, JS, in_node, run, served

from briscola_env import replay
from briscola_env.agents import load
from briscola_env.agents.versions import BUILDERS, Level
from briscola_env.game.variants import table_sizes

FIRST_RELEASES_BUILD = 18_396  # the bytes of script that Vite makes of the manual's example


@pytest.fixture(scope="module")
def game_folder(tmp_path_factory):
    source, game = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("game")
    for name in ("js", "checkpoints", "briscola_env/app/web/static/art"):
        ignored = shutil.ignore_patterns("node_modules")
        shutil.copytree(CHECKOUT / name, source / name, symlinks=True, ignore=ignored)
    shutil.copy(CHECKOUT / "LICENSE", source)
    before = {path.name: path.is_symlink() for path in (source / "js").iterdir()}
    run("npm", "pack", "--pack-destination", game, cwd=source / "js")
    assert {path.name: path.is_symlink() for path in (source / "js").iterdir()} == before
    (game / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", "--no-fund", *game.glob("*.tgz"), cwd=game)
    return game


def tool(name):
    path = JS / "node_modules" / name
    if not path.exists() and os.environ.get("CI") != "true":
        pytest.skip("needs `npm install` in js/")
    return path


def example_in(page, number=0):
    return re.findall(r"```js\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.S)[number]


def check_played_by(spec, printed):
    moves = list(replay(json.loads(printed)))
    agent = load(spec)
    assert [agent.act(view) for view, _ in moves] == [action for _, action in moves]
    assert len(moves) >= 40


def test_the_player_is_small_and_imports_nothing():
    assert (JS / "briscola.js").stat().st_size < 42_000
    assert not re.search(r"^import |\bimport\(|\brequire\(", (JS / "briscola.js").read_text("utf-8"), re.M)


def test_the_package_has_its_levels_and_shows_its_manifest(game_folder):
    shipped = {
        level.path(players).name
        for (variant, *_), level in BUILDERS.items()
        if isinstance(level, Level)
        for players in table_sizes(variant)
    }
    assert {path.name for path in game_folder.glob("node_modules/briscola-env/levels/*")} == shipped
    assert run("node", "-p", "require('briscola-env/package.json').name", cwd=game_folder) == "briscola-env\n"


def test_the_readmes_example_plays_in_node(game_folder):
    (game_folder / "game.js").write_text(example_in("js/README.md"))
    check_played_by("standard", run("node", "game.js", cwd=game_folder))


def test_the_readmes_example_of_chiamata_plays_in_node(game_folder):
    (game_folder / "game.js").write_text(example_in("js/README.md", 1))
    check_played_by("standard-v1", run("node", "game.js", cwd=game_folder))


def test_the_readmes_example_draws_a_card(game_folder):
    (game_folder / "game.js").write_text(example_in("js/README.md", 2))
    assert ElementTree.fromstring(run("node", "game.js", cwd=game_folder)).get("viewBox") == "0 0 200 300"


def test_each_pack_has_forty_cards_and_bad_input_is_refused(game_folder):
    (game_folder / "game.js").write_text("""
        import { ACTIONS, BriscolaError } from "briscola-env";
        import { PACKS, backSvg, cardSvg, suitSvg } from "briscola-env/art";
        const faces = PACKS.flatMap((pack) => ACTIONS.slice(0, 40).map((card) => cardSvg(card, { pack })));
        const signs = [..."DHCS"].map((suit) => suitSvg(suit, { pack: "french" }));
        const alike = [cardSvg(39), cardSvg(" as"), cardSvg("AS", { pack: "italian" })];
        const bad = [[cardSvg, "x2"], [cardSvg, "AS", { pack: "swiss" }], [backSvg, { deck: 1 }], [suitSvg]];
        const messages = bad.map(([draw, ...given]) => {
          try { draw(...given); } catch (error) { return error instanceof BriscolaError && error.message; }
        });
        console.log(JSON.stringify([[...faces, ...signs, backSvg()], alike, messages]));""")
    pictures, alike, messages = json.loads(run("node", "game.js", cwd=game_folder))
    assert (len(set(pictures)), len(set(alike))) == (125, 1)
    assert {ElementTree.fromstring(svg).tag for svg in pictures} == {"{http://www.w3.org/2000/svg}svg"}
    causes = ["not a card", "one of italian, french, spanish", "unknown key 'deck'", "D, H, C or S"]
    assert [cause in message for cause, message in zip(causes, messages, strict=True)] == [True] * 4


def test_vue_follows_a_game_in_a_ref():
    body = """
        const { computed, ref } = await import(given);
        return [Game, chiamata.Game].map((Kind) => {
          const game = ref(new Kind({ seed: 1 }));
          const made = computed(() => game.value.view(0).moves.length);
          const seen = [made.value];
          while (!game.value.over) game.value.play(game.value.legalMoves[0]);
          seen.push(made.value);
          const copy = game.value.copy();
          game.value.undo();
          return [...seen, made.value, copy.over];
        });"""
    assert in_node(body, tool("vue/index.mjs").as_uri()) == [[0, 40, 39, True], [0, 5, 4, True]]


def test_the_manuals_example_is_built_by_vite_and_plays_in_chromium(game_folder, page):
    (game_folder / "main.js").write_text(example_in("docs/opponent.md"))
    (game_folder / "index.html").write_text('<!doctype html><script type="module" src="main.js"></script>')
    run("node", tool(".bin/vite"), "build", cwd=game_folder)
    shipped = {path.suffix: path.stat().st_size for path in (game_folder / "dist/assets").iterdir()}
    assert len(list((game_folder / "dist/assets").iterdir())) == len(shipped) == 2  # the code, and one level
    assert shipped[".js"] < FIRST_RELEASES_BUILD + 5000
    with (
        served(game_folder / "dist") as address,
        page.expect_console_message(lambda message: "briscola-record" in message.text) as printed,
    ):
        page.goto(address)
    check_played_by("expert:0", printed.value.text)


def test_the_declarations_type_a_game(game_folder):
    (game_folder / "game.ts").write_text("""
        import { ACTIONS, BriscolaError, Game, checkView, dial, loadAgent, type View } from "briscola-env";
        import * as chiamata from "briscola-env/chiamata";
        import { backSvg, cardSvg } from "briscola-env/art";
        const game = new Game({ numPlayers: 4, trumpExchange: true, bestOf: 3, partnersShow: true, seed: 1 });
        const agent = await loadAgent(new URL("file:///a"), { temperature: 1, seed: 2, worlds: 8 });
        while (!game.over) game.play(agent.act(game.view(game.turn)).move)?.winner.toFixed();
        const view: View = Game.fromRecord(game.record()).view(0);
        const between = dial([agent, agent], 0.5, { seed: 3 });
        const chance: number = between.analyse(view).chances[game.legalMoves[0]] + game.returns[0];
        const text: string = ACTIONS[agent.act(view).action] + checkView(view).legalMoves[0];
        const error: Error = new BriscolaError(text);
        const drawn: string | undefined = game.copy().play(game.undo())?.drawn[0].card;
        const five = new chiamata.Game({ seed: 1 });
        const caller = dial([await chiamata.loadAgent("a"), await chiamata.loadAgent("b")], 0.5);
        five.play(caller.act(five.view(five.turn)).move)?.winner.toFixed();
        const called = chiamata.checkView(chiamata.Game.fromRecord(five.record()).view(0)).calledCard;
        const picture: string = called ? cardSvg(called, { pack: "spanish" }) : backSvg();
        // @ts-expect-error: Chiamata has no analysis
        caller.analyse(five.view(0));
        // @ts-expect-error: there is no such pack
        cardSvg("AS", { pack: "swiss" });
        // @ts-expect-error: a view has more to it
        agent.act({ seat: 0 });""")
    options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"]
    run("node", tool(".bin/tsc"), *options, "game.ts", cwd=game_folder)

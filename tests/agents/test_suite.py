"""Suites are frozen, since published figures rest on them. A change that fails here needs a new version."""

import hashlib

import pytest

from briscola_env.agents.arena import tournament
from briscola_env.agents.arena.variants import SCORINGS
from briscola_env.agents.registry import BOTS, level_path

CHECKPOINTS = {
    2: {
        "easy-2p.safetensors": "ce853b81314b5127ea22713ed9e4ed8e765cfac8bcf61e4cbbba9d48a54e05b2",
        "standard-2p.safetensors": "03bf0a90b519e37c81972188c5adbc38936fd2b54dc144141ddd8253226cf1a0",
        "expert-2p.safetensors": "6b035a22bb8eeaef9fcaa498608278846e44bee4a6ef3e413a5675af3c1f3c7c",
    },
    4: {
        "easy-4p.safetensors": "2daaaf5dc45ffbe63ae45916c1f3d3801f87f70d0203557d3abdf91f3333c4b5",
        "standard-4p.safetensors": "da0ae13e00fdb380375944ebde5264ac9996e6991240f76b990d1019cd410a41",
        "expert-4p.safetensors": "15cb752d1b8e34961592d44abd07e708d85b552bdd364d014d7c1f27e5afa993",
    },
    5: {
        "easy-5p.safetensors": "f432951aebd6714987644830b2fa7c6ef9824f7d25c8f3decb92cff82e79d392",
        "standard-5p.safetensors": "cf0781ac73bca8ccb176fc7b58a15275ad13763275bcb988965a7c2ffab58c89",
        "expert-5p.safetensors": "ecf43b314652fda3d7020fb03a1395263151be22ff99d4e6fc65858224510d4d",
    },
}
# The wins, draws and losses of `greedy` against each bot.
GREEDY = {
    2: {"random": (1737, 20, 243), "greedy": (983, 34, 983), "heuristic": (533, 38, 1429)},
    4: {"random": (1545, 22, 433), "greedy": (993, 14, 993), "heuristic": (614, 24, 1362)},
}
GREEDYS_GAME_POINTS = {"random": 3573, "greedy": 0, "heuristic": -1316}


@pytest.mark.parametrize("players", [2, 4])
def test_suite_1_keeps_its_deals_bots_and_checkpoints(players, monkeypatch):
    # The levels are held by their hashes instead: a network's rounding differs between processors.
    plan = SCORINGS["classic"].suites[1]
    assert plan.opponents == dict.fromkeys([*BOTS, "easy", "standard", "expert"], 1)
    monkeypatch.setitem(SCORINGS["classic"].suites, 1, plan._replace(opponents=dict.fromkeys(BOTS, 1)))
    suite = tournament.suite("greedy-v1", 1, num_players=players).to_dict()
    assert suite["suite_version"] == 1
    assert tournament.checkpoint_hashes(plan, players) == CHECKPOINTS[players]
    assert {r["opponent"]: (r["wins"], r["draws"], r["losses"]) for r in suite["results"]} == GREEDY[players]
    assert [result["versions"]["opponent"] for result in suite["results"]] == [f"{bot}-v1" for bot in BOTS]


def test_chiamatas_suite_1_keeps_its_deals_and_bots(monkeypatch):
    plan = SCORINGS["chiamata"].suites[1]
    assert plan == (6061, 5000, dict.fromkeys([*BOTS, "easy", "standard", "expert:0"], 1))
    monkeypatch.setitem(SCORINGS["chiamata"].suites, 1, plan._replace(opponents=dict.fromkeys(BOTS, 1)))
    suite = tournament.suite("greedy-v1", 1, variant="chiamata")
    assert tournament.checkpoint_hashes(plan, 5) == CHECKPOINTS[5]
    assert {r.opponent: round(r.score * r.hands) for r in suite.results} == GREEDYS_GAME_POINTS


@pytest.mark.parametrize(
    ("variant", "players", "hands", "expert"),
    [("classic", 2, 2000, "expert"), ("classic", 4, 2000, "expert"), ("chiamata", 5, 5000, "expert:0")],
)
def test_suite_2_is_the_default_and_has_the_second_levels(variant, players, hands, expert):
    version, plan = tournament.suite_plan(None, variant)
    assert version == 2
    assert plan == (6061, hands, dict.fromkeys(BOTS, 1) | dict.fromkeys(["easy", "standard", expert], 2))
    files = [f"{level}-v2-{players}p.safetensors" for level in ("easy", "standard", "expert")]
    assert list(tournament.checkpoint_hashes(plan, players)) == files


@pytest.mark.parametrize(
    ("tables", "digest"),
    [
        ("[24]", "f338f720334cf00d35736cbb056bddb13bc1f95af67f524c58aa928051c4b99a"),
        ("5", "8c0d839274457298722752bccb30f6795eec467d806979a7604429e59861ee8f"),
    ],
)
def test_the_second_versions_files_are_frozen_too(tables, digest):
    files = sorted(level_path("easy", 2).parent.glob(f"*-v2-{tables}p.safetensors"))
    assert hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest() == digest
